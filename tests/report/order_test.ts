import assert from "node:assert/strict";
import { decide } from "../../app/verdict/decide.ts";
import { say } from "../../core/diagnostic.ts";
import { renderDocument } from "../../report/formats/render.ts";

/** A measure that objects to the first `count` rows. */
function measure(id, count, ...notes) {
  const lines = [
    ...notes.map((note) => `# ${note}`),
    ...["from row r", `where r.line <= ${count}`, "summary count(1)", "threshold <= 0 by contract", 'blind_spot "b"'],
  ];
  return [`${id}.oracle`, `measure ${id}:\n${lines.map((line) => `    ${line}\n`).join("")}`];
}

function verdictOf(...measures) {
  const relations = { row: { file: "texto", line: "entero" } };
  const catalog = { measures: Object.fromEntries(measures), relations, stages: ["first", "second"] };
  const row = Array.from({ length: 30 }, (_, i) => ({ file: "a.py", line: i + 1 }));
  return decide({ kind: "observation", catalog, facts: { row } });
}

const REPORT = verdictOf(
  measure("a.green", 0, "stage: first"),
  measure("a.late", 30, "stage: second"),
  measure("b.unjudged", 1, "stage: first", "red: unjudged"),
  measure("c.mild", 2, "stage: first", "severity: aviso"),
  measure("d.worst", 30, "stage: first", "severity: critica"),
  measure("e.advice", 11, "red: warns"),
);

function annotations(report) {
  const lines = renderDocument(report, "github", "en", "0").trimEnd().split("\n");
  const shown = lines.flatMap((line) =>
    /^::(\w+) file=a.py,line=(\d+),title=([\w.]+)::/.exec(line)?.slice(1).join(" ") ?? []
  );
  return { lines, shown };
}

Deno.test("GitHub's ten annotations go round the measures, worst first, and the rest are counted", () => {
  const { lines, shown } = annotations(REPORT);
  const errors = "1 d.worst,1 c.mild,1 a.late,1 b.unjudged,2 d.worst,2 c.mild,2 a.late,3 d.worst,3 a.late,4 d.worst";
  assert.deepEqual(shown, [
    ...errors.split(",").map((each) => `error ${each}`),
    ...Array.from({ length: 10 }, (_, i) => `notice ${i + 1} e.advice`),
  ]);
  assert.match(lines[9], /\(53 more finding\(s\) are not annotated\)$/);
  assert.deepEqual(lines.slice(10, 12), ["+26 d.worst: 30 (<= 0)", "+27 a.late: 30 (<= 0)"]);

  const many = annotations(verdictOf(...Array.from({ length: 12 }, (_, i) => measure(`m.n${i}`, 2))));
  assert.deepEqual([many.shown.length, new Set(many.shown.map((each) => each.split(" ")[2])).size], [10, 10]);
  assert.match(many.lines[9], /14 more/);
});

Deno.test("an annotation of a sensor's row starts with its rule in words", () => {
  const [file, text] = measure("a.b", 1);
  const { lines } = annotations(verdictOf([file, text.replace("by contract", 'by contract because "a test is off"')]));
  assert.match(lines[0], /title=a.b::a test is off · 1 \(<= 0\)/);
});

Deno.test("a run that is not green, though each measure is, lists a failure", () => {
  const green = verdictOf(measure("a.green", 0));
  assert.match(renderDocument(green, "junit", "en", "0"), /tests="1" failures="0" errors="0"/);
  assert.match(renderDocument({ ...green, exitCode: 1 }, "junit", "en", "0"), /tests="2" failures="1" errors="0"/);
  assert.match(renderDocument({ ...green, exitCode: 2 }, "github", "en", "0"), /^::error title=oracle::.*not green/);
});

Deno.test("Markdown lists what is wrong, worst first, and counts what passed", () => {
  const text = renderDocument(REPORT, "markdown", "en", "0");
  assert.deepEqual(text.match(/(?<=^\| . \| )\S+/gm), ["d.worst", "c.mild", "a.late", "b.unjudged"]);
  assert.match(text, /^✓ 1 passed$/m);
});

Deno.test("JUnit's names are unique, and do not move with a line or with another file's fault", () => {
  const names = (report) =>
    renderDocument(report, "junit", "es", "0").match(/(?<=<testcase classname="oracle" name=")[^"]*/g);
  const message = say("m", "m");
  const findings = ["a", "a", "a (2)", "a", "b\n", "b\\n"].map((id) => ({ id, status: "fails", message }));
  assert.deepEqual(names({ kind: "findings", exitCode: 1, findings }), [
    "a",
    "a (3)",
    "a (2)",
    "a (4)",
    "b\\n",
    "b\\n (2)",
  ]);
  const failure = (...places) => ({
    kind: "failure",
    exitCode: 2,
    cause: "catalogo_invalido",
    diagnostics: places.map(([file, line]) => ({ message, file, span: { line } })),
  });
  assert.deepEqual(names(failure(["y", 1])), ["catalogo_invalido: y"]);
  assert.deepEqual(
    names(failure(["x", 1], ["y", 7], ["y", 9])),
    ["x", "y", "y (2)"].map((end) => `catalogo_invalido: ${end}`),
  );
});
