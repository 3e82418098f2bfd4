/** Several suites as one: a mutant lives only if it lives through each of them. */
import type { Trial, Trials } from "../../mutation/mod.ts";

/** From the one that settles most. */
const FATES: ReadonlyArray<Trial["fate"]> = [
  "killed",
  "timeout",
  "crashed",
  "does_not_load",
  "does_not_compile",
  "survived",
  "unreached",
];

export async function openJointly(openers: ReadonlyArray<() => Promise<Trials>>): Promise<Trials> {
  await using opened = new AsyncDisposableStack();
  const all: Trials[] = [];
  for (const open of openers) all.push(opened.use(await open()));
  const kept = opened.move();
  return {
    testsReaching: (mutant) => all.flatMap((trials) => trials.testsReaching(mutant)),
    async attempt(mutant) {
      let best: Trial = { fate: "unreached" };
      for (const trials of all) {
        const trial: Trial = best.fate === "killed" ? best : await trials.attempt(mutant);
        if (FATES.indexOf(trial.fate) < FATES.indexOf(best.fate)) best = trial;
      }
      return best;
    },
    [Symbol.asyncDispose]: () => kept.disposeAsync(),
  };
}
