/** The API's description, in OpenAPI 3.1. */
import { arrayOf, STRING } from "../../../app/plugin/schema.ts";
import type { Schema } from "../../../app/plugin/values.ts";
import { VERSION } from "../../../app/version.ts";

export interface Operation {
  readonly id: string;
  readonly method: "get" | "post";
  readonly path: string;
  readonly summary: string;
  /** Whoever has the token or a session, unless given. */
  readonly caller?: "anyone" | "signing in";
  readonly query?: readonly (keyof typeof QUERY)[];
  readonly body?: "Objective" | "Approval";
  /** Its JSON may be as large as a form. */
  readonly takesFilesInJson?: boolean;
  readonly replies: Readonly<Record<number, keyof typeof SCHEMAS | keyof typeof OTHER_CONTENT>>;
}

const INTEGER = { type: "integer" };
const BOOLEAN = { type: "boolean" };
const choice = (...words: string[]): Schema => ({ type: "string", enum: words });
const orNull = ({ type }: Schema): Schema => ({ type: [type, "null"] });
const noted = (schema: Schema, description: string): Schema => ({ ...schema, description });
const named = (name: string): Schema => ({ $ref: `#/components/schemas/${name}` });

function record(required: Record<string, Schema>, optional: Record<string, Schema> = {}): Schema {
  return { type: "object", required: Object.keys(required), properties: { ...required, ...optional } };
}

const STATUS = choice("green", "red", "error", "interrupted", "running", "unfinished");

const RUN = {
  corrida: noted(orNull(INTEGER), "Null if it could not start."),
  objetivo: STRING,
  informe: noted(STRING, "In Markdown, with its marks. Empty if the run got to none."),
  ok: noted(BOOLEAN, "The verdict is green."),
  estado: STATUS,
  veredicto: record({
    codigo: noted({ ...INTEGER, enum: [0, 1, 2] }, "0 green, 1 red, 2 no verdict."),
    resumen: noted(STRING, "The verdict in one line."),
    detalle: noted(STRING, "The ids of the measures that object, or what went wrong."),
    medidas: arrayOf(record({ id: STRING, ok: BOOLEAN, porque: noted(STRING, "Empty unless it objects.") })),
  }),
  cifras: arrayOf(named("Figure")),
  artefactos: arrayOf(record({ nombre: STRING, sha256: STRING, url: STRING })),
};

const SCHEMAS = {
  Error: record({ error: STRING }),
  Health: record({ estado: choice("vivo") }),
  Objective: record({ objetivo: STRING }, {
    adjuntos: arrayOf(noted(record({ nombre: STRING }, { texto: STRING, base64: STRING }), "With texto or base64.")),
  }),
  Started: record({ corrida: INTEGER, eventos: STRING }),
  Run: record(RUN),
  FailedRun: record({ error: STRING, ...RUN }),
  Figure: record({
    texto: STRING,
    linea: noted(INTEGER, "In informe, from 1."),
    columna: noted(INTEGER, "From 1, in UTF-16 units."),
    largo: INTEGER,
    estado: choice("backed", "given", "echoed", "unbacked"),
  }, {
    fuente: noted(
      record({ herramienta: STRING, accion: INTEGER, linea: INTEGER, texto: STRING }),
      "The line of output that shows it; for an unbacked figure, a near miss.",
    ),
  }),
  Runs: record({
    corridas: arrayOf(
      record({ corrida: INTEGER, objetivo: STRING, inicio: STRING, estado: STATUS }, { extracto: STRING }),
    ),
  }),
  Event: noted(
    record({ type: STRING, run: INTEGER, seq: INTEGER, depth: INTEGER, at: STRING }),
    "Its other keys depend on its type. Pass over a type that you do not know. The last is end.",
  ),
  Skills: record({ habilidades: arrayOf(named("Skill")) }),
  Skill: record({
    nombre: STRING,
    clase: choice("skill", "module"),
    descripcion: STRING,
    lenguaje: STRING,
    codigo: STRING,
    privilegios: arrayOf(STRING),
    hash: STRING,
    estado: choice("active", "waiting", "failed", "untested", "changed"),
    motivo: STRING,
  }),
  Approval: record({ hash: STRING }),
  Server: record({
    modelo: record({
      proveedor: STRING,
      nombre: orNull(STRING),
      url: orNull(STRING),
      estado: choice("ready", "unnamed", "unreachable", "not_installed"),
    }),
    agente: STRING,
    cuota_mib: { type: "number" },
    archiva: BOOLEAN,
    en_curso: orNull(INTEGER),
  }),
  Session: record({ sesion: STRING }),
};

const OTHER_CONTENT = {
  events: { "text/event-stream": { schema: noted(STRING, "Each data line is an Event, and its id is the seq.") } },
  file: { "application/octet-stream": {} },
  nothing: undefined,
};

const QUERY = {
  idioma: noted(choice("es", "en"), "Of errors, and of a new run's marks. The server's unless given."),
  q: noted(STRING, 'Words, "a phrase" or prefix*.'),
  en: noted(choice("palabras", "trozos", "pasos"), "Words of objectives and reports, pieces of those, or the steps."),
  limite: noted(INTEGER, "How many at most; 50 unless given."),
  desde: noted(INTEGER, "The seq of the last event that you have."),
};

const STATUSES: Readonly<Record<string, string>> = {
  200: "Done.",
  202: "Started.",
  204: "The run is over, and no event is left.",
  400: "The request cannot be read.",
  401: "The token is missing or wrong.",
  403: "The host or the origin is not this server's.",
  404: "There is no such thing.",
  409: "It was stopped, or is not in a state that allows this.",
  410: "It was removed or changed.",
  413: "The body is too large.",
  429: "A run is in progress. Nothing was queued.",
  500: "The run could not start, or its model failed.",
};

const FORM = record({ objetivo: STRING }, { adjuntos: arrayOf({ type: "string", format: "binary" }) });

export function openApi(operations: readonly Operation[]): object {
  const paths = [...Map.groupBy(operations, ({ path }) => path)].map(([path, onPath]) => [
    path,
    Object.fromEntries(onPath.map((operation) => [operation.method, described(operation)])),
  ]);
  return {
    openapi: "3.1.0",
    info: { title: "Oracle agent", version: VERSION },
    servers: [{ url: "/" }],
    security: [{ token: [] }],
    paths: Object.fromEntries(paths),
    components: { schemas: SCHEMAS, securitySchemes: { token: { type: "http", scheme: "bearer" } } },
  };
}

function described({ id, path, summary, caller, query = [], body, replies }: Operation): object {
  const inPath = Array.from(path.matchAll(/\{(\w+)\}/g), ([, name]) => (
    { name, in: "path", required: true, schema: name === "corrida" ? INTEGER : STRING }
  ));
  const inQuery = [...query, "idioma" as const].map((name) => ({ name, in: "query", schema: QUERY[name] }));
  const all = {
    403: "Error",
    ...caller !== "anyone" && { 401: "Error" },
    ...inPath.length > 0 && { 404: "Error" },
    ...(body || query.length > 0) && { 400: "Error" },
    ...body && { 413: "Error" },
    ...replies,
  };
  const responses = Object.entries(all).map(([status, name]) => [
    status,
    { description: STATUSES[status], content: contentOf(name) },
  ]);
  const asForm = body === "Objective" && { "multipart/form-data": { schema: FORM } };
  return {
    operationId: id,
    summary,
    security: caller === "anyone" ? [] : undefined,
    parameters: [...inPath, ...inQuery],
    requestBody: body && { required: true, content: { ...contentOf(body), ...asForm } },
    responses: Object.fromEntries(responses),
  };
}

function contentOf(name: string): object | undefined {
  if (name in OTHER_CONTENT) return OTHER_CONTENT[name as keyof typeof OTHER_CONTENT];
  return { "application/json": { schema: named(name) } };
}
