/** A fixture made by each tool, checked by the other: fresh as made, and stale once a source changes. */
import { Motor } from "../../mod.ts";
import { Folder, ORACLE, run } from "../support/command.ts";
import { rule } from "../support/project.ts";
import { BARE_PROJECT, original } from "./original.ts";

const THEIR_EMITTER = `
import json, pathlib, oracle_metalenguaje as o
from oracle_metalenguaje.nucleo import dominio, diferencial
d = dominio.Dominio("d", lambda defect, i: 2.0 if defect else 1.0, lambda v: {"r": [{"v": v}]}, lambda v: v < 2, ("alto",), "año", 2, {"k": 1.0})
origin = diferencial.Procedencia(pathlib.Path(".").resolve(), ("src",), ("ref.txt",))
print(json.dumps(dominio.generar(d, o.Motor.desde_proyecto(".").medidas, procedencia=origin)))`;

export async function compareFixtures() {
  using folder = new Folder({
    ...BARE_PROJECT,
    ...rule("a.b", "r", "p.v > 1.0"),
    "src/é.txt": "a\n",
    "src/b/c.txt": "b",
    "src/.x": "",
    "src/__pycache__/c": "",
    "ref.txt": "r",
  });
  const domain = {
    nombre: "d",
    defectos: ["alto"],
    repeticiones: 2,
    montar: (defect) => defect ? 2.5 : 1,
    hechos: (v) => ({ r: [{ v }] }),
    referencia: (v) => v < 2,
  };
  const made = {
    ours: (await Motor.desdeProyecto(folder.path)).generarFixture(domain, { emisor: ["src"], referencia: ["ref.txt"] }),
    theirs: (await run([original("python"), "-c", THEIR_EMITTER], { cwd: folder.path })).output,
  };
  const differences = [], counts = { checks: 0 };
  for (const [reference, expected] of [["r", 0], ["changed", 1]]) {
    for (const [maker, text] of Object.entries(made)) {
      folder.write({ "diferencial/d.json": text, "ref.txt": reference });
      for (const command of [[original("oracle-diferencial")], [...ORACLE, "diferencial"]]) {
        const { code, output } = await run(command, { cwd: folder.path });
        counts.checks++;
        if (code !== expected) differences.push(`${maker}, checked by ${command.at(-1)}: exit ${code}\n${output}`);
      }
    }
  }
  return { counts, differences };
}
