/** Which test of the new code is which of the old, through moves and renames. */
import type { Assertion } from "../../../profiles/tests/assertions.ts";
import type { Module } from "../../../profiles/tests/module.ts";
import { type Outline, shapeOf } from "../../../profiles/tests/outline.ts";
import type { Routine, Survey } from "../../../profiles/tests/survey.ts";
import type { ChangedFile } from "../model.ts";

export interface Comparison {
  readonly before: readonly Survey[];
  readonly after: readonly Survey[];
  /** From each routine that was there already to what it was. */
  readonly earlier: ReadonlyMap<Routine, Routine>;
  /** Where a file of either side is now. */
  pathOf(module: Module): string;
  /** The working assertions of an old routine that no changed file has any more. */
  lostBy(old: Routine): Assertion[];
}

const LONGEST_EXCERPT = 160;

export function excerpt(text: string): string {
  return text.length > LONGEST_EXCERPT ? `${text.slice(0, LONGEST_EXCERPT).toWellFormed()}…` : text;
}

/** The same for two pieces of code of which one is the other with things renamed. */
export function shapeWithoutNames(node: Outline): string {
  return shapeOf(node, ({ kind }) => kind === "name");
}

/** The same for an assertion in any framework's spelling. */
export function claimOf({ node, subject, operator, expected, isNegated }: Assertion): string {
  if (!subject) return shapeOf(node);
  return [shapeOf(subject), isNegated === true, operator?.replace("===", "=="), expected && shapeOf(expected)].join(
    " ",
  );
}

/** Pairs each new thing with an old one, trying each key in turn on those left. An empty key matches nothing. */
export function pair<T>(old: readonly T[], now: readonly T[], keys: ReadonlyArray<(thing: T) => string>): Map<T, T> {
  const pairs = new Map<T, T>();
  for (const keyOf of keys) {
    const taken = new Set(pairs.values());
    const free = Map.groupBy(old.filter((thing) => !taken.has(thing)), keyOf);
    free.delete("");
    for (const thing of free.size > 0 ? now : []) {
      const match = pairs.has(thing) ? undefined : free.get(keyOf(thing))?.shift();
      if (match) pairs.set(thing, match);
    }
  }
  return pairs;
}

export function compare(
  before: readonly Survey[],
  after: readonly Survey[],
  files: readonly ChangedFile[],
): Comparison {
  const moved = new Map(files.map(({ oldPath, path }) => [oldPath, path]));
  const oldModules = new Set(before.map(({ module }) => module));
  const pathOf = (module: Module): string =>
    oldModules.has(module) ? moved.get(module.source.file)! : module.source.file;
  const [old, now] = [before, after].map((side) => side.flatMap(({ routines }) => routines));
  const place = ({ module, fullName }: Routine): string => `${pathOf(module)} ${fullName}`;
  const keys: Array<(routine: Routine) => string> = [
    (routine) => `${place(routine)} ${shapeOf(routine.body)}`,
    place,
    ({ body }) => shapeOf(body),
    ({ fullName }) => fullName,
    ({ module, name }) => `${pathOf(module)} ${name}`,
    ({ body }) => shapeWithoutNames(body),
    ({ assertions: [first] }) => first ? claimOf(first) : "",
  ];
  const earlier = new Map([true, false].flatMap((areTests) => {
    const [from, to] = [old, now].map((side) => side.filter(({ isTest }) => isTest === areTests));
    return [...pair(from, to, keys)];
  }));
  const [oldAssertions, newAssertions] = [old, now].map((side) => side.flatMap(({ assertions }) => assertions));
  const owners = new Map([...old, ...now].flatMap((routine) => routine.assertions.map((each) => [each, routine])));
  const numbers = new Map(old.map((routine, i) => [routine, i]));
  const ownerOf = (assertion: Assertion): number | undefined => {
    const owner = owners.get(assertion)!;
    return numbers.get(earlier.get(owner) ?? owner);
  };
  const kept = new Set(
    pair(oldAssertions, newAssertions, [
      (assertion) => `${ownerOf(assertion)} ${claimOf(assertion)}`,
      claimOf,
      (assertion) => `${ownerOf(assertion)} ${shapeWithoutNames(assertion.node)}`,
    ]).values(),
  );
  return { before, after, earlier, pathOf, lostBy: ({ assertions }) => assertions.filter((each) => !kept.has(each)) };
}
