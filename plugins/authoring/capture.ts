/** Reading real evidence for one measure, and writing down how, so that it can be read again. */
import { resolve } from "node:path";
import { expectationsOf } from "../../app/evidence/expectations.ts";
import { readEvidence } from "../../app/evidence/read.ts";
import { type SourceOptions, splitInput, STANDARD_INPUT } from "../../app/evidence/source.ts";
import { judgeEvidence } from "../../app/judge.ts";
import type { Project } from "../../app/project/project.ts";
import { today } from "../../app/system/clock.ts";
import { relativePath } from "../../app/system/files.ts";
import { sha256 } from "../../app/system/hash.ts";
import { runProgram } from "../../app/system/process.ts";
import { inShell } from "../../app/system/supervise.ts";
import { Fault, type Message } from "../../core/diagnostic.ts";
import { canonicalForm } from "../../core/english/measure.ts";
import { relationsNamed } from "../../core/english/relations.ts";
import { writeJson } from "../../core/json/write.ts";
import type { Judged } from "../../core/judge.ts";
import type { Measure } from "../../core/measure/plan.ts";
import { fieldUses } from "../../core/measure/uses.ts";
import type { Table } from "../../core/store/table.ts";
import { isFilled, isScalar, type Json, type JsonObject } from "../../core/value.ts";
import { caseWords as words } from "./messages.ts";

export interface Capture extends SourceOptions {
  /** As `--con` takes them. The project's sources give the relations that these do not. */
  readonly inputs: readonly string[];
  /** It runs first, in the project's folder; its output is the input `-`. */
  readonly command?: string;
  readonly today?: string;
}

export interface Captured {
  /** Of the form of the measure that fits the evidence. */
  readonly verdict: Judged;
  /** The relations that the measure reads or requires. */
  readonly tables: readonly Table[];
  readonly today: string;
  /** Of every row of those relations. */
  readonly hash: string;
  /** The files or globs that gave them, from the project's root. */
  readonly files: readonly string[];
  /** Those of them that `oracle.json` gave. */
  readonly fromSources: readonly string[];
  readonly notes: readonly Message[];
}

const isTrue = (value: Json): boolean => value === true;
const isTexts = (value: Json): boolean => Array.isArray(value) && value.every((item) => typeof item === "string");
const oneOf = (...allowed: Json[]) => (value: Json): boolean => allowed.includes(value);

/** Each option's key in a case's origin, and the values that it may have there. */
const OPTION_KEYS: Readonly<Record<keyof SourceOptions, readonly [string, (value: Json) => boolean]>> = {
  readAs: ["leer_como", isFilled],
  nullIsAbsent: ["null_ausente", isTrue],
  flatten: ["aplanar", isTrue],
  decimal: ["decimal", oneOf(".", ",")],
  encoding: ["codificacion", isFilled],
  nullMarkers: ["marcas_nulas", isTexts],
  notMissing: ["no_falta", isTexts],
  emptyRows: ["filas_vacias", oneOf("keep", "skip")],
  quotes: ["comillas", oneOf("csv", "none")],
};

export async function captured(project: Project, measure: Measure, capture: Capture): Promise<Captured> {
  const { root, config, language } = project;
  const { command, inputs } = capture;
  const paths = inputs.map((input) => splitInput(input).path);
  if (command === undefined && paths.includes(STANDARD_INPUT)) throw new Fault(words.stdinAlone());
  const ran = command === undefined ? undefined : await runProgram(inShell(command), root);
  if (ran && ran.code !== 0) throw new Fault(words.commandFailed(ran.code, ran.stderr.trim().split("\n").at(-1)!));

  const wanted = [measure, canonicalForm(measure)].flatMap(relationsNamed);
  const options = optionsOf(capture);
  const reading = { ...options, limits: language.limits, expectations: expectationsOf(project, [measure]) };
  const sources = config.sources.filter(({ relation }) => relation === undefined || wanted.includes(relation));
  const defaults = sources.map((source) => ({ ...source, folder: root, options: { ...options, ...source.options } }));
  const { evidence, notes } = await readEvidence(inputs, { ...reading, defaults, standardInput: ran?.stdout });
  evidence.today = capture.today ?? today();
  const { verdicts: [verdict], errors: [error] } = judgeEvidence(project, evidence, true, [measure]);
  if (error) throw new Fault([error.diagnostic, ...notes.map((message) => ({ message }))]);

  const names = new Set(relationsNamed(verdict.measure));
  const tables = [...evidence.relations.values()].filter(({ name }) => names.has(name));
  const given = paths.filter((path) => path !== STANDARD_INPUT).map((path) => relativePath(root, path));
  const isGiven = ({ name, file = "" }: Table): boolean =>
    inputs.some((input) => splitInput(input).name === name) ||
    (file === "stdin" || given.includes(relativePath(root, file)));
  const left = tables.filter((table) => !isGiven(table)).map(({ name }) => name);
  const used = sources.filter(({ relation }) => relation === undefined ? left.length > 0 : left.includes(relation));
  const files = [...new Set([...given, ...used.flatMap((source) => source.paths)])];
  const fromSources = used.length > 0 ? left : [];
  return { verdict, tables, today: evidence.today, hash: hashOf(tables, verdict.measure), files, fromSources, notes };
}

/** The keys of a case's origin that say how to capture its evidence again. */
export function originOf(capture: Capture, { hash, files, fromSources }: Captured, root: string) {
  const options = Object.entries(optionsOf(capture)).filter(([, value]) => value !== false && String(value) !== "");
  return {
    comando: capture.command,
    registro: files.join(", ") || undefined,
    evidencia_sha256: hash,
    con: rebased(capture.inputs, (path) => relativePath(root, path)),
    fuentes: fromSources.length > 0 ? [...fromSources] : undefined,
    ...Object.fromEntries(options.map(([name, value]) => [OPTION_KEYS[name as keyof SourceOptions][0], value])),
  };
}

/** Undefined where the origin does not say how. */
export function recordedCapture(origin: JsonObject, root: string): Capture | undefined {
  const command = [origin.get("comando")].find(isFilled);
  const inputs = [origin.get("con") ?? (command ? STANDARD_INPUT : origin.get("registro"))].flat().filter(isFilled);
  if (inputs.length === 0 && !origin.has("fuentes")) return undefined;
  const options = Object.entries(OPTION_KEYS).flatMap(([name, [key, isSound]]) =>
    isSound(origin.get(key) ?? null) ? [[name, origin.get(key)]] : []
  );
  return { ...Object.fromEntries(options), inputs: rebased(inputs, (path) => resolve(root, path)), command };
}

function optionsOf(input: SourceOptions): SourceOptions {
  const names = Object.keys(OPTION_KEYS) as (keyof SourceOptions)[];
  return Object.fromEntries(names.filter((name) => input[name] !== undefined).map((name) => [name, input[name]]));
}

function rebased(inputs: readonly string[], move: (path: string) => string): string[] {
  return inputs.map(splitInput).map(({ name, path, selector }) =>
    (name === undefined ? "" : `${name}=`) + (path === STANDARD_INPUT ? path : move(path)) +
    (selector === undefined ? "" : `#${selector}`)
  );
}

/** Nested values count only if the measure may read them, so the hashes that older cases hold stay true. */
function hashOf(tables: readonly Table[], measure: Measure): string {
  const read = new Set(fieldUses(measure).map(({ field }) => field.split(".")[0]));
  const counts = ([field, value]: [string, Json]): boolean => isScalar(value) || read.has(field);
  const factsOf = (table: Table): Json[] =>
    Array.from({ length: table.length }, (_, row) => new Map([...table.fact(row)].filter(counts)));
  return sha256(writeJson(new Map(tables.map((table) => [table.name, factsOf(table)]))));
}
