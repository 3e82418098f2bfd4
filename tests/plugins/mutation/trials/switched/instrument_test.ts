import assert from "node:assert/strict";
import { mutantsOf, readTargets } from "../../../../../plugins/mutation/mod.ts";
import { instrument } from "../../../../../plugins/mutation/trials/switched/instrument.ts";
import { onOneLine } from "../../../../../plugins/mutation/trials/switched/one_line.ts";
import { Folder } from "../../../../support/command.ts";

const CODE = `class Base { constructor(n) { this.n = n } }
class Box extends Base {
  size = 1 + 2
  #hidden = true
  constructor(n = 3) {
    super(n * 2)
    this.named = { f: () => this.#hidden, n }
  }
}
function* mixed(a, b, c) {
  yield a && b && c
  yield a * b % 5 - c
  const { x = a + 1 } = {}
  const seen = []
  seen.push(
    x, // a comment
    \`two
lines \${a < b}\`,
    [1].map((k) => {
      let j = k
      j++
      return j
    }),
  )
  outer: for (const i of [1, 2]) for (const k of [1, 2]) if (k > 1) continue outer; else seen.push(i)
  switch (a) { case 0: seen.push(!b); break }
  yield seen
  yield new Box()
  yield new Box().named.f.name
}
return JSON.stringify([[0, 1, 2], [3, 4, 0]].map((args) => [...mixed(...args)]))
`;

async function instrumented(text, change = (mutants) => mutants) {
  using folder = new Folder({ "a.js": text });
  const [target] = await readTargets(folder.path, ["a.js"]);
  const mutants = change(mutantsOf(target, "all"));
  const { bytes, switched } = instrument(target, new Map(mutants.map((mutant, i) => [mutant, i])), "");
  return { mutants, switched, text: new TextDecoder().decode(bytes) };
}

function outcome(text, active) {
  const board = { on: (number) => number === active, step() {}, loading() {}, loaded() {} };
  try {
    return new Function("globalThis", text)({ __oracleBoard: board });
  } catch (error) {
    return error.name;
  }
}

Deno.test("each switch does what its edit does to the text, and with none on nothing changes", async () => {
  const { mutants, switched, text } = await instrumented(CODE);
  assert.deepEqual(switched, mutants);
  assert.equal(outcome(text), outcome(CODE));
  const edited = mutants.map(({ site }) => outcome(CODE.slice(0, site.start) + site.text + CODE.slice(site.end)));
  assert.ok(new Set(edited).size > 20);
  assert.deepEqual(mutants.map((_, i) => outcome(text, i)), edited);
});

Deno.test("no line moves", async () => {
  const { text } = await instrumented(CODE);
  const lineOf = (code, piece) => code.slice(0, code.lastIndexOf(piece)).split("\n").length;
  for (const piece of ["function* mixed", "outer:", "JSON.stringify"]) {
    assert.equal(lineOf(text, piece), lineOf(CODE, piece));
  }
});

Deno.test("a mutant that does not parse is left out alone", async () => {
  const spoil = (mutants) => mutants.with(5, { ...mutants[5], site: { ...mutants[5].site, text: "@ @" } });
  const { mutants, switched } = await instrumented(CODE, spoil);
  assert.deepEqual(switched, mutants.toSpliced(5, 1));
});

Deno.test("onOneLine() keeps the meaning of line breaks, or refuses", () => {
  const line = (text) => onOneLine({ file: "a.tsx", language: "tsx", text });
  assert.equal(line("{let a: {\nb: 1\nc(): 2\n}\nreturn\na}"), "{let a: { b: 1; c(): 2; }; return; a;}");
  assert.equal(line("(<p>\n  one\n  two <b/>\n</p>);"), "(<p>one two <b/></p>);");
  assert.equal(line("(String.raw`a\nb`);"), undefined);
});
