import assert from "node:assert/strict";
import { Folder } from "../../support/command.ts";
import { config, rule } from "../../support/project.ts";

/** "да" in Windows-1251. */
const TABLE = new Uint8Array([...new TextEncoder().encode("zona\n"), 0xe4, 0xe0, 10]);
const FILES = {
  ...rule("envio.zona", "pedido", 'p.zona == "да"'),
  ...config({ sombra: { "envio.zona": { desde: "2026-01-01", porque: "x" } } }),
  "requisitos/a.b.requisito": 'requisito a.b:\n    texto "t"\n    medido_por envio.zona\n',
  "pedido.csv": TABLE,
};

for (
  const [verb, seesTheRow] of [
    ["juzgar", /"valor": 1\b/],
    ["cobertura", /"estado": "falla"/],
    ["test --rapido", /"valor": 1\b/],
    ["aceptacion", /"valor": 1\b/],
  ]
) {
  Deno.test(`${verb} says that it guessed an encoding, and takes one that is named`, async () => {
    using folder = new Folder(FILES);
    const guessed = await folder.oracle(`${verb} --con pedido.csv --json`);
    assert.match(guessed.stderr, /se leyó como Windows-1252/);
    assert.doesNotMatch(guessed.stdout, seesTheRow);
    const named = await folder.oracle(`${verb} --con pedido.csv --json --codificacion windows-1251`);
    assert.equal(named.stderr, "");
    assert.match(named.stdout, seesTheRow);
  });
}
