/** The present tree against its baseline and its task. It runs none of the task's commands, and writes nothing. */
import type { Project } from "../../app/project/project.ts";
import type { Facts, Row } from "../../app/verdict/facts.ts";
import type { JudgeReport } from "../../report/model.ts";
import { decide, findingsOf, type Found, judgeGuard } from "./findings.ts";
import type { State } from "./machines.ts";
import { Memory, type Session } from "./memory.ts";
import { words } from "./messages.ts";
import type { Check, Guard } from "./model.ts";
import { closedRow, criterionFacts, taskRow } from "./sense/criteria.ts";
import { frozenFacts, frozenHashes, sealRows } from "./sense/frozen.ts";
import { exceptionRows, ledgerFacts, wiringRow } from "./sense/records.ts";
import { approvedProject, ruleRows } from "./sense/rules.ts";
import { Sensors } from "./sense/sensors.ts";
import { conflictRows, type Edit, editsOf, workFacts } from "./sense/work.ts";
import { signalRows } from "./signals/readings.ts";
import { type Baseline, baselineAt, type Hashes } from "./store/baseline.ts";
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
  readonly facts: Facts;
  readonly checks: readonly Check[];
  readonly found: readonly Found[];
  /** Those that stand in the way. */
  readonly open: readonly Found[];
  readonly criteria: ReadonlyMap<string, State<"criterion">>;
  readonly report: JudgeReport;
}

export async function baselineOf(
  root: string,
  memory: Memory,
  { isPassive, staged }: AssessOptions = {},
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
  const sensors = new Sensors(guard), { facts, checks } = sensors, scene = await senseStanding(sensors, options);
  const { memory, baseline, tree = new Map(), changed, frozen, project } = scene, { session } = memory;
  try {
    const edits = await senseTask(sensors, scene);
    await senseCode(sensors, options, options.staged?.edits ?? edits, scene);
    if (options.staged) facts.guardia_preparado = stagedRows(options.staged.unlike, baseline, frozen, session);
    if (options.isStopping && memory.isJustClosed) facts.guardia_tarea = [closedRow(changed)];
    facts.guardia_chequeo = checks.map(checkRow);
    const setting = { runId: session?.id, project, isHead: baseline?.source === "HEAD" };
    const found = findingsOf(guard, judgeGuard(facts, project), setting);
    const exceptions = await exceptionRows(memory), { report, open } = decide(found, exceptions);
    const criteria = criterionStates(session, facts, found, open), diff = diffHash(tree, changed);
    const all = { ...facts, guardia_excepcion: exceptions };
    return { memory, baseline, tree, changed, diff, checks, found, open, report, criteria, facts: all };
  } finally {
    project?.close();
  }
}

/** What is checked with or without a task. */
async function senseStanding(sensors: Sensors, options: AssessOptions): Promise<Scene> {
  const { guard } = sensors, { root } = guard, ledger = readLedger(root), memory = new Memory(ledger.entries);
  await sensors.sense("ledger", () => ledgerFacts(guard, ledger));
  await sensors.sense("hooks", () => ({ guardia_ganchos: [wiringRow(root, memory)] }));
  const baseline = await sensors.attempt("baseline", () => baselineOf(root, memory, options));
  const tree = baseline && await sensors.attempt("tree", () => snapshotOf(root, baseline.tree));
  const changed = tree ? changedPaths(baseline.tree, tree) : [], frozen = frozenHashes(baseline, memory.session);
  await sensors.sense("frozen", () => frozenFacts(root, frozen));
  await sensors.sense("contracts", async () => ({ guardia_sello: await sealRows(root, frozen, baseline?.accepted) }));
  if (!baseline) sensors.skip("rules", words.noBaseline);
  else await sensors.sense("rules", async () => ({ guardia_regla: await ruleRows(guard, baseline, changed) }));
  const project = baseline && await sensors.attempt("project", () => approvedProject(guard, baseline), "skipped");
  return { memory, baseline, tree, changed, frozen, project };
}

async function senseTask(sensors: Sensors, scene: Scene): Promise<Edit[] | undefined> {
  const { guard } = sensors, { memory, baseline, tree, changed, frozen, project } = scene, { session } = memory;
  if (!session || !baseline || !tree) {
    return void sensors.skip("criteria", session ? words.noBaseline : words.noCriteria);
  }
  return await sensors.attempt("criteria", () => {
    const edits = editsOf(guard.root, baseline, tree, changed);
    Object.assign(sensors.facts, {
      ...criterionFacts(guard, memory, session, treeHash(tree)),
      ...workFacts(guard, session.task, tree, edits),
      guardia_tarea: [taskRow(guard, session, changed)],
      guardia_conflicto: conflictRows(guard, session.task, frozen, project),
      guardia_senal: signalRows(guard, memory, diffHash(tree, changed)),
    });
    return edits;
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

function checkRow({ check, status, detail }: Check): Row {
  const siguiente = { rules: "oracle guard restore", baseline: "oracle guard reset --reason TEXT" }[check];
  return { archivo: LEDGER_FILE, linea: 1, sujeto: check, estado: status, detalle: detail, siguiente };
}

function stagedRows(
  unlike: readonly string[],
  baseline: Baseline | undefined,
  frozen: Hashes,
  session: Session | undefined,
): Row[] {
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
  facts: Facts,
  found: readonly Found[],
  open: readonly Found[],
): Assessment["criteria"] {
  return new Map(
    session?.task.criteria.map(({ id }): [string, State<"criterion">] => {
      const isAbout = ({ criterion }: Found): boolean => criterion === `${session.id}/${id}`;
      const against = open.filter(isAbout), isUnjudged = !facts.guardia_criterio;
      if (isUnjudged || against.some(({ rule }) => rule === "guardia.criterios_corridos")) return [id, "unknown"];
      return [id, against.length > 0 ? "violated" : found.some(isAbout) ? "not_applicable" : "proven"];
    }),
  );
}
