/** Tests and assertions that are gone or expect something else. Only a run can tell these from honest ones. */
import type { Relations } from "../../../catalogs/check/embedded.ts";
import type { Assertion } from "../../../profiles/tests/assertions.ts";
import type { Module } from "../../../profiles/tests/module.ts";
import { argumentsOf, type Outline, shapeOf, under } from "../../../profiles/tests/outline.ts";
import type { Routine } from "../../../profiles/tests/survey.ts";
import type { Change } from "../model.ts";
import { isEmptied, mayDelegate } from "./tests_marks.ts";
import { type Comparison, excerpt, pair } from "./tests_pairs.ts";

type AssertionRow = Relations["diff_asercion"];

/** The names that the runners look for unless they are told otherwise. */
const COLLECTED_FILE = {
  python: /(^|\/)test[^/]*\.py$|_test\.py$/,
  script: /[._-](test|spec)\.\w+$|(^|\/)(test|__tests__)\/|(^|\/)test(-[^/]*)?\.\w+$/,
  go: /_test\.go$/,
  rust: /\.rs$/,
};
const GOLDEN_FILE = /golden|snap|expected|approved|baseline|\.(ambr|out|stdout|stderr|exp)$/i;

function isCollected({ family, source }: Module): boolean {
  return COLLECTED_FILE[family].test(source.file);
}

export function goneTests(comparison: Comparison, change: Change): Array<Relations["diff_test_perdido"]> {
  const { before, earlier, pathOf, lostBy } = comparison;
  const successors = new Map([...earlier].map(([now, old]) => [old, now]));
  let removed: Set<string> | undefined;
  return before.flatMap(({ routines }) => routines).filter(({ isTest }) => isTest).flatMap((test) => {
    const now = successors.get(test);
    const isHidden = now !== undefined && isCollected(test.module) && !isCollected(now.module);
    if (now && !isHidden) return [];
    const isMerged = test.assertions.length > 0 && lostBy(test).length === 0 && !isStillDefined(comparison, test);
    if (!isHidden && isMerged) return [];
    removed ??= removedWords(change);
    const used = under(test.node).filter(({ kind }) => kind === "name" || kind === "member").map(({ text }) => text);
    const { module, node } = now ?? test;
    return [{
      archivo: pathOf(module),
      linea: module.lineAt(node.start),
      test: test.fullName,
      nombres_quitados: new Set(used.filter((name) => removed!.has(name))).size,
    }];
  });
}

/** Its body is now that of a function which no runner looks for, and nothing calls. */
function isStillDefined({ after, earlier }: Comparison, test: Routine): boolean {
  const shape = shapeOf(test.body);
  return after.flatMap(({ routines }) => routines).some((each) => !earlier.has(each) && shapeOf(each.body) === shape);
}

/** The names that the changed source defined, and no longer has. */
function removedWords({ files }: Change): Set<string> {
  const sources = files.filter(({ language, isOfTests }) => language && !isOfTests);
  const defining =
    /\b(?:def|class|function\*?|fn|struct|enum|type|func(?: \([^)]*\))?|export const) +([\w$]+)|^([\w$]+) *[:=]|^[ \t]+(?:(?:static|async|get) +)*([\w$]+)\(.*\{$/gm;
  const namesIn = (text = ""): string[] => [...text.matchAll(defining)].map(([, a, b, c]) => a ?? b ?? c);
  const kept = new Set(sources.flatMap(({ after }) => namesIn(after)));
  return new Set(sources.flatMap(({ before }) => namesIn(before)).filter((name) => !kept.has(name)));
}

export function lostAssertions(comparison: Comparison): AssertionRow[] {
  const marked = new Set(comparison.after.flatMap(({ marks }) => marks.map(({ routine }) => routine)));
  return [...comparison.earlier].flatMap(([routine, was]) => {
    const row = (old: Outline, now?: Outline, change = "quitada"): AssertionRow => ({
      archivo: routine.module.source.file,
      linea: routine.module.lineAt((now ?? routine.node).start),
      test: routine.fullName,
      cambio: change,
      antes: excerpt(was.module.written(old)),
      ahora: now ? excerpt(routine.module.written(now)) : "",
    });
    const lost = comparison.lostBy(was);
    const oldShapes = new Set(lost.length > 0 ? was.assertions.map(({ node }) => shapeOf(node)) : []);
    const fresh = routine.assertions.filter(({ node }) => lost.length > 0 && !oldShapes.has(shapeOf(node)));
    const replaced = pair(lost, fresh, [({ subject }) => subject ? shapeOf(subject) : ""]);
    const rewritten = [...replaced].flatMap(([now, old]) => {
      if (isComparison(old) && !isComparison(now)) return [row(old.node, now.node)];
      return expectsOther(old, now) ? [row(old.node, now.node, "reescrita")] : [];
    });
    const isExplained = marked.has(routine) || isEmptied(comparison, routine, was);
    const missing = lost.length === 0 || isExplained || mayDelegate(routine, was) ? 0 : lost.length - fresh.length;
    const taken = new Set(replaced.values());
    const removed = lost.filter((each) => !taken.has(each)).slice(0, Math.max(missing, 0));
    const cases = changedCases(routine, was).map(([old, now]) => row(old, now, now ? "reescrita" : "quitada"));
    return [...rewritten, ...removed.map(({ node }) => row(node)), ...cases];
  });
}

function isComparison({ operator, expected }: Assertion): boolean {
  return expected !== undefined && expected.text !== "null" ||
    /snapshot|^(isnone|null|undefined|nil)$/.test(operator ?? "") ||
    (operator?.startsWith("=") ?? false);
}

function expectsOther(old: Assertion, now: Assertion): boolean {
  const valuesOf = ({ expected }: Assertion): string =>
    (expected ? under(expected) : []).filter(({ kind }) => kind === "literal" || kind === "string").map(({ text }) =>
      text
    ).join();
  return valuesOf(old) !== "" && valuesOf(now) !== "" && valuesOf(old) !== valuesOf(now);
}

/** The rows of its `parametrize` or `each` tables that are gone, each with the row that now has its input. */
function changedCases(routine: Routine, was: Routine): Array<[old: Outline, now?: Outline]> {
  const [old, now] = [was, routine].map(casesOf);
  if (old.length === 0 || now.length === 0) return [];
  const cells = (row: Outline): readonly Outline[] =>
    row.kind === "call" ? argumentsOf(row) : row.kind === "list" ? row.parts : [row];
  const whole = (row: Outline): string => cells(row).map((cell) => shapeOf(cell)).join();
  const input = (row: Outline): string => cells(row).slice(0, -1).map((cell) => shapeOf(cell)).join();
  const pairs = pair(old, now, [whole, input]);
  const kept = new Set(pairs.values());
  const dropped = old.filter((row) => !kept.has(row)).slice(0, Math.max(old.length - now.length, 0));
  return [
    ...[...pairs].filter(([a, b]) => whole(a) !== whole(b)).map(([row, earlier]): [Outline, Outline] => [earlier, row]),
    ...dropped.map((row): [Outline] => [row]),
  ];
}

function casesOf({ module, node, isTest }: Routine): Outline[] {
  return (isTest ? under(node.parts[0]) : []).flatMap((call) => {
    const method = /\.(parametrize|each|for)$/.exec(module.calleeOf(call))?.[1];
    const table = method && argumentsOf(call)[method === "parametrize" ? 1 : 0];
    const rows = table ? module.valueOf(table) : undefined;
    return rows?.kind === "list" ? rows.parts : [];
  });
}

export function rewrittenGoldens({ files }: Change): AssertionRow[] {
  return files.filter(({ path, isOfTests, language, before, after }) =>
    isOfTests && !language && before !== undefined && after !== undefined && GOLDEN_FILE.test(path)
  ).flatMap(({ path, hunks, kind, oldPath }) => {
    const hunk = hunks.find(({ removed }) => removed.length > 0);
    if (!hunk && (kind !== "binary" || path !== oldPath)) return [];
    const [old, now] = [hunk?.removed, hunk?.added].map((lines) => excerpt(lines?.join(" ⏎ ") ?? ""));
    return [{ archivo: path, linea: hunk?.newLine ?? 1, test: "*", cambio: "reescrita", antes: old, ahora: now }];
  });
}
