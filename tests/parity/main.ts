/** `deno task parity [PART...]`: the original and Oracle on the same inputs. SEED picks other inputs, and SAMPLE few. */
import { compareEvals } from "./evals.ts";
import { compareFixtures } from "./fixtures.ts";
import { compareGate } from "./gate.ts";
import { compareMeta } from "./meta.ts";
import { compareMetrics } from "./metrics.ts";
import { compareMutants } from "./mutants.ts";
import { installOriginal } from "./original.ts";
import { compareScalars } from "./scalars.ts";
import { compareShipped } from "./shipped.ts";
import { compareVerdicts } from "./verdicts.ts";

const PARTS = {
  verdicts: compareVerdicts,
  mutants: compareMutants,
  shipped: compareShipped,
  meta: compareMeta,
  fixtures: compareFixtures,
  scalars: compareScalars,
  metrics: compareMetrics,
  gate: compareGate,
  evals: compareEvals,
};
const seed = Number(Deno.env.get("SEED") ?? 1) * 1000;

const names = Deno.args.length > 0 ? Deno.args : Object.keys(PARTS);
const unknown = names.find((name) => !Object.hasOwn(PARTS, name));
if (unknown) throw new Error(`There is no part "${unknown}". The parts: ${Object.keys(PARTS).join(", ")}`);

await installOriginal();
for (const name of names) {
  const began = performance.now();
  const { counts, differences } = await PARTS[name](seed);
  const seconds = Math.round((performance.now() - began) / 1000);
  console.log(`${name}: ${differences.length} unlisted difference(s), in ${seconds} s`);
  for (const [what, count] of Object.entries(counts)) console.log(`  ${what}: ${count}`);
  for (const difference of differences.slice(0, 30)) console.log(difference);
  if (differences.length > 0) Deno.exitCode = 1;
}
