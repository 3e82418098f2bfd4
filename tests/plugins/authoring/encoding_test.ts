import assert from "node:assert/strict";
import { Folder } from "../../support/command.ts";
import { rule } from "../../support/project.ts";

const GUESS = /pedido.csv no es UTF-8 y se leyó como Windows-1252/;
const NAMED = "--encoding windows-1251";
const inWindows1251 = (text) => Uint8Array.from(text.replace("Омск", "\xce\xec\xf1\xea"), (each) => each.charCodeAt(0));
const IN_A_HEADER = {
  ...rule("envio.zona", "pedido", 'p.zona == "Омск"'),
  "pedido.csv": inWindows1251("zona,Омск\nx,1\n"),
};
const IN_A_CELL = { ...IN_A_HEADER, "pedido.csv": inWindows1251("zona,kg\nОмск,1\n") };

for (
  const [args, files, readRightly] of [
    ["medida probar envio.zona --con pedido.csv", IN_A_CELL, /✗ envio.zona/],
    ["explicar envio.zona --con pedido.csv", IN_A_CELL, /1 → 1 {2}donde/],
    ["caso observar envio.zona --con pedido.csv", IN_A_CELL, /Quedó como falso_verde/],
    ["relaciones --con pedido.csv", IN_A_HEADER, /омск: entero/i],
    ["reportar --esperado a --ocurrido b --como-se-detecto c --incluir-evidencia pedido.csv", IN_A_CELL, /Омск,1/],
  ]
) {
  Deno.test(`${args} says when it guesses the encoding, and reads the one that is named`, async () => {
    using folder = new Folder(files);
    const guessed = (await folder.oracle(args)).output;
    assert.match(guessed, GUESS);
    assert.doesNotMatch(guessed, readRightly);
    const named = (await folder.oracle(`${args} ${NAMED}`)).output;
    assert.match(named, readRightly);
    assert.doesNotMatch(named, GUESS);
  });
}

Deno.test("caso revalidar reads in the encoding that the case recorded, unless another is named", async () => {
  using folder = new Folder(IN_A_CELL);
  await folder.oracle(`caso observar envio.zona --con pedido.csv ${NAMED}`);
  await folder.oracle("caso observar envio.zona --con pedido.csv");
  const again = async (args) => {
    const { code, output } = await folder.oracle(`caso revalidar ${args}`);
    return [code, GUESS.test(output)];
  };
  assert.deepEqual(await again("001-zona-observado"), [0, false]);
  assert.deepEqual(await again("002-zona-observado"), [0, true]);
  assert.deepEqual(await again(`002-zona-observado ${NAMED}`), [1, false]);
});
