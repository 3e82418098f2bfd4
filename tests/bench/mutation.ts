/** Mutants a second, beside mutmut, moonbuggy and StrykerJS, each on a published library under its own tests. */
import { cpSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { entryAt } from "../../app/system/files.ts";
import { Folder } from "../support/command.ts";
import { compare, isWanted, JOBS, must, ourCounts, round, strykerCounts, timed } from "./mutant_rates.ts";
import { ratio } from "./race.ts";

const TOOLS = join(tmpdir(), "oracle-bench-mutation");
/** moonbuggy needs Python 3.12 or later. */
const PYTHON = Deno.env.get("ORACLE_BENCH_PYTHON") ?? "python3";
const LIBRARIES = [
  { name: "inflection", version: "0.5.1", source: "inflection", alsoCopied: "also_copy=test_inflection.py\n" },
  { name: "itsdangerous", version: "2.2.0", source: "src/itsdangerous", alsoCopied: "" },
];
const bin = (name) => join(TOOLS, "venv", "bin", name);

async function install(what, ...commands) {
  if (entryAt(join(TOOLS, what))) return;
  Deno.mkdirSync(TOOLS, { recursive: true });
  for (const command of commands) await must(command, TOOLS);
}

async function inCopy(library, files, work) {
  using folder = new Folder();
  cpSync(join(TOOLS, library), folder.path, { recursive: true });
  folder.write(files);
  return await work(folder);
}

const mutmutCounts = (stdout) =>
  [...stdout.matchAll(/(\d+)\/\d+ +🎉 (\d+) 🫥 (\d+)/gu)].at(-1)?.slice(1).map(Number) ?? [];
const moonbuggyCounts = (stdout) =>
  [/^(KILLED|SURVIVED|NO_COVERAGE|TIMEOUT|SUSPICIOUS)/gm, /^KILLED/gm, /^NO_COVERAGE/gm]
    .map((pattern) => stdout.match(pattern)?.length ?? 0);

async function python(oracle, { name, version, source, alsoCopied }) {
  console.log(`mutar-codigo, ${name} ${version} under pytest`);
  const library = `${name}-${version}`;
  await install(
    library,
    [PYTHON, "-m", "venv", "venv"],
    [bin("pip"), "install", "--quiet", "mutmut==3.10.0", "moonbuggy==0.2.0", "pytest==9.2.0", "freezegun==1.5.5"],
    [bin("pip"), "download", "--quiet", "--no-deps", "--no-binary", name, `${name}==${version}`],
    ["tar", "xzf", `${library}.tar.gz`],
  );
  const withSource = (words) => source.startsWith("src/") ? ["env", "PYTHONPATH=src", ...words] : words;
  const rate = (tool, words, counted, files = {}) =>
    inCopy(library, files, (folder) => round(tool, withSource(words), folder, counted));

  const plain = await inCopy(library, {}, async ({ path }) => {
    const command = withSource([bin("python"), "-m", "pytest", "-q"]);
    // The first run compiles the tests, as a user's last one has.
    await must(command, path);
    return await timed(command, path);
  });
  console.log(`    plain run  ${plain.processor.toFixed(2)} s of processor`);
  const args = ["--objetivo", source, "--comando", `'${bin("python")}' -m pytest -q`, "--operadores", "todos"];
  const ours = await rate("oracle", oracle("mutar-codigo", ...args, "-j", `${JOBS}`, "--json"), ourCounts);
  const moonbuggy = await rate(
    "moonbuggy",
    [bin("moonbuggy"), "--source", source, "--jobs", `${JOBS}`],
    moonbuggyCounts,
  );
  const mutmut = await rate("mutmut", [bin("mutmut"), "run", "--max-children", `${JOBS}`], mutmutCounts, {
    "setup.cfg": `[mutmut]\npaths_to_mutate=${source}/\n${alsoCopied}`,
  });
  ratio("a tried mutant / a plain run", ours.processor / ours.tried, plain.processor, { atMost: 0.15 });
  compare(ours, mutmut, 1.5);
  compare(ours, moonbuggy, 1);
}

async function javascript(oracle) {
  console.log("mutar-codigo, minimist 1.2.8 under tape");
  const packages = ["@stryker-mutator/core@8.7.1", "@stryker-mutator/tap-runner@8.7.1", "tape@5.9.0", "minimist@1.2.8"];
  const library = "node_modules/minimist";
  await install(library, ["npm", "install", "--prefix", ".", ...packages]);
  const settings = {
    mutate: ["index.js"],
    testRunner: "tap",
    tap: { testFiles: ["test/*.js"] },
    reporters: ["json"],
    concurrency: JOBS,
  };
  const rate = (tool, words, counted) =>
    inCopy(library, { "stryker.conf.json": JSON.stringify(settings) }, (folder) => {
      Deno.symlinkSync(join(TOOLS, "node_modules"), folder.at("node_modules"));
      return round(tool, words, folder, counted);
    });
  const command = oracle(
    ...["mutar-codigo", "--objetivo", "index.js", "--comando", "node node_modules/tape/bin/tape 'test/*.js'"],
    ...["-j", `${JOBS}`, "--timeout", "5", "--timeout-base", "60", "--json"],
  );
  const ours = await rate("oracle", command, ourCounts);
  compare(ours, await rate("StrykerJS", [join(TOOLS, "node_modules/.bin/stryker"), "run"], strykerCounts), 1);
}

/** `oracle(...args)` gives the command line that runs Oracle. It installs the peers with pip and npm. */
export async function codeMutation(oracle) {
  for (const library of LIBRARIES.filter(({ name }) => isWanted(name))) await python(oracle, library);
  if (isWanted("minimist")) await javascript(oracle);
}
