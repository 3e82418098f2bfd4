/** Whole processes, timed in turns so that a change in the machine's mood hits them all alike. */
import { isInstalled, run } from "../support/command.ts";

const MEASURES_MEMORY = await isInstalled("/usr/bin/time", "-f", "%M", "true");

/** Every tool prints a measure's name and then its value. */
export const gives = (expected) => ({ stdout }) =>
  Object.entries(expected).every(([name, value]) => new RegExp(`${name}[ ,]+${value}\\b`).test(stdout));
export const succeeds = ({ code }) => code === 0;

const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

/**
 * `runners` maps a name to `{ command, check, rounds? }`; `check` gets the result and says if the answer is right.
 * Gives each name's median seconds and MiB. A first, untimed round warms the caches, unless a runner is slow.
 */
export async function race(folder, rounds, runners) {
  const entries = Object.entries(runners).filter(([, runner]) => runner),
    samples = new Map(entries.map(([name]) => [name, []]));
  for (let round = -1; round < rounds; round++) {
    for (const [name, { command, check, rounds: most }] of entries) {
      if (most !== undefined && (round < 0 || round >= most)) continue;
      const start = performance.now();
      const result = await run(MEASURES_MEMORY ? ["/usr/bin/time", "-f", "peak %M", ...command] : command, {
        cwd: folder.path,
      });
      const seconds = (performance.now() - start) / 1000;
      if (!check(result)) throw new Error(`${name} gave a wrong answer:\n${result.output.slice(0, 2000)}`);
      if (round >= 0) {
        samples.get(name).push({ seconds, mebibytes: Number(/peak (\d+)\s*$/.exec(result.stderr)?.[1]) / 1024 });
      }
    }
  }
  return Object.fromEntries([...samples].map(([name, all]) => {
    const figures = {
      seconds: median(all.map((each) => each.seconds)),
      mebibytes: median(all.map((each) => each.mebibytes)),
    };
    console.log(
      `    ${name.padEnd(22)} ${figures.seconds.toFixed(3).padStart(8)} s ${
        figures.mebibytes.toFixed(0).padStart(6)
      } MiB`,
    );
    return [name, figures];
  }));
}

/** Prints `a / b` beside its target. A ratio that could not be measured is said to be so, and is not met. */
export function ratio(what, a, b, { atMost, atLeast } = {}) {
  const value = a / b, target = atMost ? `at most ${atMost}` : atLeast ? `at least ${atLeast}` : undefined;
  const verdict = Number.isNaN(value)
    ? "NOT MEASURED"
    : !target
    ? ""
    : value <= (atMost ?? Infinity) && value >= (atLeast ?? 0)
    ? "met"
    : "MISSED";
  if (target && verdict !== "met") Deno.exitCode = 1;
  console.log(`  ${what}: ${value.toFixed(2)}${target ? ` (${target})` : ""} ${verdict}`);
}
