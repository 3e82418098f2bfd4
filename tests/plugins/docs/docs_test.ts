import assert from "node:assert/strict";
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
      "[e](https://example.com/no) [f](#) `[g](code.md)` <!-- <a href='comment.md'> --> [h](docs/)",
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

Deno.test("our own docs pass", async () => {
  const { code, output } = await run([...ORACLE, "guard", "docs", "--require", "README.md", "--require", "LICENSE"], {
    cwd: REPO,
  });
  assert.equal(code, 0, output);
});
