/** `gate metrics` and `gate complexity`. */
import { type InputOf, misuse } from "../../app/plugin/params.ts";
import type { Context, Outcome } from "../../app/plugin/plugin.ts";
import { absolute, shownPath } from "../../app/system/files.ts";
import { filesIn } from "../../app/system/tree.ts";
import { decide, type Witness } from "../../app/verdict/decide.ts";
import type { Decision } from "../../app/verdict/model.ts";
import type { Relations } from "../../catalogs/complexity/embedded.ts";
import { failIfAny } from "../../core/diagnostic.ts";
import { languageNamed, languageOfFile } from "../../profiles/mod.ts";
import { LANGUAGES } from "../../profiles/profile.ts";
import { metricsRow, type ReadCode, readCode, unreadRows } from "../../profiles/read.ts";
import { jsonText } from "../../report/json/stream.ts";
import type { Report, TextLine } from "../../report/model.ts";
import { readBaseline, writeBaseline } from "./baseline.ts";
import { messages } from "./messages.ts";
import { fileRow, findingsOf, METRICS, observeFunctions, SEVERITIES } from "./mod.ts";
import type { BANDS_INPUT } from "./input.ts";

const ADVICE_SHOWN = 20;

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
    ...unreadRows(code).map(({ ruta, linea, motivo, detalle }) => ({ ruta, linea, estado: motivo, detalle })),
  ];
  return { sensed: code.sensed, files: files.map((row) => ({ ...row, nombrado: shownNames.has(row.ruta) })) };
}

export async function listMetrics(input: Code & { json: boolean }): Promise<Report> {
  const { sensed, files } = await givenCode(input);
  failIfAny(files.flatMap(({ ruta, linea, estado, detalle, nombrado }) => {
    if (estado === "medido" || (!nombrado && ["sin_perfil", "enlace"].includes(estado))) return [];
    if (estado === "sin_perfil") return messages.noProfile(ruta);
    return messages.unread(linea > 0 ? `${ruta}:${linea}` : ruta, detalle);
  }));
  const rows = sensed.flatMap(({ file, functions }) => functions.map((each) => ({ ...metricsRow(each), file })));
  const exitCode = sensed.length > 0 ? 0 : 1;
  if (input.json) return { kind: "notice", exitCode, data: jsonText(rows, 1) };
  const table = rows.map((row) => {
    const cells = METRICS.map((metric) => String(row[metric]).padStart(metric.length));
    return [...cells, row.function, `${row.file}:${row.line}`].join("  ");
  });
  return { kind: "notice", exitCode, lines: [[...METRICS, "function"].join("  "), ...table] };
}

export async function gateComplexity(input: Bands, context: Context): Promise<Outcome> {
  const { failAt = SEVERITIES[0], newBaseline } = input;
  const { sensed, files } = await givenCode(input);
  const inherited = input.baseline === undefined || newBaseline !== undefined ? {} : readBaseline(input.baseline);
  const observation = observeFunctions(sensed, { archivo_a_medir: files, ...inherited });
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
  return {
    ...observation,
    failing: SEVERITIES.slice(0, SEVERITIES.indexOf(failAt) + 1),
    tell: (decision) => ({
      lines: [messages.measured(functions, measured, files.length - measured), ...adviceLines(decision)],
      json: { findings: findingsOf(decision) },
    }),
  };
}

function isAboveInfo({ notes }: Witness): boolean {
  return notes.severity !== "INFO";
}

function adviceLines(decision: Decision): TextLine[] {
  const advice = findingsOf({ ...decision, verdicts: [] }, isAboveInfo);
  const lines = advice.slice(0, ADVICE_SHOWN).map((
    { severity, file, line, function: name, metric, value },
  ): TextLine => ({
    tone: "warning",
    text: `  ${severity} ${file}:${line} ${name}: ${metric} ${value}`,
  }));
  return advice.length > ADVICE_SHOWN ? [...lines, messages.moreAdvice(advice.length - ADVICE_SHOWN)] : lines;
}
