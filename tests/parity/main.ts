/** `deno task parity [PART...]`: the original and Oracle on the same inputs. SEED picks other inputs. */
import { compareEvals } from "./evals.ts";
import { compareFixtures } from "./fixtures.ts";
import { compareGate } from "./gate.ts";
import { compareMeta } from "./meta.ts";
import { compareMetrics } from "./metrics.ts";
import { compareMutants } from "./mutants.ts";
import { installOriginal } from "./original.ts";
import { compareShipped } from "./shipped.ts";
import { compareVerdicts } from "./verdicts.ts";

const PARTS = {
  verdicts: compareVerdicts,
  mutants: compareMutants,
  shipped: compareShipped,
  meta: compareMeta,
  fixtures: compareFixtures,
  metrics: compareMetrics,
  gate: compareGate,
  evals: compareEvals,
};
const seed = Number(Deno.env.get("SEED") ?? 1) * 1000;

await installOriginal();
for (const name of Deno.args.length > 0 ? Deno.args : Object.keys(PARTS)) {
  const { counts, differences } = await PARTS[name](seed);
  console.log(`${name}: ${differences.length} unlisted difference(s)`);
  for (const [what, count] of Object.entries(counts)) console.log(`  ${what}: ${count}`);
  for (const difference of differences.slice(0, 30)) console.log(difference);
  if (differences.length > 0) Deno.exitCode = 1;
}
