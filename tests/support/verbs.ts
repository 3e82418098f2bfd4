import assert from "node:assert/strict";
import { Folder } from "./command.ts";
import { PINNED } from "./project.ts";

export const DECLARED = {
  "relaciones/pedido.relacion": 'relacion pedido:\n    kg: entero kg\n    zona: texto\n    alcance "x"\n',
  "pedido.json": '[{"kg": 2}, {"kg": -3}, {}]',
};

/** The layers of `test` that fail. */
export async function failed(folder, args = "") {
  return JSON.parse((await folder.oracle(`test --json ${args}`)).stdout).fallaron;
}

/** A test for each `[arguments, exit code, what it says]`, each in a small project of its own. */
export function testAnswers(table) {
  for (const [args, code, said] of table) {
    Deno.test(`oracle ${[args].flat().join(" ").replaceAll("\n", "⏎")} exits ${code}`, async () => {
      using folder = new Folder({ ...PINNED, ...DECLARED });
      const result = await folder.oracle(args);
      assert.match(result.output, said);
      assert.equal(result.code, code);
    });
  }
}
