/** `gate metrics` and `gate complexity`. */
import { type InputOf, misuse } from "../../app/plugin/params.ts";
import type { Context, Outcome } from "../../app/plugin/plugin.ts";
import { absolute, shownPath } from "../../app/system/files.ts";
import { filesIn } from "../../app/system/tree.ts";
import { decide, type Witness } from "../../app/verdict/decide.ts";
import type { Decision } from "../../app/verdict/model.ts";
import type { Relations } from "../../catalogs/complexity/embedded.ts";
import { failIfAny, say } from "../../core/diagnostic.ts";
import { severityName } from "../../core/names.ts";
import { languageNamed, languageOfFile } from "../../profiles/mod.ts";
import { LANGUAGES } from "../../profiles/profile.ts";
import {
  metricsRow,
  type ReadCode,
  readCode,
  type Unmeasured,
  unmeasuredParts,
  unreadRows,
} from "../../profiles/read.ts";
import { jsonText } from "../../report/json/stream.ts";
import { joined } from "../../report/messages.ts";
import type { Report, TextLine } from "../../report/model.ts";
import { readBaseline, writeBaseline } from "./baseline.ts";
import { messages } from "./messages.ts";
import { fileRow, findingsOf, METRICS, observeFunctions, SEVERITIES } from "./mod.ts";
import type { BANDS_INPUT } from "./input.ts";

const ADVICE_SHOWN = 20;
const ADVICE_IN_BRIEF = 5;
/** Code of other languages, and fragments or dialects of ours. */
const OTHER_CODE =
  /\.(vue|svelte|astro|inl|ipp|tpp|tcc|cppm|ixx|c\+\+|cuh?|ino|mm?|rake|phtml|pyx|scala|groovy|dart|lua|pl|exs?|erl|hs|clj|fs|vb|zig|r|jl)$|(?<=^|\/)Rakefile$/i;

type Bands = InputOf<typeof BANDS_INPUT>;
type Code = Pick<Bands, "paths" | "language">;
type GivenCode = Pick<ReadCode, "sensed"> & { files: Relations["archivo_a_medir"][] };

async function givenCode({ paths, language: written }: Code): Promise<GivenCode> {
  const language = written === undefined ? undefined : languageNamed(written);
  if (written !== undefined && !language) misuse(messages.unknownLanguage(written, LANGUAGES.join(", ")));
  const named = paths.map(absolute);
  const matters = (path: string): boolean => (language ?? languageOfFile(path)) !== undefined;
  const code = await readCode(filesIn(named, { matters }), { language, named });
  const shownNames = new Set(named.map(shownPath));
  const files = [
    ...code.sensed.filter(({ error }) => !error).map(fileRow),
    ...unreadRows(code).map(({ motivo, ...row }) => ({ ...row, estado: motivo })),
  ];
  return { sensed: code.sensed, files: files.map((row) => ({ ...row, nombrado: shownNames.has(row.ruta) })) };
}

export async function listMetrics(input: Code & { json: boolean }): Promise<Report> {
  const { sensed, files } = await givenCode(input);
  const faults = files.flatMap(({ ruta, linea, estado, detalle, detalle_en = detalle, nombrado }) => {
    if (estado === "medido" || (!nombrado && ["sin_perfil", "enlace"].includes(estado))) return [];
    if (estado === "sin_perfil") return messages.noProfile(ruta);
    return messages.unread(linea > 0 ? `${ruta}:${linea}` : ruta, say(detalle, detalle_en));
  });
  const rows = sensed.flatMap(({ file, functions }) => functions.map((each) => ({ ...metricsRow(each), file })));
  if (rows.length === 0) failIfAny(faults);
  const exitCode = faults.length > 0 ? 2 : sensed.length > 0 ? 0 : 1;
  if (input.json) return { kind: "notice", exitCode, faults, data: jsonText(rows, 1) };
  const table = rows.map((row) => {
    const cells = METRICS.map((metric) => String(row[metric]).padStart(metric.length));
    return [...cells, row.function, `${row.file}:${row.line}`].join("  ");
  });
  const lines = [[...METRICS, "function"].join("  "), ...table, ...unmeasuredLines(sensed.flatMap(unmeasuredParts))];
  return { kind: "notice", exitCode, faults, lines };
}

export async function gateComplexity(input: Bands, context: Context): Promise<Outcome> {
  const { failAt = SEVERITIES[0], newBaseline } = input;
  const { sensed, files } = await givenCode(input);
  const baseline = input.baseline === undefined || newBaseline !== undefined
    ? undefined
    : readBaseline(input.baseline, sensed);
  const observation = observeFunctions(baseline?.judged ?? sensed, { archivo_a_medir: files, ...baseline?.rows });
  if (newBaseline !== undefined && !input.facts) {
    const metrics = findingsOf(decide(observation, await context.projectIfAny()), isAboveInfo);
    const unread = sensed.filter(({ error }) => error).map(({ file }) => file);
    writeBaseline(newBaseline, metrics, unread);
    return {
      kind: "notice",
      exitCode: 0,
      lines: [messages.baselineWritten(newBaseline, metrics.length, unread.length)],
    };
  }
  const measured = files.filter(({ estado }) => estado === "medido").length;
  const functions = sensed.flatMap((file) => file.functions).length;
  const unmeasured = sensed.flatMap(unmeasuredParts);
  const partly = sensed.filter(({ error, functions }) => error && functions.length > 0).length;
  const count = messages.measured(functions, measured + partly, files.length - measured - partly);
  const unseen = [...unmeasuredLines(unmeasured), ...otherCodeLines(files)];
  const unknown = baseline?.unknown ?? 0;
  return {
    ...observation,
    hints: unknown > 0 ? [messages.olderBaseline(unknown)] : undefined,
    failing: SEVERITIES.slice(0, SEVERITIES.indexOf(failAt) + 1),
    tell: (decision) => ({
      lines: [count, ...adviceLines(decision, input.isVerbose ? Infinity : ADVICE_SHOWN), ...unseen],
      brief: { leading: [], trailing: [...adviceLines(decision, ADVICE_IN_BRIEF), count, ...unseen] },
      json: { findings: findingsOf(decision), not_looked_at: unmeasured.map((part) => ({ ...part })) },
    }),
  };
}

/** The count of files not measured takes in every README and picture, so it would hide these. */
function otherCodeLines(files: GivenCode["files"]): TextLine[] {
  const kinds = files.flatMap(({ ruta, estado }) => estado === "sin_perfil" ? OTHER_CODE.exec(ruta)?.[0] ?? [] : []);
  const counts = [...Map.groupBy(kinds.sort(), (kind) => kind)].map(([kind, all]) => `${kind} (${all.length})`);
  return counts.length > 0 ? [{ tone: "warning", text: messages.codeWithNoProfile(counts.join(", ")) }] : [];
}

function isAboveInfo({ notes }: Witness): boolean {
  return notes.severity !== "INFO";
}

function adviceLines(decision: Decision, most: number): TextLine[] {
  const advice = findingsOf({ ...decision, verdicts: [] }, isAboveInfo);
  const lines = advice.slice(0, most).map((
    { severity, file, line, function: name, metric, value },
  ): TextLine => ({
    tone: "warning",
    text: joined("  ", severityName(severity), ` ${file}:${line} ${name}: ${metric} ${value}`),
  }));
  return advice.length > most ? [...lines, messages.moreAdvice(advice.length - most)] : lines;
}

function unmeasuredLines(parts: readonly Unmeasured[]): TextLine[] {
  const lines = parts.slice(0, ADVICE_SHOWN).map(({ file, line, last_line, function: name }): TextLine => ({
    tone: "warning",
    text: messages.notLookedAt(`${file}:${line}${last_line > line ? `-${last_line}` : ""} ${name}`.trimEnd()),
  }));
  return parts.length > ADVICE_SHOWN ? [...lines, messages.moreUnmeasured(parts.length - ADVICE_SHOWN)] : lines;
}
