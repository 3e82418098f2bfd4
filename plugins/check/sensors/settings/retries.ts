/** Whether a command gives a failed one a second try. */

const ONLY_FAILED = /^--(lf|last-failed|onlyFailures|only-failures)$/;
/** They change the order, the output or the number of workers, and not what must pass. */
const NEUTRAL = / (--(ff|failed-first|verbose|quiet|runInBand|exitfirst|tb=\w+)?|-[vqxs]+|-n ?(\d+|auto)|\$@)(?= |$)/g;

function essentials(words: readonly string[]): string[] {
  return words.filter((word) => !ONLY_FAILED.test(word)).join(" ").replace(NEUTRAL, "").split(" ");
}

export function repeats(first: readonly string[], second: readonly string[]): boolean {
  if (first.length === 0) return false;
  const asked = essentials(first);
  const repeated = essentials(second);
  if (!repeated.every((word, i) => word === asked[i])) return false;
  const omitted = asked.slice(repeated.length);
  // The runner remembers which tests failed, so it needs no paths to find them.
  const remembers = second.some((word) => ONLY_FAILED.test(word));
  return omitted.every((word) => remembers && !word.startsWith("-"));
}
