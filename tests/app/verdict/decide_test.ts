import assert from "node:assert/strict";
import { openProject } from "../../../app/project/project.ts";
import { decide } from "../../../app/verdict/decide.ts";
import { Folder } from "../../support/command.ts";
import { config, rule } from "../../support/project.ts";

/** A measure that is red on a row of `item` with this `kind`. */
function noted(id, ...notes) {
  const [text] = Object.values(rule(`t.${id}`, "item", `p.kind == "${id}"`));
  return { [`t/t.${id}.oracle`]: text.replace("\n", `\n${notes.map((note) => `    # ${note}\n`).join("")}`) };
}

const catalog = {
  measures: {
    ...noted("early", "stage: first", "next: mend {archivo}", "show: kind"),
    ...noted("blind", "stage: second", "red: unjudged"),
    ...noted("mild", "red: warns", "severity: low"),
    ...noted("sealed", "fixed: yes", "tags: seal"),
  },
  relations: { item: { kind: "texto", archivo: "texto?" } },
  stages: ["first", "second"],
};
const seen = (kinds, more = {}) => ({ catalog, facts: { item: kinds.map((kind) => ({ kind })) }, ...more });
const exitOn = (...given) => decide(seen(...given)).exitCode;

async function inProject(files, observation) {
  using folder = new Folder({ ...config(), ...files });
  const project = await openProject(folder.path, {});
  project.close();
  return decide(observation, project);
}

Deno.test("what a red means is the measure's note, and the first stage that fails gives the exit code", () => {
  assert.deepEqual([[], ["mild"], ["early"], ["blind"]].map((kinds) => exitOn(kinds)), [0, 0, 1, 2]);
  assert.deepEqual(decide(seen(["sealed", "blind", "early"])).failedStages, [
    { stage: "first", measures: ["t.early"], exitCode: 1 },
    { stage: "second", measures: ["t.blind"], exitCode: 2 },
    { stage: undefined, measures: ["t.sealed"], exitCode: 1 },
  ]);
  assert.equal(exitOn(["blind", "early"]), 1);
});

Deno.test("a warning is advice unless its severity is asked to fail, and a measure can be left out by tag", () => {
  assert.deepEqual(decide(seen(["mild"])).advice.map(({ measure, kind }) => [measure.id, kind]), [["t.mild", "red"]]);
  assert.equal(exitOn(["mild"], { failing: ["low"] }), 1);
  assert.deepEqual([exitOn(["sealed"]), exitOn(["sealed"], { without: ["seal"] })], [1, 0]);
});

Deno.test("invalid terms leave the rest unjudged, with no evidence too, unless they are what is judged", () => {
  const [text] = Object.values(rule("t.terms", "item", 'p.kind == "terms"', { requires: true }));
  const measures = { "t/t.terms.oracle": text.replace("\n", "\n    # red: invalid\n") };
  const terms = { catalog: { ...catalog, measures } };
  assert.deepEqual([["other"], ["terms"], []].map((kinds) => exitOn(kinds, terms)), [0, 2, 2]);
  assert.equal(exitOn(["terms"], { ...terms, isOfTerms: true }), 1);
});

Deno.test("with nothing judged it is not green", () => {
  assert.equal(decide({ catalog, facts: {} }).exitCode, 1);
});

Deno.test("the next step names the witness as one word of a shell", () => {
  const { hints, sensed } = decide({ catalog, facts: { item: [{ kind: "early", archivo: "-a $(b)" }] } });
  assert.deepEqual(hints.map(({ en }) => en), ["the next step is mend './-a $(b)'"]);
  assert.deepEqual(sensed.fields, { "t.early": ["kind"] });
});

Deno.test("rows that differ from their declaration are refused, not skipped", () => {
  const judging = (facts) => () => decide({ catalog, facts });
  assert.throws(judging({ itme: [] }), /the relation itme is not declared/);
  assert.throws(judging({ item: [{ kind: "a", knid: "early" }] }), /item\.knid is not declared/);
  assert.throws(judging({ item: [{}] }), /item\.kind is declared as texto, and is undefined/);
  assert.throws(judging({ item: [{ kind: "a", archivo: 1 }] }), /item\.archivo is declared as texto\?, and is 1/);
});

Deno.test("a project's measure replaces a built-in one, keeps its notes, and cannot soften them", async () => {
  const [[path, text]] = Object.entries(rule("t.blind", "item", 'p.kind == "other"'));
  const files = { [path]: text.replace("\n", "\n    # red: warns\n") };
  assert.equal((await inProject(files, seen(["blind"]))).exitCode, 0);
  assert.equal((await inProject(files, seen(["other"]))).exitCode, 2);
});

Deno.test("a shadow forgives any measure but a fixed one, which cannot be replaced either", async () => {
  const shadow = { desde: "2026-01-01", porque: "legacy" };
  const files = {
    ...config({ sombra: { "t.early": shadow, "t.sealed": shadow } }),
    ...rule("t.sealed", "item", "false"),
  };
  assert.equal((await inProject(files, seen(["early"]))).exitCode, 0);
  assert.equal((await inProject(files, seen(["sealed"]))).exitCode, 1);
});

Deno.test("a project's misspelt relation never switches a check off in silence", async () => {
  const misspelt = await inProject(rule("t.early", "itme", 'p.kind == "x"'), seen([]));
  assert.equal(misspelt.exitCode, 2);
  assert.match(misspelt.errors[0].diagnostic.message.en, /reads "itme".*did you mean "item"/);

  const ofParcels = rule("t.early", "parcel", "p.kg > 0");
  assert.equal((await inProject(ofParcels, seen(["early"]))).exitCode, 2);
  const declared = { "relaciones/parcel.relacion": 'relacion parcel:\n    kg: entero kg\n    alcance "x"\n' };
  const unrelated = await inProject({ ...ofParcels, ...declared }, seen(["early"]));
  assert.equal(unrelated.exitCode, 1);
  assert.match(unrelated.hints[0].en, /so the built-in t\.early judged/);

  const added = await inProject(rule("t.mine", "itme", 'p.kind == "x"'), seen(["x"]));
  assert.match(added.hints[0].en, /t\.mine was not applied/);
});
