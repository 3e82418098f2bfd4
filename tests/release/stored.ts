/** Has a release write one file of each stored format. Each folder of `stored/` is a tree that a test opens. */
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { cpSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { run } from "../support/command.ts";
import * as inputs from "./inputs.ts";
import { Workplace } from "./releases.ts";

const MUTATE_CODE = ["mutate-code", "--target", "double.ts", "--command", inputs.CHECK_COMMAND, "-j", "1"];

/** The guard's state is filed under the path of its tree. */
export function guardState(place) {
  const digest = createHash("sha256").update(place.tree).digest("hex");
  return `state/guard/${basename(place.tree)}-${digest.slice(0, 16)}`;
}

const RELATION = `relacion pedido:
    id: texto
    kg: entero kg
    alcance "NO ve los pedidos anulados"
`;

const EMITTER = `const motor = await Motor.desdeProyecto(".");
const fixture = motor.generarFixture({
  nombre: "peso",
  defectos: ["negativo"],
  montar: (defect) => defect ? -1 : 1,
  hechos: (kg) => ({ pedido: [{ id: "a", kg }] }),
  referencia: (kg) => kg >= 0,
}, { emisor: ["emitter.txt"], referencia: ["reference.txt"] });
Deno.mkdirSync("diferencial", { recursive: true });
Deno.writeTextFileSync("diferencial/peso.json", fixture);
`;

/** Each fills its place's tree, and names what else of the place to keep. */
const WRITERS = {
  async project(place) {
    await place.expect(0, "init --lang es");
    const { "oracle.json": _written, ...sources } = inputs.PROJECT;
    place.put({ ...sources, "relaciones/pedido.relacion": RELATION, "emitter.txt": "e\n", "reference.txt": "r\n" });
    await place.expect(0, "format catalogos corpus relaciones requisitos --write");
    place.put({ "heavy.json": '{"pedido": [{"id": "ñandú", "kg": -7}]}\n' });
    await place.expect(0, "case observe envio.peso --with heavy.json");
    const library = JSON.stringify(pathToFileURL(join(place.build.root, "mod.ts")).href);
    place.write({ "emit.js": `import { Motor } from ${library};\n${EMITTER}` });
    const emitted = await run([...place.build.command.slice(0, -1), place.at("emit.js")], { cwd: place.tree });
    assert.equal(emitted.code, 0, emitted.output);
  },

  async library(place) {
    await place.expect(0, "library new house.rules policies");
    const folder = "policies/oracle_bibliotecas/oracle_biblioteca_house_rules";
    const sources = Object.entries(inputs.PROJECT).filter(([name]) => /^(catalogos|corpus)\//.test(name));
    place.put(Object.fromEntries(sources.map(([name, text]) => [`${folder}/${name}`, text])));
    // As its author would: the manifest is a scaffold, to be filled in.
    const manifest = place.read(`tree/${folder}/oracle-biblioteca.toml`)
      .replace("relaciones = []\nmacros", 'relaciones = ["relaciones"]\nmacros')
      .replace("[requiere]\nrelaciones = []", '[requiere]\nrelaciones = ["pedido"]')
      .replace("mutantes = 1", "mutantes = 9");
    const settings = {
      esquema: "oracle.proyecto/v1",
      bibliotecas: ["house.rules"],
      carpetas_de_bibliotecas: ["policies"],
    };
    place.put({
      [`${folder}/oracle-biblioteca.toml`]: manifest,
      [`${folder}/relaciones/pedido.relacion`]: RELATION,
      "oracle.json": `${JSON.stringify(settings)}\n`,
      "catalogos/.keep": "",
      "red.json": inputs.PROJECT["red.json"],
    });
    await place.expect(0, `library verify ${folder}`);
  },

  async complexity(place) {
    place.put({ "old.js": inputs.TANGLED });
    await place.expect(0, "gate complexity old.js --write-baseline baseline.json");
    // This repository's own measures would object to it.
    place.remove("tree/old.js");
  },

  /** A manifest names its root, here a temporary folder, under a hash. Shards merge wherever they are taken. */
  async mutation(place) {
    const { "task.md": _contract, ...code } = inputs.CONTRACT;
    place.put(code);
    for (const shard of [1, 2]) {
      await place.expect(2, [...MUTATE_CODE, "--shard", `${shard}/2`, "--manifest", `../shard-${shard}.json`]);
    }
    return ["shard-1.json", "shard-2.json"];
  },

  /** The private key goes with the place. */
  async signing(place) {
    place.put({
      ...inputs.CONTRACT,
      "double.ts": inputs.BRANCHING_DOUBLE,
      "oracle.json": inputs.PROJECT["oracle.json"],
      "catalogos/.keep": "",
    });
    await place.expect(0, "gate keygen --name owner");
    await place.expect(0, "gate sign task.md");
    await place.expect(0, [
      "gate",
      "attest",
      "task.md",
      "--reason",
      "negatives are added, as agreed",
      "--expires",
      "2027-03-31",
    ]);
    await place.expect(0, "gate rubric eval-agent --sign");
    await place.expect(0, "mcp", { stdin: `${JSON.stringify(ATTESTATION_REQUEST)}\n` });
    return ["key.pub"];
  },

  async evals(place) {
    place.put(inputs.EVAL);
    await place.expect(0, "eval run eval.md --save before.json");
    await place.expect(1, "eval run eval.md --outputs bad.jsonl --save after.json");
    await place.expect(0, "eval audit eval.md --script judge.json");
  },

  async guard(place) {
    place.put({ "add.sh": "echo $(($1 - $2))\n", "check.sh": "test $(sh add.sh 2 1) = 3\n", "frozen.txt": "a\n" });
    await place.expect(0, [
      "guard",
      "start",
      "Fix the sum",
      "--type=bugfix",
      "--test=sh check.sh",
      "--freeze=frozen.txt",
    ]);
    await place.expect(1, "guard check");
    Deno.renameSync(place.at(guardState(place)), place.at("guard-state"));
    // It would hide the ledger from git.
    place.remove("tree/.oracle/guard/.gitignore");
    return ["guard-state"];
  },

  async agent(place) {
    place.put(inputs.AGENT);
    await place.expect(0, inputs.AGENT_RUN);
    place.write({ "shown.json": await place.expect(0, "agent show 1 --json") });
    return ["agent", "shown.json"];
  },
};

export const ATTESTATION_REQUEST = {
  jsonrpc: "2.0",
  id: 1,
  method: "tools/call",
  params: {
    name: "request_human_attestation",
    arguments: { code: inputs.TANGLED, reason: "It is old.", filename: "old.js" },
  },
};

export async function writeStored(build, folder) {
  rmSync(join(folder, "stored"), { recursive: true, force: true });
  for (const [name, write] of Object.entries(WRITERS)) {
    using place = new Workplace(build);
    const others = await write(place) ?? [];
    for (const kept of ["tree", ...others]) {
      cpSync(place.at(kept), join(folder, "stored", name, kept), { recursive: true });
    }
  }
}
