/** `sensar` beside lizard, on Python's standard library and on each folder in METRICS_TREES. */
import { cpSync } from "node:fs";
import { standardLibrary } from "../parity/metrics.ts";
import { original } from "../parity/original.ts";
import { Folder, isInstalled, run } from "../support/command.ts";
import { race, ratio } from "./race.ts";

export async function benchProfiles(oracle) {
  if (!await isInstalled(original("lizard"), "--version")) await run([original("pip"), "install", "--quiet", "lizard"]);
  using folder = new Folder();
  for (const [i, path] of (await standardLibrary()).entries()) cpSync(path, folder.at(`python/m${i}.py`));
  for (const tree of ["python", ...Deno.env.get("METRICS_TREES")?.split(":") ?? []]) {
    console.log(`functions of ${tree}`);
    const times = await race(folder, 3, {
      oracle: { command: oracle("sensar", tree), check: ({ stdout }) => stdout.includes('"cyclomatic"'), rounds: 3 },
      lizard: { command: [original("lizard"), "--csv", tree], check: ({ stdout }) => stdout.includes("@"), rounds: 1 },
    });
    ratio("lizard / Oracle", times.lizard.seconds, times.oracle.seconds, { atLeast: 1 });
  }
}
