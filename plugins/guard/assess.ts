/** The present tree against its baseline and its task. It runs none of the task's commands, and writes nothing. */
import type { Project } from "../../app/project/project.ts";
import { mayBeTestFile } from "../../app/test_files.ts";
import type { Decision } from "../../app/verdict/model.ts";
import type { Relations, Rows } from "../../catalogs/guard/embedded.ts";
import { carriedOver, findingsOf, type Found, judgeFindings } from "./findings.ts";
import { detailOf, judgeGuard } from "./judge.ts";
import type { State } from "./machines.ts";
import { Memory, type Session } from "./memory.ts";
import { words } from "./messages.ts";
import type { Check, Guard, Hashes } from "./model.ts";
import { closedRow, criterionFacts, suiteFacts, taskRow } from "./sense/criteria.ts";
import { frozenFacts, sealRows } from "./sense/frozen.ts";
import { exceptionRows, ledgerFacts, wiringRow } from "./sense/records.ts";
import { approvedProject, ruleRows } from "./sense/rules.ts";
import { Sensors } from "./sense/sensors.ts";
import { conflictRows, type Edit, editsOf, workFacts } from "./sense/work.ts";
import { signalRows } from "./signals/readings.ts";
import { type Baseline, baselineAt, frozenHashes } from "./store/baseline.ts";
import { readLedger } from "./store/ledger.ts";
import { LEDGER_FILE } from "./store/places.ts";
import { changedPaths, diffHash, type Snapshot, snapshotOf, treeHash } from "./store/snapshot.ts";

export interface AssessOptions {
  /** Starts no process: no git, and no parser for complexity. */
  readonly isPassive?: boolean;
  /** The agent is ending its turn, so a task that it closed must still describe the tree. */
  readonly isStopping?: boolean;
  /** For a commit: what is staged, and which of those files differ from their copy in the tree. */
  readonly staged?: { readonly edits: readonly Edit[]; readonly unlike: readonly string[] };
}

export interface Assessment {
  readonly memory: Memory;
  readonly baseline?: Baseline;
  readonly tree: Snapshot;
  readonly changed: readonly string[];
  readonly diff: string;
  readonly facts: Rows;
  readonly checks: readonly Check[];
  readonly found: readonly Found[];
  /** Those that stand in the way. */
  readonly open: readonly Found[];
  readonly criteria: ReadonlyMap<string, State<"criterion">>;
  readonly report: Decision;
}

const MAY_HOLD_TESTS = /\.(py|rs|[cm]?[jt]sx?)$/;

async function baselineOf(
  root: string,
  memory: Memory,
  { isPassive, staged }: AssessOptions,
): Promise<Baseline | undefined> {
  if (memory.pin && (memory.session || !staged)) return baselineAt(root, memory.pin);
  return isPassive ? undefined : await (await import("./store/head_baseline.ts")).headBaseline(root);
}

/** What every sensor of the work is given. */
interface Scene {
  readonly memory: Memory;
  readonly baseline?: Baseline;
  readonly tree?: Snapshot;
  readonly changed: readonly string[];
  readonly frozen: Hashes;
  readonly project?: Project;
}

export async function assess(guard: Guard, options: AssessOptions = {}): Promise<Assessment> {
  const sensors = new Sensors(guard);
  const scene = await senseStanding(sensors, options);
  const { facts, checks } = sensors;
  const { memory, baseline, tree = new Map(), changed, frozen } = scene;
  const { session } = memory;
  using project = scene.project;
  const edits = await senseTask(sensors, scene);
  if (edits) await senseTests(sensors, options, scene);
  await senseCode(sensors, options, options.staged?.edits ?? edits, scene);
  if (options.staged) facts.guardia_preparado = stagedRows(options.staged.unlike, baseline, frozen, session);
  if (options.isStopping && memory.isJustClosed) facts.guardia_tarea = [closedRow(changed)];
  facts.guardia_chequeo = checks.map(checkRow);
  const judged = judgeGuard(facts, project);
  const found = findingsOf(judged, session?.id, baseline?.source === "HEAD");
  facts.guardia_excepcion = carriedOver(await exceptionRows(memory), found);
  const { report, open } = judgeFindings(found, facts.guardia_excepcion);
  const criteria = criterionStates(session, facts, found, open);
  return {
    memory,
    baseline,
    tree,
    changed,
    diff: diffHash(tree, changed),
    checks,
    found,
    open,
    report: { ...report, hints: [...judged.setAside, ...report.hints] },
    criteria,
    facts,
  };
}

/** What is checked with or without a task. */
async function senseStanding(sensors: Sensors, options: AssessOptions): Promise<Scene> {
  const { guard } = sensors;
  const { root } = guard;
  const ledger = readLedger(root);
  const memory = new Memory(ledger.entries);
  await sensors.sense("ledger", () => ledgerFacts(root, ledger));
  await sensors.sense("hooks", () => ({ guardia_ganchos: [wiringRow(root, memory)] }));
  const baseline = await sensors.attempt("baseline", () => baselineOf(root, memory, options));
  const tree = baseline && await sensors.attempt("tree", () => snapshotOf(root, baseline.tree));
  const changed = tree ? changedPaths(baseline.tree, tree) : [];
  const frozen = frozenHashes(baseline, memory.session);
  await sensors.sense("frozen", () => frozenFacts(root, frozen));
  await sensors.sense("contracts", async () => ({ guardia_sello: await sealRows(root, frozen, baseline?.accepted) }));
  if (!baseline) sensors.skip("rules", words.noBaseline);
  else await sensors.sense("rules", async () => ({ guardia_regla: await ruleRows(guard, baseline, changed) }));
  const project = baseline && await sensors.attempt("project", () => approvedProject(guard, baseline), "skipped");
  return { memory, baseline, tree, changed, frozen, project };
}

async function senseTask(sensors: Sensors, scene: Scene): Promise<Edit[] | undefined> {
  const { guard } = sensors;
  const { memory, baseline, tree, changed, frozen, project } = scene;
  const { session } = memory;
  if (!session || !baseline || !tree) {
    sensors.skip("criteria", session ? words.noBaseline : words.noCriteria);
    return undefined;
  }
  return await sensors.attempt("criteria", () => {
    const edits = editsOf(guard.root, baseline, tree, changed);
    Object.assign(sensors.facts, {
      ...criterionFacts(memory, session, treeHash(tree)),
      ...suiteFacts(memory, treeHash(tree), changed),
      ...workFacts(session.task, edits),
      guardia_tarea: [taskRow(guard, session, changed)],
      guardia_conflicto: conflictRows(session.task, frozen, project),
      guardia_senal: signalRows(memory, diffHash(tree, changed)),
    });
    return edits;
  });
}

async function senseTests(sensors: Sensors, { isPassive }: AssessOptions, scene: Scene): Promise<void> {
  const { baseline, tree, changed } = scene;
  sensors.facts.guardia_prueba = [];
  if (!changed.some((path) => mayBeTestFile(path) || MAY_HOLD_TESTS.test(path))) return;
  if (isPassive) return sensors.skip("tests", words.passive);
  await sensors.sense("tests", async () => {
    const [{ changeOf }, { testFacts }] = await Promise.all([import("./change.ts"), import("./sense/tests.ts")]);
    return await testFacts(await changeOf(sensors.guard.root, baseline!, tree!), tree!);
  });
}

async function senseCode(
  sensors: Sensors,
  { isPassive }: AssessOptions,
  edits: readonly Edit[] | undefined,
  { baseline, project }: Scene,
): Promise<void> {
  if (!edits || isPassive) return sensors.skip("complexity", edits ? words.passive : words.noCriteria);
  await sensors.sense("complexity", async () => {
    const { complexityOfEdits } = await import("./sense/complexity.ts");
    return await complexityOfEdits(sensors.guard.root, edits, baseline?.keys ?? {}, project);
  });
}

function checkRow({ check, status, detail }: Check): Relations["guardia_chequeo"] {
  const siguiente = { rules: "oracle guard restore", baseline: "oracle guard reset --reason TEXT" }[check];
  return { archivo: LEDGER_FILE, linea: 1, sujeto: check, estado: status, ...detailOf(detail), siguiente };
}

function stagedRows(
  unlike: readonly string[],
  baseline: Baseline | undefined,
  frozen: Hashes,
  session: Session | undefined,
): Relations["guardia_preparado"][] {
  const guarded = [frozen, ...Object.values(baseline?.rules ?? {})];
  return unlike.map((archivo) => ({
    archivo,
    linea: 1,
    vigilado: guarded.some((hashes) => Object.hasOwn(hashes, archivo)),
    con_tarea: session !== undefined,
  }));
}

function criterionStates(
  session: Session | undefined,
  facts: Rows,
  found: readonly Found[],
  open: readonly Found[],
): Assessment["criteria"] {
  return new Map(
    session?.task.criteria.map(({ id }): [string, State<"criterion">] => {
      const isAbout = ({ criterion }: Found): boolean => criterion === `${session.id}/${id}`;
      const against = open.filter(isAbout);
      const isUnjudged = !facts.guardia_criterio;
      if (isUnjudged || against.some(({ tags }) => tags.includes("unproven"))) return [id, "unknown"];
      return [id, against.length > 0 ? "violated" : found.some(isAbout) ? "not_applicable" : "proven"];
    }),
  );
}
