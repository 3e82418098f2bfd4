import assert from "node:assert/strict";
import { fenced } from "../../../report/formats/markdown.ts";
import { Folder, inParallel } from "../../support/command.ts";

const FILES = {
  "r.md": "# Run\nWe read 48,250 rows in 1.5 s, and 250 failed.\n",
  "a.log": "rows=48250\n",
  "b.json": '{"elapsed_ms": 1532}',
  "c.txt": "failed 250",
  "empty.md": "\n",
  "bad.json": '{"sums": [}',
  "judgments.json": '{"report": "Fine.", "judgments": ["Fine"]}',
};
const SCALING = '{"input": {"value": 3.2, "unit": "mA"}, "input_range": {"min": 4, "max": 20, "unit": "mA"}, ' +
  '"output_range": {"min": 0, "max": 10, "unit": "bar"}}';

/** Each case is the arguments, the exit code, what the output holds, and standard input. */
async function assertRuns(folder, cases) {
  await inParallel(cases, async ([args, code, pattern, stdin]) => {
    const result = await folder.oracle(args, { stdin });
    assert.match(result.output, pattern);
    assert.equal(result.code, code, `${args}\n${result.output}`);
  });
}

Deno.test("ground takes evidence in every way, and says what it cannot judge", async () => {
  using folder = new Folder(FILES);
  await assertRuns(folder, [
    [
      "ground r.md --evidence a.log b.json --verbose --lang en",
      1,
      /r\.md:2:35 {2}250 {2}NOT BACKED\n.*48,250 {2}same as 48250 {2}a\.log:1 │ rows=48250/,
    ],
    ["ground r.md --evidence a.log --evidence b.json - --json", 0, /"fuente": ?"stdin"/, "failed 250"],
    ["check-grounding - --evidencia a.log b.json c.txt", 0, /3 cifra\(s\), 3 con respaldo/, FILES["r.md"]],
    ["check_grounding - --format sarif", 1, /"ruleId": ?"respaldo\./, '{"report": "It is 7.", "evidence": ["8"]}'],
    ["ground empty.md --evidence a.log", 1, /SIN EVIDENCIA/],
    ["ground r.md", 2, /falta --evidencia/],
    ["ground r.md --evidence a.log ./r.md", 2, /se respaldaría a sí mismo/],
    ["ground r.md --evidence a.log gone.log", 2, /gone\.log/],
  ]);
});

Deno.test("the defences are verbs, with JSON or with a flag for each argument", async () => {
  using folder = new Folder(FILES);
  await assertRuns(folder, [
    ["verify_numeric 2-6 -4", 0, /2-6: da -4; se afirma -4/],
    [
      "verify-numeric -",
      1,
      /da 18446744073709551616/,
      '{"expression": "2**64", "claimed_result": 18446744073709551617}',
    ],
    [
      ["comprobar-coherencia", "--sums", '{"total": 3, "parts": [1, 1]}', "--sums", "[{}]"],
      2,
      /da 2; se afirma 3\n.*falta «parts»/,
    ],
    ["check_consistency bad.json", 2, /bad\.json:1:11/],
    [["check_scaling", "--scalings", SCALING], 1, /✗ escalado\.sobre_el_cero_vivo/],
    ["flag_unverified_judgments judgments.json", 0, /^Fine\.\n\n> .*\n>\n> - Fine \(línea 1\)\n$/],
  ]);
});

Deno.test("a project's own measure judges the same rows", async () => {
  using folder = new Folder({
    ...FILES,
    "catalogs/report.verbatim.oracle": `measure report.verbatim:
    from cifra_de_informe c
    where c.coincidencia != "igual"
    summary count(1)
    threshold <= 0 by contract
    scope universal
    blind_spot "does NOT see what a figure is about"
`,
  });
  await assertRuns(folder, [["ground r.md --evidence a.log b.json c.txt", 1, /✗ report\.verbatim +1 /]]);
});

Deno.test("the facts are the same in both languages", async () => {
  using folder = new Folder(FILES);
  const cases = [
    [["ground", "r.md", "a.log", "--goal", "under 250"], /"fuente":"goal"/],
    [["verify_numeric", "1/0", "1"], /división por cero/],
    [["check_units", "--sums", '[{"terms": ["W", "foo"]}, {"terms": ["W", "V"]}, {}]'], /foo/],
    [["check_scaling", "--scalings", SCALING], /"valor":3\.2/],
  ];
  await inParallel(cases, async ([args, pattern]) => {
    const spanish = await folder.oracle([...args, "--facts", "--lang", "es"]);
    const english = await folder.oracle([...args, "--facts", "--lang", "en"]);
    assert.match(spanish.stdout, pattern);
    assert.equal(english.stdout, spanish.stdout);
  });
});

Deno.test("the Markdown format takes a report with any number of code spans", () => {
  assert.match(fenced("`a` ".repeat(200_000) + "````"), /^`{5}\n`a` /);
});
