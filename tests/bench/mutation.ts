/** Mutants a second, beside mutmut and StrykerJS, each on a published library under its own tests. */
import { cpSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { entryAt } from "../../app/system/files.ts";
import { Folder, run } from "../support/command.ts";
import { ratio } from "./race.ts";

const TOOLS = join(tmpdir(), "oracle-bench-mutation"), JOBS = String(navigator.hardwareConcurrency);
const bin = (name) => join(TOOLS, "venv", "bin", name);

async function installed(what, ...commands) {
  if (entryAt(join(TOOLS, what))) return true;
  Deno.mkdirSync(TOOLS, { recursive: true });
  for (const command of commands) {
    const { code, output } = await run(command, { cwd: TOOLS }).catch((error) => ({ code: 1, output: error.message }));
    if (code !== 0) return console.log(`  could not run ${command.join(" ")}: ${output.slice(-300)}`), false;
  }
  return true;
}

/** The processor time of the children that have ended, on Linux. It varies less than the clock on a busy machine. */
function childSeconds() {
  if (Deno.build.os !== "linux") return NaN;
  const [user, system] = Deno.readTextFileSync("/proc/self/stat").split(") ")[1].split(" ").slice(13, 15).map(Number);
  return (user + system) / 100;
}

/** One cold round, set-up included, in a fresh copy. `counted` gives the mutants that reached a result, and those killed. */
async function rate(name, library, files, command, counted) {
  using folder = new Folder();
  cpSync(join(TOOLS, library), folder.path, { recursive: true });
  folder.write(files);
  Deno.symlinkSync(join(TOOLS, "node_modules"), folder.at("node_modules"));
  const start = performance.now(), used = childSeconds(), { output, stdout } = await run(command, { cwd: folder.path });
  const seconds = (performance.now() - start) / 1000, [mutants, killed] = counted(stdout, folder);
  if (!(killed > 0)) throw new Error(`${name} killed nothing:\n${output.slice(-2000)}`);
  console.log(
    `    ${name.padEnd(10)} ${mutants} mutants, ${killed} killed, ${seconds.toFixed(1)} s: ${
      (mutants / seconds).toFixed(1)
    } a second` + `; ${((childSeconds() - used) / mutants).toFixed(2)} s of processor each`,
  );
  return mutants / seconds;
}

function ours(oracle, library, target, command) {
  const args = [
    "mutar-codigo",
    "--objetivo",
    target,
    "--comando",
    command,
    "-j",
    JOBS,
    "--timeout",
    "5",
    "--timeout-base",
    "60",
    "--json",
  ];
  return rate("oracle", library, {}, oracle(...args), ourCounts);
}

function ourCounts(stdout) {
  const { mutantes, muertos } = JSON.parse(stdout).resumen;
  return [mutantes, muertos];
}

/** moonbuggy needs Python 3.12 or later. */
async function python(oracle, name, version, source, alsoCopied = "") {
  const library = `${name}-${version}`;
  const isReady = await installed(
    library,
    ["python3", "-m", "venv", "venv"],
    [bin("pip"), "install", "--quiet", "mutmut==3.10.0", "moonbuggy==0.2.0", "pytest==9.2.0", "freezegun==1.5.5"],
    [bin("pip"), "download", "--quiet", "--no-deps", "--no-binary", name, `${name}==${version}`],
    ["tar", "xzf", `${library}.tar.gz`],
  );
  if (!isReady) return [];
  const settings = { "setup.cfg": `[mutmut]\npaths_to_mutate=${source}/\n${alsoCopied}` };
  const withSource = (words) => source.startsWith("src/") ? ["env", "PYTHONPATH=src", ...words] : words;
  const args = ["--objetivo", source, "--comando", `'${bin("python")}' -m pytest -q`, "--operadores", "todos"];
  return [
    await rate("oracle", library, {}, withSource(oracle("mutar-codigo", ...args, "-j", JOBS, "--json")), ourCounts),
    await rate(
      "mutmut",
      library,
      settings,
      withSource([bin("mutmut"), "run", "--max-children", JOBS]),
      (stdout) => [...stdout.matchAll(/(\d+)\/\d+ +🎉 (\d+)/gu)].at(-1)?.slice(1).map(Number) ?? [],
    ),
    await rate(
      "moonbuggy",
      library,
      {},
      withSource([bin("moonbuggy"), "--source", source, "--jobs", JOBS]),
      (stdout) => [
        stdout.match(/^(KILLED|SURVIVED|NO_COVERAGE|TIMEOUT|SUSPICIOUS)/gm)?.length,
        stdout.match(/^KILLED/gm)?.length,
      ],
    ),
  ];
}

async function javascript(oracle) {
  const packages = ["@stryker-mutator/core@8.7.1", "@stryker-mutator/tap-runner@8.7.1", "tape@5.9.0", "minimist@1.2.8"];
  const library = "node_modules/minimist";
  if (!await installed(library, ["npm", "install", "--prefix", ".", ...packages])) return [];
  const settings = {
    mutate: ["index.js"],
    testRunner: "tap",
    tap: { testFiles: ["test/*.js"] },
    reporters: ["json"],
    concurrency: Number(JOBS),
  };
  return [
    await ours(oracle, library, "index.js", "node node_modules/tape/bin/tape 'test/*.js'"),
    await rate("StrykerJS", library, { "stryker.conf.json": JSON.stringify(settings) }, [
      join(TOOLS, "node_modules/.bin/stryker"),
      "run",
    ], (_, folder) => {
      const { mutants } = JSON.parse(folder.read("reports/mutation/mutation.json")).files["index.js"];
      return [mutants.length, mutants.filter(({ status }) => status === "Killed").length];
    }),
  ];
}

/** `oracle(...args)` gives the command line that runs Oracle. It installs the peers with pip and npm. */
export async function codeMutation(oracle) {
  const libraries = [
    ["inflection", "0.5.1", "inflection", "also_copy=test_inflection.py\n"],
    ["itsdangerous", "2.2.0", "src/itsdangerous"],
  ];
  for (const library of libraries) {
    console.log(`mutar-codigo, ${library[0]} ${library[1]} under pytest`);
    const [inPython, mutmut, moonbuggy] = await python(oracle, ...library);
    ratio("mutants a second, Oracle / mutmut", inPython, mutmut, { atLeast: 1.5 });
    ratio("mutants a second, Oracle / moonbuggy", inPython, moonbuggy, { atLeast: 1 });
  }
  console.log("mutar-codigo, minimist 1.2.8 under tape");
  const [inJavascript, stryker] = await javascript(oracle);
  ratio("mutants a second, Oracle / StrykerJS", inJavascript, stryker, { atLeast: 1 });
}
