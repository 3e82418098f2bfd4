import assert from "node:assert/strict";
import { Folder } from "../../support/command.ts";
import { PINNED, rule } from "../../support/project.ts";

const RULE = "catalogos/envio.peso.oracle";

Deno.test("sources saved as UTF-16 or Windows-1252 read as they look", async () => {
  const text = PINNED[RULE].replace("el resto", "el año");
  const wide = new Uint8Array(Uint16Array.from(`\ufeff${text}`, (character) => character.charCodeAt(0)).buffer);
  using folder = new Folder({
    "a.oracle": wide,
    "b.oracle": Uint8Array.from(text, (character) => character.charCodeAt(0)),
  });
  for (const file of ["a.oracle", "b.oracle"]) {
    assert.match((await folder.oracle(`expandir ${file}`)).stdout, /NO ve el año/);
  }
});

Deno.test("no-break spaces between words are blanks, and inside a text are kept", async () => {
  using folder = new Folder({
    ...rule("envio.zona", "pedido", 'p.zona\u00a0==\u202f"a\u00a0b"'),
    "pedido.json": '[{"id": "duro", "zona": "a\u00a0b"}, {"id": "blando", "zona": "a b"}]',
  });
  assert.match((await folder.oracle("juzgar --con pedido.json")).stdout, /→ p=duro\n/);
});
