/** Which tests failed in a run, and whether a later run may have run them, by what it lists and by its command. */

export interface Failure {
  /** Its file, module or package, or "" where the runner does not say. */
  readonly place: string;
  readonly test: string;
}

/** What is known of a run's extent. */
export interface Extent {
  /** The lines that it printed, up to its summary. */
  readonly text: string;
  /** The command or program that ran it, or "". */
  readonly source: string;
}

const FAILURES = [
  /^(?:FAILED|ERROR) (?<place>\S+\.py)(?:::(?<test>[\w:]+))?/gm,
  /^(?:FAIL|ERROR): (?<test>\w+) \((?!unittest\.loader|__main__)(?<place>[\w.]+?)\.[A-Z]/gm,
  /^ *FAIL +(?<place>\S+\.[cm]?[jt]sx?)\b/gm,
  /^FAIL\t(?<place>\S+)[ \t]/gm,
  /^test (?<test>[\w:]+) \.\.\. FAILED/gm,
];
const PYTEST_FILE = /^(\S+\.py)(?: [.FEsxX]|::)/gm;
const SCRIPT_FILE = /^ *(?:PASS|FAIL|[✓❯]) +(\S+\.[cm]?[jt]sx?)\b/gm;
const SCRIPT_FILES = /^ *Test (?:Suites:|Files) .*?(\d+)(?: total|\))$/m;
const GO_PACKAGE = /^(?:ok|FAIL) *\t(\S+)/gm;
const CARGO_TEST = /^test (\S+) .*\.\.\. (?:ok|FAILED)/gm;
const IS_CUT = /\| *(?:tail|head|grep)\b|\[-\d+:\]/;

/** The arguments of each call of a runner. */
const CALL = /\b(?:pytest|unittest|jest|vitest|python3?(?= +(?:-\w +)*\S*test\S*\.py))\b([^;&|>\n]*)/g;
const LEFT_OUT = /(?:--ignore|--deselect|--exclude)[= ]+(\S+)|-k[= ]+["']not (\w+)["']/g;
const KEYWORD = /(?:^| )-k[= ]+(?:(\w+)|"(\w+)"|'(\w+)')(?= |$)/;
const TEST_NAME = /\btest_\w+|\b\w+_test\b|[\w-]+\.(?:test|spec)\b/g;
const TEST_FOLDER = /^(?:\.\/)?(?:tests?|spec)\/([\w-]+)\/?$/;

export function failuresIn(text: string): Failure[] {
  return FAILURES.flatMap((pattern) =>
    Array.from(text.matchAll(pattern), ({ groups }) => ({ place: groups!.place ?? "", test: groups!.test ?? "" }))
  );
}

/** Whether the run may have run a failure: it may, unless it is seen to have left it out. */
export function reachOf({ text, source }: Extent): (failure: Failure) => boolean {
  const isWhole = !IS_CUT.test(source);
  const places = new Set(isWhole ? placesListed(text).map(lastPartOf) : []);
  const tests = new Set(isWhole && /\b[1-9]\d* filtered out/.test(text) ? captured(text, CARGO_TEST) : []);
  const calls = captured(source, CALL).filter((args) => !/^(?:\.main|\.TestCase|\.mock| import\b|,)/.test(args));
  return (failure) => {
    if (places.size > 0 && isListable(failure.place) && !places.has(lastPartOf(failure.place))) return false;
    if (tests.size > 0 && failure.place === "" && !tests.has(failure.test)) return false;
    return calls.length === 0 || failure.place === "" || calls.some((args) => selects(args, failure));
  };
}

/** Whether the text names the failure's test or its file. */
export function names(text: string, { place, test }: Failure): boolean {
  return [lastPartOf(place), test.split("::").at(-1)!].some((name) => name !== "" && text.includes(name));
}

/** None, unless the list is whole. */
function placesListed(text: string): string[] {
  if (/\bcollected \d+ items?/.test(text)) return captured(text, PYTEST_FILE);
  const files = new Set(captured(text, SCRIPT_FILE));
  return files.size === Number(SCRIPT_FILES.exec(text)?.[1]) ? [...files] : captured(text, GO_PACKAGE);
}

/** unittest's dotted module is in no runner's list. */
function isListable(place: string): boolean {
  return /\/|\.(?:py|[cm]?[jt]sx?)$/.test(place);
}

function selects(args: string, failure: Failure): boolean {
  const id = `${failure.place}::${failure.test}`;
  const own = new Set(id.match(TEST_NAME));
  const isNamed = (argument: string): boolean => argument.match(TEST_NAME)?.every((name) => own.has(name)) ?? false;
  const hasKeyword = (word: string): boolean => id.toLowerCase().includes(word.toLowerCase());
  if ([...args.matchAll(LEFT_OUT)].some(([, path, word]) => path ? isNamed(path) : hasKeyword(word))) return false;
  const keyword = KEYWORD.exec(args)?.slice(1).find(Boolean);
  if (keyword && failure.test !== "" && !hasKeyword(keyword)) return false;
  const words = args.replace(LEFT_OUT, "").replace(/-k[= ]+(?:"[^"]*"|'[^']*'|\S+)/, "").split(/[\s,"'()[\]]+/);
  const verdicts = words.filter((word) => !word.startsWith("-")).flatMap((word) => {
    const folder = TEST_FOLDER.exec(word)?.[1];
    if (folder) return [failure.place.split(/[/.]/).includes(folder) || !/\/|\.(?!py$)/.test(failure.place)];
    return word.search(TEST_NAME) < 0 || word.includes("*") ? [] : [isNamed(word)];
  });
  return verdicts.length === 0 || verdicts.includes(true);
}

/** Two runs may start from different folders. */
function lastPartOf(place: string): string {
  return place.split(/[/\\]/).at(-1)!;
}

function captured(text: string, pattern: RegExp): string[] {
  return Array.from(text.matchAll(pattern), ([, first]) => first);
}
