/** The complexity that a codebase had when it adopted the gate. Its paths start from the file's own folder. */
import { dirname, join } from "node:path";
import * as v from "valibot";
import { checked, mustBe } from "../../app/settings/check.ts";
import { jsonIn, jsonLocator, parsedJson } from "../../app/settings/json.ts";
import { forms } from "../../app/settings/messages.ts";
import { listOf, mapping, text } from "../../app/settings/schemas.ts";
import { absolute, entryAt, readSource, relativePath, shownPath } from "../../app/system/files.ts";
import { replaceFile } from "../../app/system/writing.ts";
import type { Relations, Rows } from "../../catalogs/complexity/embedded.ts";
import { Fault } from "../../core/diagnostic.ts";
import type { SensedFile, SensedFunction } from "../../profiles/profile.ts";
import { messages } from "./messages.ts";
import { metricRows, METRICS } from "./mod.ts";

const SCHEMA = "oracle.complejidad/v1";
/** What is measured grows, and a baseline holds only what its edition saw. One that names none is of the first. */
const EDITION = 2;
const NUMBER = v.number(mustBe(forms.number));
const FIELDS = { file: text, function: text, metric: text, value: NUMBER, rank: NUMBER };
const BASELINE = mapping(
  {
    metricas: listOf(mapping(FIELDS, { otherKeys: "ignore" })),
    sin_leer: listOf(text),
    edicion: v.optional(NUMBER, 1),
  },
  { otherKeys: "ignore" },
);

export interface Baseline {
  readonly rows: Rows;
  /** The code as it is to be judged against these rows. */
  readonly judged: readonly SensedFile[];
  /** How many functions are borne as they stand, because its edition did not measure them. */
  readonly unknown: number;
}

export function readBaseline(path: string, sensed: readonly SensedFile[] = []): Baseline {
  const source = readSource(path);
  const data = parsedJson(source.text);
  // Our reader says where the fault is. What it alone accepts, such as NaN, is no baseline.
  if (data === undefined) jsonIn(source);
  if (Object(data).esquema !== SCHEMA) throw new Fault(messages.notABaseline(source.file, SCHEMA));
  const { metricas, sin_leer, edicion } = checked(BASELINE, { data, locate: jsonLocator(source) });
  const shown = (file: string): string => shownPath(absolute(join(dirname(path), file)));
  const stored = metricas.map((row) => ({ ...row, file: shown(row.file) }));
  const rows = {
    archivo_heredado: sin_leer.map((file) => ({ ruta: shown(file) })),
    metrica_heredada: stored,
  };
  return edicion < EDITION ? fromFirstEdition(rows, sensed) : { rows, judged: sensed, unknown: 0 };
}

/** It bears what the first edition would have let through, and nothing that it would have stopped. */
function fromFirstEdition(
  { archivo_heredado, metrica_heredada }: { [Name in "archivo_heredado" | "metrica_heredada"]: Relations[Name][] },
  sensed: readonly SensedFile[],
): Baseline {
  const unread = new Set(archivo_heredado.map(({ ruta }) => ruta));
  // A file that did not parse then would be listed, so one that is not was added or changed since.
  const isCovered = ({ file, didFirstParse }: SensedFile): boolean => didFirstParse !== false || unread.has(file);
  const unknown = sensed.filter(isCovered)
    .map((file) => ({ ...file, functions: file.functions.filter(({ edition }) => edition !== undefined) }));
  const borne = unknown.flatMap(metricRows).map(({ line: _, ...row }) => row);
  const newlyUnread = sensed.filter(({ error, didFirstParse }) => error && didFirstParse);
  return {
    rows: {
      archivo_heredado: [...archivo_heredado, ...newlyUnread.map(({ file }) => ({ ruta: file }))],
      metrica_heredada: borne.length > 0 ? ranked([...metrica_heredada, ...borne]) : metrica_heredada,
    },
    judged: sensed.map((file) => isCovered(file) ? { ...file, functions: file.functions.map(atMostAsFirst) } : file),
    unknown: unknown.flatMap(({ functions }) => functions).length,
  };
}

/** A figure that rose only because the code is now read better has not grown. */
function atMostAsFirst(each: SensedFunction): SensedFunction {
  const first = each.firstMetrics ?? each;
  return { ...each, ...Object.fromEntries(METRICS.map((metric) => [metric, Math.min(each[metric], first[metric])])) };
}

/** Namesakes are ranked anew, now that there are more of them. */
function ranked(rows: readonly Relations["metrica_heredada"][]): Relations["metrica_heredada"][] {
  const groups = Map.groupBy(rows, (row) => JSON.stringify([row.file, row.function, row.metric]));
  return [...groups.values()].flatMap((namesakes) =>
    namesakes.toSorted((a, b) => b.value - a.value).map((row, i) => ({ ...row, rank: i + 1 }))
  );
}

/** It replaces a baseline, and no other kind of file. `unread` are the files that could not be measured. */
export function writeBaseline(path: string, metrics: Relations["metrica_heredada"][], unread: string[]): void {
  if (entryAt(path)) readBaseline(path);
  const stored = (file: string): string => relativePath(dirname(path), file);
  // The keys are listed to fix their order, and to leave out any others.
  const list = (items: readonly unknown[]): string =>
    `[${items.map((item) => `\n    ${JSON.stringify(item, Object.keys(FIELDS))}`).sort().join(",")}\n  ]`;
  const rows = metrics.map((row) => ({ ...row, file: stored(row.file) }));
  replaceFile(
    path,
    `{\n  "esquema": "${SCHEMA}",\n  "edicion": ${EDITION},\n  "metricas": ${list(rows)},\n  "sin_leer": ${
      list(unread.map(stored))
    }\n}\n`,
  );
}
