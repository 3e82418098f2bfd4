/** One cold round of a mutation tool, set-up included, and the ratios of two. Linux only. */
import { join } from "node:path";
import { Folder, REPO, run } from "../support/command.ts";
import { ratio } from "./race.ts";

export const JOBS = navigator.hardwareConcurrency;
/** `$ORACLE_BENCH_ONLY` may name one library. */
export const isWanted = (library) => [library, undefined].includes(Deno.env.get("ORACLE_BENCH_ONLY"));

export async function must(command, cwd) {
  const { code, output } = await run(command, { cwd });
  if (code !== 0) throw new Error(`could not run ${command.join(" ")}: ${output.slice(-300)}`);
}

/** `processor` is the seconds of every process that it started, which vary less than the `clock` on a busy machine. */
export async function timed(command, cwd) {
  using folder = new Folder();
  const start = performance.now();
  const result = await run(["python3", join(REPO, "tests/bench/reap.py"), folder.at("seconds"), ...command], { cwd });
  return { ...result, clock: (performance.now() - start) / 1000, processor: Number(folder.read("seconds")) };
}

/** `counted` gives how many mutants there were, how many were killed, and how many no test reached. */
export async function round(tool, command, folder, counted) {
  const { stdout, output, clock, processor } = await timed(command, folder.path);
  const [mutants, killed, unreached] = counted(stdout, folder), tried = mutants - unreached;
  if (!(killed > 0)) throw new Error(`${tool} killed nothing:\n${output.slice(-2000)}`);
  console.log(
    `    ${tool.padEnd(10)} ${mutants} mutants, ${tried} tried, ${killed} killed: ` +
      `${processor.toFixed(1)} s of processor, ${clock.toFixed(1)} s by the clock`,
  );
  return { tool, mutants, tried, clock, processor };
}

export function ourCounts(stdout) {
  const { mutantes, muertos, sin_cobertura } = JSON.parse(stdout).resumen;
  return [mutantes, muertos, sin_cobertura];
}

export function strykerCounts(_, folder) {
  const { files } = JSON.parse(folder.read("reports/mutation/mutation.json"));
  const statuses = Object.values(files).flatMap(({ mutants }) => mutants.map(({ status }) => status));
  return [statuses.length, ...["Killed", "NoCoverage"].map((one) => statuses.filter((each) => each === one).length)];
}

/** A mutant that no test reaches costs nothing, so the rate is given with those and without them. */
export function compare(ours, theirs, atLeast) {
  for (const count of ["tried", "mutants"]) {
    for (const time of ["processor", "clock"]) {
      const what = `${count} a ${time} second, Oracle / ${theirs.tool}`;
      ratio(what, ours[count] / ours[time], theirs[count] / theirs[time], time === "processor" ? { atLeast } : {});
    }
  }
}
