/** The three exact tests that signals need. */

/** The share of the sample, counting the new value, that is at least as large. It says how unusual, and nothing more. */
export function conformalP(sample: readonly number[], value: number): number {
  return (1 + sample.filter((each) => each >= value).length) / (sample.length + 1);
}

function logChoose(n: number, k: number): number {
  let sum = 0;
  for (let i = 1; i <= k; i++) sum += Math.log((n - k + i) / i);
  return sum;
}

function sumFrom(first: number, last: number, logTerm: (k: number) => number): number {
  let sum = 0;
  for (let k = first; k <= last; k++) sum += Math.exp(logTerm(k));
  return Math.min(1, sum);
}

/** The chance of `hits` or more in `n` trials. */
export function binomialTail(hits: number, n: number, rate: number): number {
  return sumFrom(hits, n, (k) => logChoose(n, k) + k * Math.log(rate) + (n - k) * Math.log(1 - rate));
}

/** Fisher's exact test, one-sided: the chance that the first group does this well or better if the groups are alike. */
export function fisherP(good: number, n: number, otherGood: number, otherN: number): number {
  const all = good + otherGood;
  return sumFrom(
    good,
    Math.min(n, all),
    (k) => logChoose(n, k) + logChoose(otherN, all - k) - logChoose(n + otherN, all),
  );
}
