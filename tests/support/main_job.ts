import assert from "node:assert/strict";
import { Folder, run } from "./command.ts";
import { config, rule, storedCase } from "./project.ts";

/** From an empty folder: `init`, then `juzgar` on three formats and `test`, with a function of `escalares.ts`. */
export async function doMainJob(command, env) {
  using folder = new Folder();
  const oracle = (args) => run([...command, ...args.split(" ")], { cwd: folder.path, env });
  assert.match((await oracle("init")).output, /inicializado/);
  folder.write({
    ...config(),
    ...rule("envio.peso", "pedido", "doble(p.kg) < 0"),
    ...storedCase("1-rojo", "envio.peso", "falso_verde", "pedido: kg\n    -0.5"),
    ...storedCase("2-verde", "envio.peso", "verde_correcto", "pedido: kg\n    0"),
    "escalares.ts": "export function doble(x: number) { return x * 2; }",
    "pedido.json": '[{"id": "malo", "kg": -1}]',
    "pedido.csv": "id,kg\nmalo,-1\n",
    "pedido.yaml": "- { id: malo, kg: -1 }",
  });
  folder.write({ "oracle.json": `// Comments take a reader of their own.\n${folder.read("oracle.json")}` });
  for (const file of ["pedido.json", "pedido.csv", "pedido.yaml"]) {
    assert.match((await oracle(`juzgar --con ${file} --confiar-escalares`)).output, /→ p=malo/);
  }
  assert.match((await oracle("test --confiar-escalares")).output, /sobrevivieron 0[^]*VEREDICTO: VERDE/);
}
