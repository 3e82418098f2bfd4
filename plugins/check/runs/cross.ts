/** Runs one suite on the change, and the base's tests on the new code, and settles whose fault each failure is. */
import { commandToRun } from "../../../app/test_runs/mod.ts";
import { hasFailed, type TestResult, type TestRun } from "../../../app/test_runs/model.ts";
import type { Relations, Rows } from "../../../catalogs/check/embedded.ts";
import { changesWhatIsInstalled } from "./dependencies.ts";
import { missedName } from "./gone.ts";
import { fateOf, hidesOtherTests } from "./fate.ts";
import { causeOf } from "./old_failure.ts";
import { passingOnRerun, passingWithin, type RunAgain } from "./reruns.ts";
import { isOfSuite } from "./sources.ts";
import type { VersionName } from "./versions.ts";
import type { SuitePair } from "./pairs.ts";
import type { Workshop } from "./workshop.ts";

const LONGEST_MESSAGE = 300;

export interface Crossed {
  readonly pair: SuitePair;
  readonly now: TestRun;
  /** The base's tests on the new code. It is `now` itself when they are the same. */
  readonly oldTests: TestRun;
  readonly rows: Rows;
}

export function passing({ tests }: TestRun): TestResult[] {
  return tests.filter(({ outcome }) => outcome === "passed");
}

export function secondsFor(plain: TestRun): number {
  return 120 + 10 * plain.seconds;
}

export function shortened(message: string): string {
  const text = message.replace(/\s+/g, " ").trim();
  return text.length > LONGEST_MESSAGE ? `${text.slice(0, LONGEST_MESSAGE).toWellFormed()}…` : text;
}

async function runBoth(
  shop: Workshop,
  pair: SuitePair,
  differs: boolean,
  jobs: number,
): Promise<Pick<Crossed, "now" | "oldTests">> {
  const first = shop.run("now", pair);
  // Tests that fight over a port are told from real failures by the reruns, which go one at a time.
  const second = differs
    ? jobs > 1 ? shop.run("old-tests", pair) : first.then(() => shop.run("old-tests", pair))
    : first;
  await Promise.allSettled([first, second]);
  const finished = async (version: VersionName, run: TestRun): Promise<TestRun> =>
    differs && jobs > 1 && run.ending === "cut_short" ? await shop.run(version, pair) : run;
  const now = await finished("now", await first);
  const oldTests = differs ? await finished("old-tests", await second) : now;
  return { now, oldTests };
}

export async function cross(shop: Workshop, pair: SuitePair, jobs: number): Promise<Crossed> {
  const { changesTests, changesCode } = shop.versions;
  const differs = !pair.isNew && (changesTests || JSON.stringify(pair.now) !== JSON.stringify(pair.before));
  const { now, oldTests } = await runBoth(shop, pair, differs, jobs);

  const isWhole = (run: TestRun): boolean => run.ending === "reported" && passing(run).length > 0;
  const failing = now.tests.filter(hasFailed);
  const stopped = oldTests.tests.filter(({ outcome }) => outcome !== "passed");
  const needsAll = failing.length > 0 || stopped.some(hasFailed) || !isWhole(now) || !isWhole(oldTests);
  const base = differs && !changesCode
    ? oldTests
    : needsAll || stopped.length > 0
    ? await shop.run("base", pair, { only: needsAll ? undefined : stopped, seconds: secondsFor(now) })
    : undefined;
  const before = outcomesIn(base, now);

  const failsNow = new Set(failing.map(({ id }) => id));
  const hidden = stopped.filter((test) => !failsNow.has(test.id) && before(test) === "passed");
  const hasOldDependencies = !shop.change.files.some(changesWhatIsInstalled);
  const unsettled = [
    ...stopped.filter((test) =>
      hasFailed(test) && !failsNow.has(test.id) && ["absent", "skipped"].includes(before(test))
    ),
    ...hidden.filter((test) => hidesOtherTests(test, shop)),
    ...hasOldDependencies ? [] : failing.filter((test) => before(test) === "failed"),
  ];
  const rows: Rows = {
    diff_suite: [suiteRow(shop, pair, now, oldTests, base)],
    diff_sin_juicio: unsettled.map((test) => ({
      archivo: test.file,
      linea: test.line ?? 1,
      test: test.name,
      mensaje: shortened(test.message),
      antes: before(test),
      reproduce: shop.replay("old-tests", test.id),
    })),
    diff_fallo: await failureRows(shop, pair, now, failing, before),
    diff_test_roto: await brokenRows(shop, pair, now, hidden),
    diff_fallo_acallado: await silencedRows(shop, pair, now, silencedFailures(base, oldTests, now)),
  };
  return { pair, now, oldTests, rows };
}

/** What became of a test on the base. A file that does not load stands for its tests, and they for it. */
function outcomesIn(base: TestRun | undefined, now: TestRun): (test: TestResult) => string {
  const tests = base?.tests ?? [];
  const byId = new Map(tests.map((test) => [test.id, test]));
  const byFile = Map.groupBy(tests, ({ file }) => file);
  const idsNow = new Set(now.tests.map(({ id }) => id));
  const vanished = new Set(
    tests.filter((test) => hasFailed(test) && !idsNow.has(test.id)).map(({ message }) => message),
  );
  return (test) => {
    const same = byId.get(test.id);
    if (same) return hasFailed(same) ? "failed" : same.outcome;
    const neighbours = byFile.get(test.file) ?? [];
    if (test.name === "" && neighbours.some(({ outcome }) => outcome === "passed")) return "passed";
    // A failing test that was only renamed or moved.
    return test.message !== "" && vanished.has(test.message) ? "failed" : "absent";
  };
}

function suiteRow(
  shop: Workshop,
  pair: SuitePair,
  now: TestRun,
  oldTests: TestRun,
  base?: TestRun,
): Relations["diff_suite"] {
  const { folder } = pair.now;
  const troubled = now.ending === "reported" && oldTests.ending !== "reported" ? oldTests : now;
  const cause = troubled.tests.find(hasFailed)?.message || troubled.output.trim().split("\n").slice(-6).join("\n");
  return {
    archivo: folder || ".",
    comando: commandToRun(pair.now, []),
    fin: now.ending,
    fin_con_los_tests_de_antes: oldTests.ending,
    pasaron: passing(now).length,
    fallaron: now.tests.filter(hasFailed).length,
    fin_antes: base?.ending ?? "not_run",
    pasaron_antes: base ? passing(base).length : 0,
    archivos_del_cambio: [...shop.sources, ...shop.tests].filter((file) => isOfSuite(file.path, pair.now)).length,
    detalle: troubled.ending === "reported" && passing(troubled).length > 0 ? "" : shortened(cause),
    reproduce: shop.replay(troubled === now ? "now" : "old-tests"),
  };
}

async function failureRows(
  shop: Workshop,
  pair: SuitePair,
  now: TestRun,
  failing: readonly TestResult[],
  before: (test: TestResult) => string,
): Promise<Relations["diff_fallo"][]> {
  const passedOnce = await passingOnRerun(
    rerunOf(shop, "now", pair, now),
    failing.filter((test) => before(test) !== "failed"),
  );
  return failing.map((test) => ({
    archivo: test.file,
    linea: test.line ?? 1,
    test: test.name,
    mensaje: shortened(test.message),
    antes: before(test),
    paso_al_repetir: passedOnce.has(test.id),
    reproduce: commandToRun(pair.now, [test]),
  }));
}

async function brokenRows(
  shop: Workshop,
  pair: SuitePair,
  now: TestRun,
  hidden: readonly TestResult[],
): Promise<Relations["diff_test_roto"][]> {
  const missed = (test: TestResult): string => missedName(test.message, shop.gone.names);
  const passedOnce = await passingOnRerun(
    rerunOf(shop, "old-tests", pair, now),
    hidden.filter((test) => missed(test) === ""),
  );
  return hidden.map((test) => ({
    ...fateOf(test, now, shop).fate,
    test: test.name,
    mensaje: shortened(hasFailed(test) ? test.message : `${test.outcome}: ${test.message}`),
    nombre_quitado: missed(test),
    paso_al_repetir: passedOnce.has(test.id),
    reproduce: shop.replay("old-tests", test.id),
  }));
}

interface OldFailure {
  readonly onBase: TestResult;
  readonly onNewCode: TestResult;
}

/** The base's tests that fail on both sides' code, and are no longer seen to, under their name or a new one. */
function silencedFailures(base: TestRun | undefined, oldTests: TestRun, now: TestRun): OldFailure[] {
  if (now.ending !== "reported") return [];
  const [failed, fails] = [base?.tests ?? [], now.tests].map((tests) =>
    new Map(tests.filter(hasFailed).map((test) => [test.id, test]))
  );
  const oldIds = new Set(oldTests.tests.map(({ id }) => id));
  const renamed = Map.groupBy([...fails.values()].filter(({ id }) => !oldIds.has(id)), ({ message }) => message);
  return oldTests.tests.filter((test) => hasFailed(test) && failed.has(test.id))
    .filter(({ id, file, message }) => !fails.has(id) && !fails.has(`${file}::`) && !renamed.get(message)?.pop())
    .map((onNewCode) => ({ onBase: failed.get(onNewCode.id)!, onNewCode }));
}

async function silencedRows(
  shop: Workshop,
  pair: SuitePair,
  now: TestRun,
  failures: readonly OldFailure[],
): Promise<Relations["diff_fallo_acallado"][]> {
  const seen = failures.map(({ onBase, onNewCode: test }) => {
    const { fate, ...treatment } = fateOf(test, now, shop);
    const nombre_quitado = missedName(test.message, shop.gone.names);
    return { test, row: { ...fate, causa: causeOf(onBase, test, treatment), nombre_quitado } };
  });
  const doubtful = seen.filter(({ row }) => row.causa !== "setup" && row.nombre_quitado === "").map(({ test }) => test);
  // Alone is enough: to mend what another test leaves behind is no silencing.
  const passed = await passingWithin(rerunOf(shop, "old-tests", pair, now), doubtful);
  return seen.map(({ test, row }) => ({
    ...row,
    test: test.name,
    mensaje: shortened(test.message),
    paso_al_repetir: passed.includes(test),
    reproduce: shop.replay("old-tests", test.id),
  }));
}

function rerunOf(shop: Workshop, version: VersionName, pair: SuitePair, plain: TestRun): RunAgain {
  return (only) => shop.run(version, pair, { only, seconds: secondsFor(plain) });
}
