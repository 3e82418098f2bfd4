import assert from "node:assert/strict";
import { Fault } from "../../../core/diagnostic.ts";
import { readPage } from "../../../plugins/docs/mod.ts";
import { Folder, ORACLE, REPO, run } from "../../support/command.ts";

async function offences(folder, args = "") {
  const { code, stdout } = await folder.oracle(`guard docs ${args} --json`);
  const rows = JSON.parse(stdout).medidas.flatMap(({ testigos }) => testigos.flatMap(Object.values));
  return [
    code,
    ...rows.map((row) => row.enlace ? `${row.linea} ${row.enlace}` : `${row.archivo ?? row.ruta} ${row.campo ?? ""}`)
      .sort(),
  ];
}

Deno.test("broken links and anchors are found with their lines, and code is no link", async () => {
  using folder = new Folder({
    "docs/my page.md": "# Año & `más` *hoy*\n## Twice\n## Twice\n<a name='own'></a>\n```\n# Fenced\n```\n",
    "a.ts": "",
    "README.md": [
      "---",
      "title: x",
      "---",
      "[a](docs/my%20page.md#año--más-hoy) [b](<docs/my page.md#twice-1>) [c](/docs/my%20page.md#own) [d](a.ts#L3)",
      "[e](https://example.com/no) [f](#) `[g](code.md)` <!-- <a href='comment.md'> --> [h](docs/) [i](docs/my%20page.md#user-content-own)",
      "[wrong](docs/my%20page.md#fenced) and",
      "![gone](gone.png) [case](readme.md)",
      "",
      "- [by name][n]",
      "",
      "[n]: #nowhere",
      "",
      '<img src="lost.svg">',
    ].join("\r\n"),
  });
  assert.deepEqual(await offences(folder), [
    1,
    "13 lost.svg",
    "6 docs/my%20page.md#fenced",
    "7 gone.png",
    "7 readme.md",
    "9 #nowhere",
  ]);
  assert.deepEqual(await offences(folder, "docs"), [0]);
  assert.deepEqual(await offences(folder, "a.ts"), [1]);
});

Deno.test("required files and fields must be there, and filled in", async () => {
  using folder = new Folder({
    "LICENSE": "",
    "caps/a.md": "---\nowner: x\n---\n## Status\n",
    "caps/b.md": "- **Owner:** x\n\n| k | v |\n|-|-|\n| Status | done |\n",
    "caps/c.md": "---\nowner:\n---\nStatus: late\n",
  });
  assert.deepEqual(
    await offences(
      folder,
      "--require LICENSE --require caps/a.md --field status --field caps/*.md=Owner --field adr/*=x",
    ),
    [
      1,
      "LICENSE ",
      "adr/* x",
      "caps/c.md owner",
    ],
  );
});

Deno.test("a table that loses a cell, lacks one or does not render is found, and so is a missing column", async () => {
  const head = "| Name | State |\n|:-|-:|\n";
  using folder = new Folder({
    "good.md":
      `${head}| a \\| b | |\n| c | d | <!-- e --> |\n\nName | Note\n-|-\nf |\n\n\`\`\`\n${head}| g |\n\`\`\`\na | b\n---\n`,
    "bad.md":
      `[a]: #\n[a]: #\n\n${head}| \`a | b\` | c |\n| d |\n\n> | e | f |\n> |-|\n\n- item\n\n  | g |\n  |-|\n  | h | i |\n`,
  });
  const { code, stdout } = await folder.oracle("guard docs --column name --column bad.md=Note --json");
  const found = JSON.parse(stdout).medidas.flatMap(({ id, testigos }) =>
    testigos.flatMap(Object.values).map((row) => `${id} ${row.archivo} ${row.linea ?? row.columna}`)
  );
  assert.deepEqual(found.sort(), [
    "docs.columnas_requeridas bad.md note",
    "docs.filas_completas bad.md 7",
    "docs.filas_sin_celdas_de_mas bad.md 16",
    "docs.filas_sin_celdas_de_mas bad.md 6",
    "docs.tablas_bien_formadas bad.md 10",
  ]);
  assert.equal(code, 1);
});

Deno.test("a page nested past what can be read is not judged, and the message says where", async () => {
  using folder = new Folder({ "quotes.md": `a\n\n${"> ".repeat(2000)}b\n` });
  const { code, output } = await folder.oracle("guard docs quotes.md --lang en");
  assert.match(output, /nested over 100 levels deep.*\n.*quotes.md:3/);
  assert.equal(code, 2);
  for (const text of ["- ".repeat(2000) + "a", `${"*a _b ".repeat(300)}c${" d_ e*".repeat(300)}`]) {
    assert.throws(() => readPage({ file: "a.md", text }), Fault);
  }
});

Deno.test("our own docs pass", async () => {
  const { code, output } = await run([...ORACLE, "guard", "docs", "--require", "README.md", "--require", "LICENSE"], {
    cwd: REPO,
  });
  assert.equal(code, 0, output);
});
