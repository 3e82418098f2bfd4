/** Which of the base's suites each of today's is. */
import type { Suite } from "../../../app/test_runs/model.ts";
import { isOfTests } from "../change.ts";
import type { Change } from "../model.ts";
import { isOfSuite } from "./sources.ts";

/** A suite as each side runs it. One that a side lacks is run as the other does. */
export interface SuitePair {
  readonly now: Suite;
  readonly before: Suite;
  readonly isNew: boolean;
}

export function pairSuites(now: readonly Suite[], before: readonly Suite[], { files, paths }: Change): SuitePair[] {
  const isInPlace = (a: Suite, b: Suite): boolean => a.runner === b.runner && a.folder === b.folder;
  const hasMoved = (a: Suite, b: Suite): boolean =>
    a.runner === b.runner &&
    files.some(({ path, oldPath }) => isOfSuite(path, a) && isOfSuite(oldPath, b) && !isOfSuite(path, b));
  const isSame = (a: Suite, b: Suite): boolean => isInPlace(a, b) && String(a.words) === String(b.words);
  const unpaired = new Set(before);
  const earlier = new Map<Suite, Suite>();
  for (const isLike of [isSame, isInPlace, hasMoved]) {
    for (const suite of now.filter((each) => !earlier.has(each))) {
      const match = [...unpaired].find((each) => isLike(suite, each));
      if (!match) continue;
      unpaired.delete(match);
      earlier.set(suite, match);
    }
  }
  // A suite that went together with all of its code is no loss.
  const lost = [...unpaired].filter((suite) => paths.some((path) => isOfSuite(path, suite) && !isOfTests(path)));
  return [
    ...now.map((suite) => ({ now: suite, before: earlier.get(suite) ?? suite, isNew: !earlier.has(suite) })),
    ...lost.map((suite) => ({ now: suite, before: suite, isNew: false })),
  ];
}
