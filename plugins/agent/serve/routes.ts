/** Each route: who may call it, what it does, and what the OpenAPI description says of it. */
import type { Provider } from "../../../app/providers/mod.ts";
import { checked } from "../../../app/settings/check.ts";
import { filled, mapping, oneOf } from "../../../app/settings/schemas.ts";
import { approve } from "../listings.ts";
import { messages } from "../messages.ts";
import type { LiveRun } from "../service/live_run.ts";
import { resultOf, type RunResult } from "../service/result.ts";
import { Busy, type RunService } from "../service/service.ts";
import { settingsOf } from "../settings.ts";
import { Shelf } from "../store/shelf.ts";
import type { Access } from "./access.ts";
import { download } from "./artifacts.ts";
import { countIn, type Exchange, HttpError, jsonReply, refusingWith } from "./http.ts";
import { refusals } from "./messages.ts";
import { modelReply } from "./model.ts";
import type { Operation } from "./openapi.ts";
import { runReply, skillReply } from "./replies.ts";
import { jsonBody, runRequestOf } from "./requests.ts";
import type { Runs } from "./runs.ts";
import { eventStream } from "./stream.ts";
import type { ServerReply } from "./wire.ts";

export interface Served {
  readonly service: RunService;
  readonly runs: Runs;
  readonly access: Access;
  /** Missing when no model was named. */
  readonly provider?: Provider;
  readonly providerName?: string;
}

export interface Route extends Operation {
  answer(exchange: Exchange, served: Served): Response | Promise<Response>;
}

const INDEXES = { palabras: "word", trozos: "fragment", pasos: "step" } as const;
const SEARCH = mapping({ en: oneOf(["palabras", "trozos", "pasos"]) });
const USUAL_RUNS = 50;

export const ROUTES: readonly Route[] = [{
  id: "health",
  method: "get",
  path: "/salud",
  summary: "Says that the process is alive, and nothing else.",
  caller: "anyone",
  replies: { 200: "Health" },
  answer: () => jsonReply({ estado: "vivo" }),
}, {
  id: "pursue",
  method: "post",
  path: "/objetivo",
  summary: "Makes a run, and waits for its report and verdict. A red run is a 200 too.",
  body: "Objective",
  replies: { 200: "Run", 409: "FailedRun", 429: "Error", 500: "FailedRun" },
  async answer(exchange, served) {
    const result = await (await startRun(exchange, served)).result;
    return result.report === "" ? failureReply(result) : jsonReply(runReply(result));
  },
}, {
  id: "startRun",
  method: "post",
  path: "/corridas",
  summary: "Starts a run, and answers at once.",
  body: "Objective",
  takesFilesInJson: true,
  replies: { 202: "Started", 409: "FailedRun", 429: "Error", 500: "FailedRun" },
  async answer(exchange, served) {
    const run = await startRun(exchange, served);
    const id = await run.started();
    if (id === undefined) return failureReply(await run.result);
    return jsonReply({ corrida: id, eventos: `/corridas/${id}/eventos` }, 202, { location: `/corridas/${id}` });
  },
}, {
  id: "listRuns",
  method: "get",
  path: "/corridas",
  summary: "The latest runs, or those that match a search.",
  query: ["q", "en", "limite"],
  replies: { 200: "Runs" },
  async answer({ req }, { runs }) {
    const { en } = refusingWith(400, () => checked(SEARCH, { data: { en: req.query("en") || "palabras" } }));
    const most = countIn("limite", req.query("limite")) ?? USUAL_RUNS;
    const query = (req.query("q") ?? "").replaceAll("\0", " ").trim();
    return jsonReply({ corridas: await runs.headings(query, INDEXES[en], most) });
  },
}, {
  id: "getRun",
  method: "get",
  path: "/corridas/{corrida}",
  summary: "A run, with its report and verdict once it has them.",
  replies: { 200: "Run" },
  async answer(exchange, { runs }) {
    const { id, objective, events, live } = await runs.find(exchange.req.param("corrida")!);
    const reply = runReply({ ...resultOf(objective, events, exchange.get("lang")), id });
    return jsonReply(live ? { ...reply, ok: false, estado: "running" } : reply);
  },
}, {
  id: "followRun",
  method: "get",
  path: "/corridas/{corrida}/eventos",
  summary: "A run's events, past and to come. It resumes after Last-Event-ID, and is a 204 when none is left.",
  query: ["desde"],
  replies: { 200: "events", 204: "nothing" },
  answer: async (exchange, { runs }) => eventStream(exchange, await runs.find(exchange.req.param("corrida")!)),
}, {
  id: "cancelRun",
  method: "post",
  path: "/corridas/{corrida}/cancelar",
  summary: "Stops a run, and answers once it has stopped.",
  replies: { 200: "Run", 409: "Error" },
  async answer({ req }, { runs }) {
    const { id, live } = await runs.find(req.param("corrida")!);
    if (!live) throw new HttpError(409, refusals.notRunning(id));
    live.cancel();
    return jsonReply(runReply(await live.result));
  },
}, {
  id: "getArtifact",
  method: "get",
  path: "/corridas/{corrida}/artefactos/{nombre}",
  summary: "A file that the run delivered, if it is still as it was.",
  replies: { 200: "file", 410: "Error" },
  async answer(exchange, { runs }) {
    const { objective, events } = await runs.find(exchange.req.param("corrida")!);
    return download(resultOf(objective, events, exchange.get("lang")), exchange.req.param("nombre")!);
  },
}, {
  id: "listSkills",
  method: "get",
  path: "/habilidades",
  summary: "The agent's skills and modules, with their code.",
  replies: { 200: "Skills" },
  answer(_, { service }) {
    const shelf = new Shelf(service.data);
    return jsonReply({ habilidades: shelf.all().map((item) => skillReply(shelf, item)) });
  },
}, {
  id: "approveSkill",
  method: "post",
  path: "/habilidades/{nombre}/aprobar",
  summary: "Approves the code that has this hash.",
  body: "Approval",
  replies: { 200: "Skill", 409: "Error" },
  async answer(exchange, { service }) {
    const { hash } = await jsonBody(exchange, mapping({ hash: filled }), '{"hash": "…"}');
    const name = exchange.req.param("nombre")!;
    const shelf = new Shelf(service.data);
    const item = shelf.all().find((each) => each.name === name);
    if (!item) throw new HttpError(404, messages.noSuchSkill(name).message);
    refusingWith(409, () => approve(shelf, item, hash));
    return jsonReply(skillReply(shelf, { ...item, approved: item.hash }));
  },
}, {
  id: "getServer",
  method: "get",
  path: "/estado",
  summary: "How the agent is set up, whether its model can be reached, and the run that is on.",
  replies: { 200: "Server" },
  async answer(_, { service, provider, providerName }) {
    const { preset, quotaMiB, archive } = settingsOf(service.options);
    const modelo = await modelReply(provider, providerName);
    const current = service.current?.id ?? null;
    const reply: ServerReply = { modelo, agente: preset, cuota_mib: quotaMiB, archiva: archive, en_curso: current };
    return jsonReply(reply);
  },
}, {
  id: "signIn",
  method: "post",
  path: "/sesion",
  summary: "Trades the token, or the key of the printed link, for a bearer credential that lasts 30 days.",
  caller: "signing in",
  replies: { 200: "Session" },
  answer: (_, { access }) => jsonReply({ sesion: access.newSession() }),
}];

async function startRun(exchange: Exchange, { service, runs }: Served): Promise<LiveRun> {
  // Before the body is parsed too, so that a refusal costs little.
  if (service.current) throw new Busy();
  return runs.start(await runRequestOf(exchange, settingsOf(service.options).quotaMiB));
}

function failureReply(result: RunResult): Response {
  const status = result.status === "interrupted" ? 409 : 500;
  return jsonReply({ error: result.detail || result.summary, ...runReply(result) }, status);
}
