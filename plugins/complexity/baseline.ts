/** The complexity that a codebase had when it adopted the gate. Its paths start from the file's own folder. */
import { dirname, join } from "node:path";
import * as v from "valibot";
import { checked, mustBe } from "../../app/settings/check.ts";
import { jsonIn, jsonLocator, parsedJson } from "../../app/settings/json.ts";
import { forms } from "../../app/settings/messages.ts";
import { listOf, mapping, text } from "../../app/settings/schemas.ts";
import { absolute, entryAt, readSource, relativePath, replaceFile, shownPath } from "../../app/system/files.ts";
import type { Relations, Rows } from "../../catalogs/complexity/embedded.ts";
import { Fault } from "../../core/diagnostic.ts";
import type { SensedFile } from "../../profiles/profile.ts";
import { messages } from "./messages.ts";
import { metricRows } from "./mod.ts";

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
  /** The functions that are borne as they stand, because its edition did not measure them. */
  readonly unknown: readonly SensedFile[];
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
  const unknown = sensed
    .map((file) => ({ ...file, functions: file.functions.filter(({ edition = 1 }) => edition > edicion) }))
    .filter(({ functions }) => functions.length > 0);
  const borne = unknown.flatMap(metricRows).map(({ line: _, ...row }) => row);
  return {
    rows: {
      archivo_heredado: sin_leer.map((file) => ({ ruta: shown(file) })),
      metrica_heredada: borne.length > 0 ? ranked([...stored, ...borne]) : stored,
    },
    unknown,
  };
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
