/** How each runner says that a test ran into its own time limit, which tells nothing of what the test checks. */
const WORDINGS = {
  pytest: /\bFailed: Timeout \(?>[\d.]+s|^\++ Timeout \++$/m,
  mocha: /\bTimeout of \d+ms exceeded/,
  jest: /\bExceeded timeout of [\d.]+ ?m?s for a (test|hook)/,
  vitest: /\b(Test|Hook) timed out in \d+ms/,
  node: /\btest timed out after \d+ms/,
  jasmine: /\bTimeout - Async (function did not complete|callback was not invoked) within/,
  go: /\bpanic: test timed out after /,
  junit: /\btest timed out after \d+ \w*seconds|\w\(.*\) timed out after \d+ \w*(second|minute)/,
  nextest: /^ +TIMEOUT \[ *[\d.]+s\]/m,
};

/** `text` is a test's message, or what a run printed. */
export function ranOutOfTime(text: string): boolean {
  return Object.values(WORDINGS).some((wording) => wording.test(text));
}
