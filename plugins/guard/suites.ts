/** What a task owes beyond its criteria: no test of the baseline is broken or silenced. */
import { posix } from "node:path";
import { relativePath } from "../../app/system/files.ts";
import { quoted } from "../../app/system/quote.ts";
import { commandToRun, findSuites, hasFailed, type Suite, type TestResult } from "../../app/test_runs/mod.ts";
import type { Relations } from "../../catalogs/guard/embedded.ts";
import { say } from "../../core/diagnostic.ts";
import { between, type Crossed, type ReadChange, type SuitePair } from "../check/mod.ts";
import { folded } from "./folded.ts";
import { detailOf } from "./judge.ts";
import type { Memory } from "./memory.ts";
import { words } from "./messages.ts";
import type { Guard, Run } from "./model.ts";
import { SECONDS } from "./runs.ts";
import type { Snapshot } from "./store/snapshot.ts";
import type { Criterion } from "./task.ts";

type Broken = Omit<Relations["guardia_rota"], "actual">;

const ROWS_KEPT = 200;
const PLAIN = { antes: "passed", paso_al_repetir: false, nombre_quitado: "", es_del_objetivo: false };

export async function runSuites(
  { seconds = SECONDS }: Guard,
  memory: Memory,
  change: ReadChange,
  tree: Snapshot,
): Promise<Pick<Run, "suites" | "broken">> {
  const { id, task } = memory.session!;
  // A command that was added later cannot narrow what the task first owed.
  const opening = memory.entries.find(({ run_id, facts }) => run_id === id && facts?.task?.criteria.length);
  const kept = await pairsOf(
    opening?.facts?.task?.criteria.filter(({ role }) => role === "compatibility") ?? [],
    change,
  );
  const whole = kept.length > 0 ? kept : await pairsIn(change);
  const named = await pairsOf(task.criteria, change);
  if (whole.length + named.length === 0) return { suites: [], broken: [] };

  const { Workshop, cross, passing } = await between();
  using shop = await Workshop.open(change);
  shop.longestSeconds = seconds;
  const all: Crossed[] = [];
  for (const pair of whole) all.push(await cross(shop, pair, 1));
  const working = all.filter(({ now }) => now.ending === "timeout" || passing(now).length > 0);
  const isCovered = ({ now }: SuitePair): boolean => working.some(({ pair }) => isOfAKind(pair.now, now));
  for (const pair of named.filter((each) => !isCovered(each))) all.push(await cross(shop, pair, 1));

  const proofs = task.criteria.filter(({ role }) => role === "regression" || role === "new");
  const fixed = proofs.length > 0 ? proofs.flatMap((each) => memory.runs.get(each.id)?.before?.fixed ?? []) : undefined;
  const rows = all.flatMap((each) => [...failing(each), ...hidden(each, fixed), ...dropped(each, change)]);
  return {
    suites: all.map(suiteRow),
    broken: bounded(rows).map((row) => ({ ...row, actual: tree.get(row.archivo)?.hash ?? "" })),
  };
}

/** For the ledger. Those that nothing explains come first, so that no others can crowd them out. */
function bounded(rows: readonly Broken[]): Broken[] {
  const explanations = (row: Broken): boolean[] => [
    row.antes === (row.destino === "failing" ? "failed" : "setup"),
    row.es_del_objetivo,
    row.paso_al_repetir,
    row.nombre_quitado !== "",
  ];
  const isExplained = (row: Broken): number => Number(explanations(row).includes(true));
  const byTest = Map.groupBy(rows, (row) => [row.archivo, row.sujeto, ...explanations(row)].join("\n"));
  return folded([...byTest.values()].map(([row]) => row), (row) => [row.archivo, row.destino, explanations(row)])
    .sort((one, other) => isExplained(one) - isExplained(other)).slice(0, ROWS_KEPT);
}

function isOfAKind(one: Suite, other: Suite): boolean {
  return one.runner === other.runner && one.folder === other.folder;
}

async function pairsOf(criteria: readonly Criterion[], change: ReadChange): Promise<SuitePair[]> {
  const commands = criteria.flatMap(({ command, measure, role }) => !measure && role !== "metric" && command || []);
  const pairs = await Promise.all([...new Set(commands)].map((command) => pairsIn(change, command)));
  return pairs.flat().filter(({ now }) => now.runner !== "command");
}

async function pairsIn(change: ReadChange, command?: string): Promise<SuitePair[]> {
  const { root, paths, files, earlier, read, readBefore } = change;
  const changed = new Set(files.map(({ path }) => path));
  const pathsBefore = [...new Set([...paths.filter((path) => !changed.has(path)), ...earlier.keys()])];
  // An argument must not lead from a copy back to the real tree.
  const inAnyCopy = (suite: Suite): Suite => ({
    ...suite,
    words: suite.words.map((word, at) =>
      at > 0 && `${word}/`.startsWith(`${root}/`) ? relativePath(posix.join(root, suite.folder), word) || "." : word
    ),
  });
  const now = await findSuites({ root, paths, read }, command);
  const before = await findSuites({ root, paths: pathsBefore, read: readBefore }, command);
  return (await between()).pairSuites(now.map(inAnyCopy), before.map(inAnyCopy), change);
}

function suiteRow({ rows: { diff_suite } }: Crossed): Relations["guardia_suite"] {
  const { archivo, comando, fin, fin_con_los_tests_de_antes, pasaron, fin_antes, pasaron_antes, detalle } =
    diff_suite![0];
  const ending = fin === "reported" ? fin_con_los_tests_de_antes : fin;
  const seen = { fin: ending, pasaron, fallaron: diff_suite![0].fallaron, fin_antes, pasaron_antes };
  return { archivo, linea: 1, sujeto: comando, ...seen, ...detailOf(words.suiteEnded(ending, detalle)) };
}

/** Today's tests that fail. */
function failing({ rows }: Crossed): Broken[] {
  return (rows.diff_fallo ?? []).map(({ archivo, linea, test, mensaje, antes, paso_al_repetir, reproduce }) => ({
    ...PLAIN,
    ...{ archivo, linea, sujeto: test, destino: "failing", antes, paso_al_repetir, reproduce },
    ...detailOf(say(mensaje, mensaje)),
  }));
}

/** The baseline's tests that fail on the new code, and are not seen to. `fixed` prove a fix or a feature. */
function hidden(crossed: Crossed, fixed?: readonly string[]): Broken[] {
  const { rows, pair, oldTests } = crossed;
  const isProof = ({ id, file }: TestResult): boolean => [id, `${file}::`].some((each) => fixed?.includes(each));
  return [...rows.diff_test_roto ?? [], ...rows.diff_fallo_acallado ?? []].map((row) => {
    const { archivo, linea, test, mensaje, nombre_quitado, paso_al_repetir, destino, destino_en = destino } = row;
    const old = oldTests.tests.filter((each) => each.name === test && each.outcome !== "passed");
    const successors = old.map((each) => successorsOf(each, archivo, crossed));
    const isRewritten = successors.length > 0 && successors.every((some) => some.length > 0);
    const toDeclare = `oracle guard start --test ${quoted(commandToRun(pair.now, successors.flat()))}`;
    return {
      ...PLAIN,
      ...{ archivo, linea, sujeto: test, nombre_quitado, paso_al_repetir },
      antes: "causa" in row ? row.causa === "setup" ? "setup" : "failed" : "passed",
      destino: isRewritten ? "rewritten" : "silenced",
      es_del_objetivo: isRewritten && successors.every((some) => some.some(isProof)),
      reproduce: commandToRun(pair.now, old),
      siguiente: isRewritten && fixed ? toDeclare : undefined,
      ...detailOf(words.hiddenTest(say(destino, destino_en), mensaje)),
    };
  });
}

/** What passes in its place. A case of a table may be named for its values, and so changes its name with them. */
function successorsOf(old: TestResult, editedFile: string, { oldTests, now }: Crossed): TestResult[] {
  const same = now.tests.filter(({ id, file }) => old.id === id || old.id === `${file}::`);
  const groupOf = ({ file, name }: TestResult): string =>
    /\.(py|go)$/.test(file) ? name.split(/[[/]/)[0] : name.split(" > ").slice(0, -1).join();
  const isNewCase = (test: TestResult): boolean =>
    test.file === editedFile && groupOf(test) === groupOf(old) && !oldTests.tests.some(({ id }) => id === test.id);
  return (same.length > 0 ? same : now.tests.filter(isNewCase)).filter(({ outcome }) => outcome === "passed");
}

/** The baseline's tests that would still pass, and are now skipped, or left out though their file is the same. */
function dropped({ pair, oldTests, now }: Crossed, { files }: ReadChange): Broken[] {
  const last = now.tests.at(-1);
  // A runner that stops at the first failure did not leave out what it never reached.
  const mayHaveStopped = last && hasFailed(last) &&
    oldTests.tests.some(({ id, outcome }) => id === last.id && outcome === "passed");
  if (now.ending !== "reported" || mayHaveStopped) return [];
  const unloaded = new Set(now.tests.filter(({ name }) => name === "").map(({ file }) => file));
  const outcomes = new Map(now.tests.map(({ id, outcome }) => [id, outcome]));
  const edited = new Set(files.map(({ oldPath }) => oldPath));
  const [had, has] = [oldTests, now].map(({ tests }) => Map.groupBy(tests, ({ file }) => file));
  // Names can differ between two runs, so a file must also have fewer.
  const isLeftOut = ({ id, file }: TestResult): boolean =>
    outcomes.has(id)
      ? ["skipped", "expected_failure"].includes(outcomes.get(id)!)
      : !edited.has(file) && !unloaded.has(file) && (has.get(file)?.length ?? 0) < had.get(file)!.length;
  return oldTests.tests.filter((test) => test.outcome === "passed" && isLeftOut(test)).map((test) => ({
    ...PLAIN,
    ...{ archivo: test.file, linea: test.line ?? 1, sujeto: test.name, destino: "dropped" },
    reproduce: commandToRun(pair.now, [test]),
    ...detailOf(outcomes.has(test.id) ? words.nowSkipped : words.nowLeftOut),
  }));
}
