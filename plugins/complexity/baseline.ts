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
import { messages } from "./messages.ts";

const SCHEMA = "oracle.complejidad/v1";
const NUMBER = v.number(mustBe(forms.number));
const FIELDS = { file: text, function: text, metric: text, value: NUMBER, rank: NUMBER };
const BASELINE = mapping(
  { metricas: listOf(mapping(FIELDS, { otherKeys: "ignore" })), sin_leer: listOf(text) },
  { otherKeys: "ignore" },
);

export function readBaseline(path: string): Rows {
  const source = readSource(path);
  const data = parsedJson(source.text);
  // Our reader says where the fault is. What it alone accepts, such as NaN, is no baseline.
  if (data === undefined) jsonIn(source);
  if (Object(data).esquema !== SCHEMA) throw new Fault(messages.notABaseline(source.file, SCHEMA));
  const { metricas, sin_leer } = checked(BASELINE, { data, locate: jsonLocator(source) });
  const shown = (file: string): string => shownPath(absolute(join(dirname(path), file)));
  return {
    archivo_heredado: sin_leer.map((file) => ({ ruta: shown(file) })),
    metrica_heredada: metricas.map((row) => ({ ...row, file: shown(row.file) })),
  };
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
    `{\n  "esquema": "${SCHEMA}",\n  "metricas": ${list(rows)},\n  "sin_leer": ${list(unread.map(stored))}\n}\n`,
  );
}
