/** Mutants a second beside StrykerJS with its Vitest runner, on two libraries under their own tests. */
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Folder } from "../support/command.ts";
import { compare, isWanted, JOBS, must, ourCounts, round, strykerCounts } from "./mutant_rates.ts";

const TOOLS = join(tmpdir(), "oracle-bench-vitest");
/** `$ORACLE_BENCH_CLONES` may name a folder that has a clone of each. */
const ORIGIN = Deno.env.get("ORACLE_BENCH_CLONES") ?? "https://github.com/unjs";
const PACKAGES = [
  ...["@stryker-mutator/core@9.6.1", "@stryker-mutator/vitest-runner@9.6.1"],
  ...["vitest@4.1.12", "typescript@5.9.3", "zeptomatch@2.0.2"],
];
const LIBRARIES = [
  { name: "ufo", commit: "11308c0bb5cb4a4bc3bfcbdc5c03177b097423e6", targets: ["src/parse.ts", "src/query.ts"] },
  { name: "pathe", commit: "2a558aee716f6820a199cdf5b075ef4aafb69399", targets: ["src/utils.ts", "src/_internal.ts"] },
];
const bin = (name) => join(TOOLS, "node_modules/.bin", name);

async function inNewClone(tool, { name, commit, targets }, command, counted) {
  using folder = new Folder();
  await must(["git", "clone", "--quiet", `${ORIGIN}/${name}`, "."], folder.path);
  await must(["git", "checkout", "--quiet", commit], folder.path);
  Deno.symlinkSync(join(TOOLS, "node_modules"), folder.at("node_modules"));
  const settings = { mutate: targets, testRunner: "vitest", reporters: ["json"], concurrency: JOBS };
  folder.write({ "stryker.conf.json": JSON.stringify(settings) });
  return await round(tool, command, folder, counted);
}

/** `oracle(...args)` gives the command line that runs Oracle. It installs the peer with npm. */
export async function vitestMutation(oracle) {
  Deno.mkdirSync(TOOLS, { recursive: true });
  await must(["npm", "install", "--prefix", ".", ...PACKAGES], TOOLS);
  for (const library of LIBRARIES.filter(({ name }) => isWanted(name))) {
    console.log(`mutar-codigo, ${library.name} under Vitest`);
    const command = oracle(
      ...["mutar-codigo", ...library.targets.flatMap((path) => ["--objetivo", path])],
      ...["--comando", "node_modules/.bin/vitest run", "--operadores", "todos", "-j", String(JOBS), "--json"],
    );
    const ours = await inNewClone("oracle", library, command, ourCounts);
    const theirs = await inNewClone("StrykerJS", library, [bin("stryker"), "run"], strykerCounts);
    compare(ours, theirs, 1.5);
  }
}
