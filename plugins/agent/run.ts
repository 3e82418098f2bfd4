/** One run, from the objective to the verdict. */
import { join } from "node:path";
import { misuse } from "../../app/plugin/params.ts";
import type { Project } from "../../app/project/project.ts";
import { nowUtc } from "../../app/system/clock.ts";
import { leadsInside } from "../../app/system/containment.ts";
import { absolute } from "../../app/system/files.ts";
import type { Decision } from "../../app/verdict/model.ts";
import type { Rows } from "../../catalogs/agent/embedded.ts";
import { Breakdown, Fault } from "../../core/diagnostic.ts";
import type { Provider } from "../../app/providers/mod.ts";
import { worded } from "../../report/messages.ts";
import { recall } from "./lessons/recall.ts";
import { type EmbedderSource, embedderSource, type EmbeddingOptions } from "./lessons/source.ts";
import { Model } from "./loop/model.ts";
import { pursue } from "./loop/pursue.ts";
import { messages } from "./messages.ts";
import { Hooks } from "./operator/hooks.ts";
import { type Artifact, Ledger } from "./report/ledger.ts";
import { languageOf } from "./report/literals.ts";
import { markedReport } from "./report/marks.ts";
import { judge, objections, outcomesOf } from "./report/verdict.ts";
import { writeReport } from "./report/write.ts";
import { type Session, tell } from "./session.ts";
import { type AgentOptions, settingsOf } from "./settings.ts";
import { Archive } from "./store/archive.ts";
import { configFolders, dataFolder } from "./store/places.ts";
import { Shelf } from "./store/shelf.ts";
import { Workspace } from "./store/workspace.ts";
import { isPage, typedIn } from "./tools/authored.ts";
import { equip } from "./tools/equip.ts";
import { harvest, inventoryOf } from "./tools/harvest.ts";
import { faultText } from "./tools/perform.ts";

/** No model wrote a longer one in a reply. */
const LONGEST_PROGRAM = 1 << 18;

const STATUSES = ["green", "red", "error"] as const;

let unarchivedRuns = 0;

export interface FinishedRun {
  /** Its number in the archive, if it was archived. */
  readonly id?: number;
  /** With its marks. */
  readonly report: string;
  readonly verdict: Decision;
  readonly facts: Rows;
  readonly artifacts: readonly Artifact[];
  readonly usage: Readonly<Record<"steps" | "requests" | "input" | "output", number>>;
}

/** Rejects with a `Fault` when it cannot start or the model fails; by then the archive has what there was. */
export async function runObjective(
  objective: string,
  provider: Provider,
  options: AgentOptions & EmbeddingOptions,
  project?: Project,
): Promise<FinishedRun> {
  if (objective.trim() === "") misuse(messages.noObjective());
  const settings = settingsOf(options);
  const embeddings = settings.archive ? embedderSource(provider, options) : undefined;
  const config = configFolders(settings.configDir);
  const data = dataFolder(settings.dataDir);
  const uniqueName = `${nowUtc().replace(/[-:]/g, "")}-${crypto.randomUUID().slice(0, 4)}`;
  using workspace = new Workspace(settings, data);
  await using hooks = new Hooks(settings.signal);
  const prepared: Session = {
    settings,
    model: new Model(provider, settings),
    workspace,
    hooks,
    shelf: new Shelf(data),
    ledger: new Ledger(),
    tools: new Map(),
    deliveries: absolute(settings.deliverTo ?? join(data, "artifacts", uniqueName)),
    depth: 0,
    told: { run: 0, seq: 0 },
    lastStep: settings.maxSteps,
  };
  refuseExposed(prepared, config);
  await hooks.load(config);
  const problem = await equip(prepared, config);
  workspace.open();
  using archive = settings.archive ? await Archive.open(data) : undefined;
  archive?.begin(objective, provider.model);
  const session = { ...prepared, archive, told: { run: archive?.current ?? ++unarchivedRuns, seq: 0 } };
  session.model.onFallback = (text) => tell(session, { type: "warning", text });
  let finished: FinishedRun;
  try {
    const attachments = Object.keys(settings.attachments ?? {});
    tell(session, { type: "start", objective, preset: settings.preset, tools: [...session.tools.keys()], attachments });
    if (problem) tell(session, { type: "warning", text: worded(problem)[settings.lang] });
    finished = await conduct(session, objective, project, embeddings);
  } catch (thrown) {
    const error = thrown instanceof Breakdown ? new Fault(thrown.diagnostic) : thrown;
    const detail = error instanceof Fault ? faultText(error)[settings.lang] : String(error);
    if (settings.signal?.aborted) tell(session, { type: "end", status: "interrupted", detail: "" });
    else tell(session, { type: "end", status: "error", detail });
    throw error;
  }
  const status = STATUSES[finished.verdict.exitCode];
  tell(session, { type: "end", status, detail: objections(finished.verdict).join(", ") });
  return finished;
}

/** The agent must have no way to write its own hooks, verify command or record of skills. */
function refuseExposed({ workspace, deliveries, shelf }: Session, config: readonly string[]): void {
  const exposed = config.find((folder) => leadsInside(workspace.root, folder)) ??
    [...config, shelf.folder].find((folder) => leadsInside(deliveries, folder) && leadsInside(folder, deliveries));
  if (exposed) misuse(messages.exposed(exposed));
}

async function conduct(
  session: Session,
  objective: string,
  project?: Project,
  embeddings?: EmbedderSource,
): Promise<FinishedRun> {
  const { settings, ledger, model, archive } = session;
  const isHarvested = settings.harvest && settings.workspaceMode === "persistent";
  noteEarlierCode(session);
  const lessons = await recall(session, objective, embeddings);
  const background = [inventoryOf(isHarvested ? session.shelf.usable("module") : []), lessons.advice]
    .filter(Boolean).join("\n");
  const pursuit = await pursue(session, objective, background);
  const { ending, critique } = pursuit;
  const { draft, facts: aboutReport } = await writeReport(session, pursuit, project);
  const facts: Rows = {
    ...aboutReport,
    accion_de_agente: ledger.actions,
    adjunto_de_agente: session.workspace.attachmentRows(),
    corrida_de_agente: [{ final: ending, pasos: ledger.steps, salidas: ledger.outputs.length }],
    critica_de_agente: [{ dictamen: critique.verdict, motivo: critique.reason }],
  };
  const verdict = judge(facts, project);
  const { text: report, figures } = markedReport(draft, facts, verdict, settings.lang);
  tell(session, { type: "report", text: report, measures: outcomesOf(verdict), figures });
  lessons.settle(critique.lesson, STATUSES[verdict.exitCode]);
  if (isHarvested) await harvest(session);
  const usage = { steps: ledger.steps, ...model.usage };
  return { id: archive?.current, report, verdict, facts, artifacts: ledger.artifacts, usage };
}

/** The programs and pages that earlier runs left are a model's words too. */
function noteEarlierCode({ workspace, ledger, settings }: Session): void {
  for (const { path, size } of workspace.files()) {
    const isCode = languageOf(path) !== undefined || isPage(path);
    if (!isCode || size > LONGEST_PROGRAM || Object.hasOwn(settings.attachments ?? {}, path)) continue;
    ledger.wrote(typedIn(path, new TextDecoder().decode(workspace.read(path))));
  }
}
