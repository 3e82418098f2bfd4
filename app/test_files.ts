/** Which files are tests, by their path alone: from the project's root, with `/`. `docs/architecture.md` has the table. */

const CONVENTIONS = [
  /(^|\/)([Tt]ests?|__tests__|__mocks__|testdata)\//,
  /(^|\/)(test_[^/]*|tests?|conftest)\.\w+$/,
  /[._](test|spec)\.\w+$/,
  /[a-z\d]Tests?\.(java|kt|scala|groovy|cs|swift|php)$/,
  /\.\w*Tests?\/.*\.cs$/,
  /(^|\/)spec\/.*\.rb$/,
];

/** Products use these names too: `spec/openapi.py`, `hitTest.ts`, `load-test.js`. */
const LOOSER_HABITS = [
  /(^|\/)specs?\/|(^|\/)test[_.-][^/]*$/i,
  /([_.-](test|spec)s?|[a-z]Tests?)\.\w+$|[._-]tests\//,
  /(^|[/._-])(tests?|spec|conftest)[/._-](.*\.)?(py|[cm]?[jt]sx?|sh)$/i,
];

/** For exempting a file from a check, where a wrong yes would hide the product's code. */
export function isTestFile(path: string): boolean {
  return CONVENTIONS.some((pattern) => pattern.test(path));
}

/** For watching over tests, where a wrong no would let one be weakened unseen. */
export function mayBeTestFile(path: string): boolean {
  return isTestFile(path) || LOOSER_HABITS.some((pattern) => pattern.test(path));
}
