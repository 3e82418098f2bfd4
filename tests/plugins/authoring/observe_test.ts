import assert from "node:assert/strict";
import { Folder, isInstalled } from "../../support/command.ts";
import { commitAll } from "../../support/git.ts";
import { rule } from "../../support/project.ts";

Deno.test("caso observar keeps the rows that matter, and caso revalidar runs it again", {
  ignore: !await isInstalled("sh", "-c", "git --version"),
}, async () => {
  const rows = (bad) =>
    `id,kg\n${Array.from({ length: 2000 }, (_, i) => `p${i},${i === 1500 ? bad : i + 1}\n`).join("")}`;
  using folder = new Folder({ ...rule("envio.peso", "pedido", "p.kg < 0"), "datos/x.csv": rows(-1) });
  await commitAll(folder.path);
  await folder.oracle(["caso", "observar", "envio.peso", "--comando", "cat datos/x.csv", "--con", "pedido=-"]);
  await folder.oracle("caso observar envio.peso --con pedido=x.csv --etiqueta verde_correcto", {
    cwd: folder.at("datos"),
  });
  const text = folder.read("corpus/envio/001-peso-observado.caso");
  assert.match(
    text,
    /commit: "[0-9a-f]{40}"[^]*comando: "cat datos\/x.csv"\n +evidencia_sha256: "[0-9a-f]{64}"[^]*procedencia: observada[^]*"p1500", -1/,
  );
  assert.ok(text.match(/"p\d+",/g).length <= 2);
  assert.equal(folder.read("corpus/envio/002-peso-observado.caso").match(/"p\d+",/g).length, 2000);

  const again = async (id) =>
    await folder.oracle(`caso revalidar ${id}-peso-observado`).then(({ code, stdout }) =>
      `${code} ${stdout.split("   ")[1].trim()}`
    );
  assert.equal(await again("001"), "0 la misma evidencia, el mismo veredicto");
  folder.write({ "datos/x.csv": rows(5) });
  assert.deepEqual([await again("001"), await again("002")], [
    "1 hoy la medida da otro veredicto (valor 0)",
    "0 la evidencia cambió, y el veredicto es el mismo",
  ]);
  assert.match(
    (await folder.oracle(["caso", "observar", "envio.peso", "--comando", "echo roto >&2; exit 3"])).stderr,
    /salió con 3: roto/,
  );
});
