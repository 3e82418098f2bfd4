import assert from "node:assert/strict";
import { Folder, isInstalled } from "../../support/command.ts";
import { commitAll } from "../../support/git.ts";
import { config, rule } from "../../support/project.ts";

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
    /commit: "[0-9a-f]{40}"[^]*comando: "cat datos\/x.csv"\n +evidencia_sha256: "[0-9a-f]{64}"[^]*procedencia: observada[^]*pedido: kg\n +-1/,
  );
  assert.ok(text.match(/^ {12}-?\d+$/gm).length <= 2);
  assert.equal(folder.read("corpus/envio/002-peso-observado.caso").match(/^ {12}-?\d+$/gm).length, 2000);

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

Deno.test("caso observar stores only the fields that the rule reads, and reads them again as it did", async () => {
  const predicate = "falta(p.phone) o (tiene(p.spec.kg) y dias_entre(p.day, hoy()) > p.spec.kg)";
  const row = { email: "a@example.invalid", phone: "555-0100", day: "2026-01-01", spec: { kg: 3, owner: "ana" } };
  using folder = new Folder({
    ...rule("envio.peso", "pedido", predicate),
    ...config({ fuentes: { pedido: "pedidos.json" } }),
    "pedidos.json": JSON.stringify([{ ...row, zone: "north" }]),
    "otro.csv": "phone,day,spec.kg\nNA,2026-01-01,1\n",
  });
  await folder.oracle("caso observar envio.peso --hoy 2026-01-09 --conservar zone");
  const text = folder.read("corpus/envio/001-peso-observado.caso");
  assert.match(text, /fecha: "2026-01-09"[^]*registro: "pedidos.json"[^]*De pedido.phone sólo pregunta si está/);
  assert.match(text, /"…", "2026-01-01", "north", 3|"phone": "…", "day": "2026-01-01", "zone": "north", "spec.kg": 3/);
  assert.doesNotMatch(text, /example|555|ana"/);
  await folder.oracle("caso observar envio.peso --con pedido=otro.csv --marca-nula NA");
  const again = await folder.oracle("caso revalidar 001-peso-observado 002-peso-observado");
  assert.equal(again.stdout.match(/la misma evidencia/g).length, 2);
  assert.match(
    (await folder.oracle("caso observar envio.peso --conservar zon")).stderr,
    /no tiene el campo «zon»[^]*zone/,
  );
});
