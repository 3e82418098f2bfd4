/**
 * JSON Lines. DuckDB would give each field one type, guessed from a sample, and so blur `1` with `1.0` and `"1"`.
 * Here each line stays JSON, and a first scan finds which kinds each field really takes.
 */
import { collecting, Fault } from "../../../core/diagnostic.ts";
import { brief } from "../../../core/display.ts";
import { readJson } from "../../../core/json/read.ts";
import { DUCKDB, jsonPointer } from "../../../core/sql/dialects/duckdb.ts";
import { keyPaths, type SqlTable } from "../../../core/sql/table.ts";
import {
  any,
  cast,
  countWhere,
  FALSE,
  firstOf,
  KINDS,
  kindsOf,
  mapParts,
  type Parts,
  stored,
  when,
} from "../../../core/sql/term.ts";
import { selectList } from "../../../core/sql/witnesses.ts";
import { headerFault } from "../../../core/store/evidence.ts";
import { isNode, isScalar, type Json, type JsonObject } from "../../../core/value.ts";
import { markersOf } from "../../evidence/table/markers.ts";
import { withoutMarkers } from "../columns.ts";
import type { TableRequest } from "../engine.ts";
import { messages } from "../messages.ts";
import type { Session } from "../session.ts";
import { isWritten } from "../written.ts";
import { fileList, headOf } from "./head.ts";

const IS_ROW = "starts_with(line, '{')";
const BIGINT_DIGITS = 18;

export async function tableOfJsonLines(
  session: Session,
  files: readonly string[],
  request: TableRequest,
): Promise<SqlTable> {
  const { relation, expectation, limits, sources: [{ options }] } = request;
  const headers = await keyHeaders(files, request);
  const key = request.key ?? headers[0];
  const fields = [...new Set([...expectation?.uses.keys() ?? [], ...key ?? []])];
  const pointers = fields.flatMap((field) => keyPaths(field).map(jsonPointer));
  const cells = fields.map((field) =>
    firstOf(...keyPaths(field).map((keys) => `cells[${pointers.indexOf(jsonPointer(keys)) + 1}]`))!
  );
  const lines =
    `(SELECT json AS line${pointers.length > 0 ? `, json_extract(json, [${pointers.join(", ")}]) AS cells` : ""} ` +
    `FROM read_ndjson_objects(${fileList(files)}, hive_partitioning = false))`;

  const survey = [
    countWhere(`NOT ${IS_ROW}`),
    `MAX(${when(`NOT ${IS_ROW}`, "left(line, 80)")})`,
    `MAX(${when(repeatsKey(fields), "left(line, 80)")})`,
    "bool_or(contains(array_to_string(json_keys(line), ''), '.'))",
    ...cells.flatMap((cell) => [`bit_or(${kindBit(cell)})`, `MAX(${when(isInteger(cell), `strlen(${cell})`)})`]),
  ];
  const [[others, other, repeating, hasDottedKeys, ...found]] = await session.query(
    `SELECT ${selectList(survey.map((sql) => cast(sql, "VARCHAR")))} FROM ${lines}`,
  );
  if (Number(others) > headers.length) throw new Fault(messages.notARow(relation, other!));
  if (repeating !== null) throw new Fault(messages.repeatedJsonKey(relation, repeating));

  const digits = fields.map((_, i) => Number(found[2 * i + 1]));
  const parts = fields.map((field, i): Parts => {
    const own = partsOf(cells[i], Number(found[2 * i]), digits[i]);
    const declared = expectation?.declared.get(field);
    // Markers are for top-level fields. A declared date or amount loses its own when it is converted.
    const keepsMarkers = field.includes(".") || (declared && isWritten(declared));
    return keepsMarkers ? own : withoutMarkers(DUCKDB, stored(own), markersOf([field], options));
  });
  const selected = [
    "line",
    ...parts.flatMap((each, i) => kindsOf(each).map((kind) => `${each[kind]} AS ${kind}_${i + 1}`)),
    ...cells.flatMap((cell, i) => fields[i].includes(".") ? `${cell} IS NOT NULL AS there_${i + 1}` : []),
  ];
  return {
    from: `(SELECT ${selected.join(", ")} FROM ${lines} WHERE ${IS_ROW})`,
    key,
    field(row, name) {
      const i = fields.indexOf(name);
      const term = stored({
        ...mapParts(parts[i], (_, kind) => `${row}.${kind}_${i + 1}`),
        integerBound: 10 ** digits[i],
      });
      return name.includes(".") && !options.nullIsAbsent ? { ...term, isThere: `${row}.there_${i + 1}` } : term;
    },
    hasMembers(row, name) {
      if (hasDottedKeys !== "true") return FALSE;
      const keys = `chr(0) || array_to_string(json_keys(${row}.line), chr(0))`;
      return `COALESCE(contains(${keys}, ${DUCKDB.quoteText(`\0${name}.`)}), FALSE)`;
    },
    cells: (row) => [cast(`${row}.line`, "VARCHAR")],
    fact([line]) {
      const isAbsent = (name: string, value: Json): boolean =>
        value === null || (isScalar(value) && markersOf([name], options).missing.has(String(value).trim()));
      const row = readJson(line!, { limits }) as JsonObject;
      return new Map([...row].filter(([name, value]) => !isAbsent(name, value)));
    },
  };
}

/** The fields of each `["clave", […]]` that opens a file. */
async function keyHeaders(files: readonly string[], { relation, limits }: TableRequest): Promise<string[][]> {
  const headers: string[][] = [];
  for (const path of files) {
    const [line] = (await headOf(path, limits)).trimStart().split("\n", 1);
    const first = line.startsWith("[") ? collecting([], () => readJson(line, { limits })) : undefined;
    if (!isNode(first, "clave")) continue;
    const fault = headerFault(relation, first);
    if (fault) throw new Fault(fault);
    headers.push(first[1] as string[]);
  }
  if (new Set(headers.map(brief)).size > 1) throw new Fault(messages.unlikeSources(relation));
  return headers;
}

/** In the row, or in an object that a dotted field reads inside. DuckDB would take the first value in silence. */
function repeatsKey(fields: readonly string[]): string {
  const holders = fields.flatMap(keyPaths).flatMap((keys) => keys.slice(1).map((_, i) => keys.slice(0, i + 1)));
  const lists = ["json_keys(line)", ...holders.map((keys) => `json_keys(line, ${jsonPointer(keys)})`)];
  return any(lists.map((keys) => `list_unique(${keys}) < len(${keys})`));
}

function isInteger(cell: string): string {
  return `regexp_full_match(${cell}, '-?[0-9]+')`;
}

/** A bit for each of `KINDS`, in that order. */
function kindBit(cell: string): string {
  return `CASE left(${cell}, 1) WHEN '"' THEN 4 WHEN 't' THEN 8 WHEN 'f' THEN 8 WHEN '[' THEN 16 WHEN '{' THEN 16 ` +
    `ELSE CASE WHEN ${isInteger(cell)} THEN 1 WHEN ${cast(cell, "VARCHAR")} <> 'null' THEN 2 END END`;
}

function partsOf(cell: string, kindBits: number, digits: number): Parts {
  const every = DUCKDB.json!.value(cell);
  const integer = digits <= BIGINT_DIGITS
    ? cast(when(isInteger(cell), cast(cell, "VARCHAR")), "BIGINT")
    : every.integer;
  const parts = { ...every, integer };
  return Object.fromEntries(KINDS.filter((_, bit) => kindBits & 1 << bit).map((kind) => [kind, parts[kind]]));
}
