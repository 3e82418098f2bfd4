/** `deno task bench [PART...]`. It uses `duckdb`, `conftest` and GNU `time` if they are there, and installs the original. */
import { bundle, copyGrammars } from "../../.ci/bundle.ts";
import { installOriginal, original } from "../parity/original.ts";
import { Folder, isInstalled, REPO } from "../support/command.ts";
import { benchCheck } from "./check.ts";
import { grounding } from "./grounding.ts";
import { benchHook, benchTurn } from "./hook.ts";
import { benchJudge } from "./judge.ts";
import { codeMutation } from "./mutation.ts";
import { vitestMutation } from "./mutation_vitest.ts";
import { benchProfiles } from "./profiles.ts";
import { gives, race, ratio, succeeds } from "./race.ts";
import * as workloads from "./workloads.ts";

using tools = new Folder({ "empty.js": "" });
await bundle(`${REPO}main.ts`, tools.at("oracle.js"));
copyGrammars(tools.at("oracle.js"));
const deno = (script, ...args) => [Deno.execPath(), "run", "-A", "--no-config", tools.at(script), ...args];
const oracle = (...args) => deno("oracle.js", ...args);
const wantsOriginal = Deno.args.length === 0 || Deno.args.some((part) => ["peers", "suite", "start"].includes(part));
const hasOriginal = wantsOriginal && await installOriginal().then(() => true, () => false);
const hasConftest = await isInstalled("conftest", "--version");

async function peers(kind) {
  console.log(`${kind}, 100,000 rows`);
  using folder = new Folder();
  const check = gives(workloads[kind](folder, 100_000).expected);
  const args = ["juzgar", "--con", "evidencia.json"];
  const times = await race(folder, 7, {
    oracle: { command: oracle(...args), check },
    conftest: hasConftest && { command: ["conftest", "test", "--no-color", "evidencia.json"], check, rounds: 3 },
    // The original refuses the joins: a self-join of 100,000 rows is past its limit on pairs.
    original: hasOriginal && kind === "filters" && { command: [original(), ...args], check, rounds: 3 },
  });
  ratio("Conftest / Oracle", times.conftest?.seconds, times.oracle.seconds, { atLeast: 15 });
  if (kind === "filters") ratio("original / Oracle", times.original?.seconds, times.oracle.seconds, { atLeast: 15 });
}

const PARTS = {
  judge: () => benchJudge(deno, tools, [1_000_000, 10_000_000]),
  million: () => benchJudge(deno, tools, [1_000_000]),
  async peers() {
    await peers("filters");
    await peers("joins");
  },
  profiles: () => benchProfiles(oracle),
  mutation: () => codeMutation(oracle),
  vitest: () => vitestMutation(oracle),
  grounding: () => grounding(oracle()),
  turn: () => benchTurn(oracle),
  hook: () => benchHook(oracle, deno("empty.js")),
  check: () => benchCheck(oracle),
  async suite() {
    console.log("test, 200 measures");
    using folder = new Folder();
    workloads.suite(folder, 200);
    const check = ({ code, stdout }) => code === 0 && stdout.includes("4000 · murieron 4000");
    const times = await race(folder, 5, {
      oracle: { command: deno("oracle.js", "test"), check },
      original: hasOriginal && { command: [original(), "test"], check, rounds: 1 },
    });
    ratio("original / Oracle", times.original?.seconds, times.oracle.seconds, { atLeast: 10 });
  },
  async start() {
    console.log("juzgar, two rows");
    using folder = new Folder();
    workloads.twoRows(folder);
    const args = ["juzgar", "--con", "evidencia.json"], check = gives({ rango: 0 });
    const times = await race(folder, 41, {
      empty: { command: deno("empty.js"), check: succeeds },
      oracle: { command: deno("oracle.js", ...args), check },
      original: hasOriginal && { command: [original(), ...args], check },
    });
    ratio("time / empty script", times.oracle.seconds, times.empty.seconds, { atMost: 4 });
    ratio("original / Oracle", times.original?.seconds, times.oracle.seconds, { atLeast: 1 });
  },
  async udf() {
    console.log("a trivial function of escalares.ts, 1,000,000 rows");
    using folder = new Folder({ "escalares.ts": "export function doble(x: number) { return x * 2; }" });
    const { expected } = workloads.filters(folder, 1_000_000), check = gives({ peso_negativo: expected.peso_negativo });
    folder.remove("catalogos");
    folder.write({
      ...workloads.noRowMay("a_peso_negativo", "p.kg * 2 < 0"),
      ...workloads.noRowMay("b_peso_negativo", "doble(p.kg) < 0"),
    });
    folder.write({ "plain/catalogos/a.oracle": folder.read("catalogos/envio.a_peso_negativo.oracle") });
    const judge = (...args) => deno("oracle.js", "juzgar", "--con", "evidencia.json", ...args);
    const times = await race(folder, 5, {
      without: { command: judge("--proyecto", "plain"), check },
      with: { command: judge("--medida", "envio.b_peso_negativo", "--confiar-escalares"), check },
    });
    ratio("with / without", times.with.seconds, times.without.seconds, { atMost: 2 });
  },
};

for (const name of Deno.args.length > 0 ? Deno.args : Object.keys(PARTS)) await PARTS[name]();
