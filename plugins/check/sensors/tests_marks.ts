/** The skips, and the things that keep a test from failing, that a change brought. */
import type { Relations } from "../../../catalogs/check/embedded.ts";
import { isHarmless } from "../../../profiles/tests/flow.ts";
import type { Module } from "../../../profiles/tests/module.ts";
import { argumentsOf, dotted, type Outline, shapeOf, under } from "../../../profiles/tests/outline.ts";
import type { Skip } from "../../../profiles/tests/skips.ts";
import type { Mark, Routine, Survey } from "../../../profiles/tests/survey.ts";
import { type Comparison, excerpt, pair, shapeWithoutNames } from "./tests_pairs.ts";

const CONDITIONS = { always: "siempre", never: "nunca", environment: "entorno", other: "otra" };
const EFFECTS = { skip: "saltea", expected: "puede_fallar", return: "sale" };

function placeOf(module: Module, node: Outline): { archivo: string; linea: number; codigo: string } {
  return { archivo: module.source.file, linea: module.lineAt(node.start), codigo: excerpt(module.written(node)) };
}

/** One row for each skip, however many tests it reaches. It names one that was there before, if there is one. */
export function addedSkips({ before, after, earlier }: Comparison): Array<Relations["diff_salteo"]> {
  const rows = new Map<Skip, Relations["diff_salteo"]>();
  const add = (module: Module, skip: Skip, test: string, existed: boolean): void => {
    if (rows.get(skip)?.ya_existia) return;
    const observed = { condicion: CONDITIONS[skip.dependence], efecto: EFFECTS[skip.effect], ya_existia: existed };
    rows.set(skip, { ...placeOf(module, skip.node), test, ...observed });
  };
  for (const routine of after.flatMap(({ routines }) => routines)) {
    const old = earlier.get(routine);
    if (!old && !routine.isTest) continue;
    for (const skip of skipsAdded(routine, old)) {
      const existed = old !== undefined && !isOfNewRow(routine.module, skip, old);
      if (existed || skip.effect !== "return") add(routine.module, skip, routine.fullName, existed);
    }
  }
  const shared = (side: readonly Survey[]): Skip[] => side.flatMap(({ sharedSkips }) => sharedSkips);
  const known = pair(shared(before), shared(after), [({ node }) => shapeOf(node), ({ dependence }) => dependence]);
  for (const { module, sharedSkips } of after) {
    for (const skip of sharedSkips) if (!known.has(skip)) add(module, skip, "*", true);
  }
  return [...rows.values()];
}

/** A skip whose reason or condition was reworded is the one that was there. */
function skipsAdded(routine: Routine, old?: Routine): Skip[] {
  if (!old) return routine.skips;
  const isOff = (skip: Skip): boolean =>
    skip.dependence === "always" && skip.effect !== "return" && !rowOf(old.module, skip);
  if (old.skips.some(isOff)) return [];
  const known = pair(old.skips, routine.skips, [
    ({ node, dependence }) => `${dependence} ${shapeOf(node)}`,
    ({ dependence }) => String(dependence === "always"),
  ]);
  return routine.skips.filter((skip) => !known.has(skip));
}

/** The `pytest.param` that it marks. */
function rowOf(module: Module, { node }: Skip): Outline | undefined {
  return module.ancestorsOf(node).find((each) => module.calleeOf(each) === "pytest.param");
}

function isOfNewRow(module: Module, skip: Skip, old: Routine): boolean {
  const row = rowOf(module, skip);
  return row !== undefined && !shapeOf(old.module.root).includes(argumentsOf(row).map((each) => shapeOf(each)).join());
}

export function voidedTests(comparison: Comparison): Array<Relations["diff_test_anulado"]> {
  const { before, after, earlier, pathOf, lostBy } = comparison;
  const [old, now] = [before, after].map((side) => side.flatMap(({ marks }) => marks));
  const ownerOf = ({ routine, name }: Mark): string =>
    (routine && (earlier.get(routine) ?? routine).fullName) ?? name ?? "";
  const known = pair(old, now, [
    (mark) => `${mark.kind} ${pathOf(mark.module)} ${ownerOf(mark)} ${shapeOf(mark.node)}`,
    (mark) => `${mark.kind} ${shapeOf(mark.node)}`,
    (mark) => `${mark.kind} ${shapeWithoutNames(mark.node)}`,
    (mark) => `${mark.kind} ${pathOf(mark.module)} ${ownerOf(mark)} ${mark.form}`,
  ]);
  const brought = now.filter((mark) => {
    const was = mark.routine && earlier.get(mark.routine);
    if (known.has(mark)) return false;
    if (!mark.isDoubtful || !was) return !mark.isDoubtful;
    const hasFewer = mark.routine!.assertions.length < was.assertions.length;
    return lostBy(was).some(({ node }) => hasFewer || shapeOf(node) === shapeOf(mark.node));
  });
  const marked = new Set(brought.map(({ routine }) => routine));
  // One early return leaves many assertions unreachable, and is one thing to look at.
  const firsts = [
    ...Map.groupBy(brought, (mark) => `${mark.module.source.file} ${ownerOf(mark) || mark.node.start} ${mark.kind}`),
  ]
    .map(([, [first]]) => first);
  return [
    ...firsts.map(({ module, node, kind, form, routine, name }) => (
      { ...placeOf(module, node), test: routine?.fullName ?? name ?? "*", clase: kind, forma: form }
    )),
    ...[...earlier].filter(([test, was]) => !marked.has(test) && isEmptied(comparison, test, was)).map((
      [test, was],
    ) => ({
      ...placeOf(test.module, test.node),
      codigo: excerpt(was.module.written(lostBy(was)[0].node)),
      test: test.fullName,
      clase: "vaciado",
      forma: "",
    })),
  ];
}

export function isEmptied({ lostBy }: Comparison, test: Routine, was: Routine): boolean {
  return test.isTest && test.assertions.length === 0 && lostBy(was).length > 0 && !mayDelegate(test, was);
}

/** It calls something that it did not call before, or has gained another way to fail. */
export function mayDelegate(routine: Routine, was: Routine): boolean {
  const waysToFail = ({ module, node }: Routine): string[] =>
    under(node).flatMap((each) => {
      if (each.kind === "throw" || each.text === "try_expression") return [each.kind];
      return each.kind === "call" && !isHarmless(module, each) ? [dotted(each).split(".").at(-1)!] : [];
    });
  const known = new Set(waysToFail(was));
  return routine.body.kind !== "block" || waysToFail(routine).some((way) => !known.has(way));
}
