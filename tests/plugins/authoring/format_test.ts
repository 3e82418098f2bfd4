import assert from "node:assert/strict";
import { Folder } from "../../support/command.ts";
import { PINNED } from "../../support/project.ts";

const RULE = "catalogos/envio.peso.oracle";

Deno.test("formatear shows a difference, and with --escribir applies it and keeps comments", async () => {
  const messy = `\ufeff# nota\n${PINNED[RULE].replace("p.kg < 0", "(p.kg<0)")}`.replaceAll("\n", "\r\n");
  using folder = new Folder({
    ...PINNED,
    [RULE]: messy,
    "diferencial/x.oracle": "?",
    "catalogos/.oculto/x.oracle": "?",
  });
  const shown = await folder.oracle("formatear .");
  assert.match(shown.stdout, /- {4}donde \(p.kg<0\)\n {2}\+ {4}donde p.kg < 0/);
  assert.deepEqual([shown.code, Deno.statSync(folder.at(RULE)).size], [1, new TextEncoder().encode(messy).length]);
  assert.equal((await folder.oracle("formatear . --escribir")).code, 0);
  assert.deepEqual([folder.read(RULE), (await folder.oracle("formatear .")).code], [`# nota\n${PINNED[RULE]}`, 0]);
});

Deno.test("formatear --lang changes the keywords both ways, and nothing else does", async () => {
  using folder = new Folder(PINNED);
  assert.equal((await folder.oracle("formatear .", { env: { ORACLE_LANG: "en" } })).code, 0);
  await folder.oracle("formatear . --escribir --lang en");
  assert.match(folder.read(RULE), /^none envio.peso:\n {4}from pedido p\n {4}where/);
  assert.equal((await folder.oracle("test")).code, 0);
  await folder.oracle("formatear . --escribir --lang es");
  for (const [name, text] of Object.entries(PINNED)) assert.equal(folder.read(name), text);
});

Deno.test("formatear leaves a file that it cannot read, and goes on", async () => {
  using folder = new Folder({ "a.oracle": "medida a.b", "b.oracle": PINNED[RULE].trimEnd() });
  assert.equal((await folder.oracle("formatear . --escribir")).code, 1);
  assert.deepEqual([folder.read("a.oracle"), folder.read("b.oracle")], ["medida a.b", PINNED[RULE]]);
});

Deno.test("a diff too long to read is not computed, and the file is still said to need formatting", async () => {
  const head = 'case 1-c:\n    date: "2026-03-02"\n    origin:\n        repo: "s"\n    provenance: constructed\n' +
    '    title: "t"\n    label: correct_green\n    symptom:\n        S.\n    detected_by: mutation\n' +
    "    measure: a.b\n    evidence:\n        a: k, v\n";
  const rows = Array.from({ length: 600 }, (_, i) => `            ${i},1\n`).join("");
  using folder = new Folder({ "1-c.caso": `${head}${rows}    lesson:\n        L.\n` });
  const { code, stdout } = await folder.oracle("format 1-c.caso", { env: { ORACLE_LANG: "en" } });
  assert.equal(code, 1);
  assert.match(stdout, /needs formatting\n {2}the diff is over 1000 lines, and is not shown\n/);
});
