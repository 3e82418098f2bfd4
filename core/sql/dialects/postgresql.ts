import { Fault } from "../../diagnostic.ts";
import { type Dialect, hasFourDigitYear, timestampTerm } from "../dialect.ts";
import { messages } from "../messages.ts";
import { cast, stored, type Term, when } from "../term.ts";

const INTEGER_BOUNDS: Readonly<Record<string, number>> = { smallint: 2 ** 15, integer: 2 ** 31, bigint: 2 ** 63 };
const FLOAT = "DOUBLE PRECISION";

/** What `psql`, a template engine or a setting such as `standard_conforming_strings` could take for something else. */
const UNSAFE = /[\\\p{Cc}]|\{(?=[{%#])|#(?=#)/gu;

function hex(codePoint: number, digits: number): string {
  return codePoint.toString(16).padStart(digits, "0");
}

function escape(prefix: string): (character: string) => string {
  return (character) => character === "\\" ? "\\\\" : prefix + hex(character.codePointAt(0)!, 4);
}

function quoteText(text: string): string {
  if (text.includes("\0") || !text.isWellFormed()) throw new Fault(messages.unwritableText("PostgreSQL", text));
  const safe = text.replace(UNSAFE, escape("\\u"));
  return `${safe === text ? "" : "E"}'${safe.replaceAll("'", "''")}'`;
}

function quoteName(name: string): string {
  const safe = name.replace(UNSAFE, escape("\\"));
  return `${safe === name ? "" : "U&"}"${safe.replaceAll('"', '""')}"`;
}

function byCodePoint(text: string): string {
  return text.endsWith(' COLLATE "C")') ? text : `(${text} COLLATE "C")`;
}

/** As in JSON, a number that is stored with no decimals is an integer. NaN has no scale. */
function ofNumeric(sql: string): Term {
  return stored({
    integer: when(`scale(${sql}) = 0`, sql),
    float: when(`scale(${sql}) IS DISTINCT FROM 0`, cast(sql, FLOAT)),
  });
}

function ofJson(json: string): Term {
  const is = (...types: string[]): string => `jsonb_typeof(${json}) IN ('${types.join("', '")}')`;
  const text = `(${json} #>> ARRAY[]::TEXT[])`;
  return {
    ...ofNumeric(cast(when(is("number"), text), "NUMERIC")),
    text: byCodePoint(when(is("string"), text)),
    boolean: when(is("boolean"), `(${text} = 'true')`),
    nested: when(is("object", "array"), json),
  };
}

/** `to_json` writes dates the same way whatever `DateStyle` says. */
function isoText(sql: string): string {
  return `(to_json(${sql}) #>> ARRAY[]::TEXT[])`;
}

function secondsOf(sql: string): string {
  return when(hasFourDigitYear(sql), cast(`floor(extract(epoch FROM ${sql}))`, "BIGINT"));
}

/** `type` is as `format_type` writes it, with `record` for a row type. */
function column(sql: string, type: string): Term | undefined {
  const text = (value: string): Term => stored({ text: byCodePoint(value) });
  if (type.endsWith("[]") || type === "record") return stored({ nested: `to_jsonb(${sql})` });
  if (Object.hasOwn(INTEGER_BOUNDS, type)) return stored({ integer: sql, integerBound: INTEGER_BOUNDS[type] });
  if (/^numeric\(\d+,[1-9]\d*\)$/.test(type)) return stored({ float: cast(sql, FLOAT) });
  switch (type.replace(/\(.*\)/, "")) {
    case "boolean":
      return stored({ boolean: sql });
    case "double precision":
      return stored({ float: sql });
    case "real": // By its digits: widened as it is, 0.1 would be above 0.1.
      return stored({ float: cast(cast(sql, "TEXT"), FLOAT) });
    case "numeric":
      return ofNumeric(sql);
    case "money":
      return stored({ float: cast(cast(sql, "NUMERIC"), FLOAT) });
    case "oid":
      return stored({ integer: cast(sql, "BIGINT"), integerBound: 2 ** 32 });
    case "json":
    case "jsonb":
      return ofJson(cast(sql, "JSONB"));
    case "date":
      return stored({ text: byCodePoint(isoText(sql)), instant: { seconds: secondsOf(sql) } });
    case "timestamp without time zone":
      return timestampTerm(POSTGRESQL, isoText(sql), secondsOf(sql));
    case "timestamp with time zone":
      return timestampTerm(POSTGRESQL, isoText(`${sql} AT TIME ZONE 'UTC'`), secondsOf(`(${sql} AT TIME ZONE 'UTC')`));
    case "inet": // A cast would add `/32` to a plain address.
      return text(`abbrev(${sql})`);
    case "bytea":
      return undefined;
    default:
      return text(cast(sql, "TEXT"));
  }
}

export const POSTGRESQL: Dialect = {
  name: "postgresql",
  title: "PostgreSQL",
  textType: "TEXT",
  floatType: FLOAT,
  wideType: "NUMERIC",
  widestDigits: 131072,
  quoteName,
  quoteText,
  byCodePoint,
  finite: (float) => `NULLIF(NULLIF(NULLIF(${float}, 'NaN'), 'Infinity'), '-Infinity')`,
  nearestWhole: (float) => `round(${float})`,
  sumOfIntegers: (integer) => `SUM(${integer})`,
  lower: (text) => `(lower(${text} COLLATE "und-x-icu") COLLATE "C")`,
  patterns: {
    character: (codePoint) => codePoint > 0xffff ? `\\U${hex(codePoint, 8)}` : `\\u${hex(codePoint, 4)}`,
    endOfText: "$",
    firstGroup: "\\1",
    hasLookAround: true,
  },
  matches: (text, pattern) => `(${text} ~ ${quoteText(pattern)})`,
  captured: (text, pattern) => `substring(${text} FROM ${quoteText(pattern)})`,
  replaceAll: (text, pattern, replacement) =>
    `regexp_replace(${text}, ${quoteText(pattern)}, ${quoteText(replacement)}, 'g')`,
  dayNumber: (date) => `(${date} - DATE '1970-01-01')`,
  instantText: (seconds) => isoText(`to_timestamp(${seconds}) AT TIME ZONE 'UTC'`),
  today: "to_char(now() AT TIME ZONE 'UTC', 'YYYY-MM-DD')",
  column,
  json: {
    type: "JSONB",
    at: (json, keys) => `jsonb_extract_path(${json}, ${keys.map(quoteText).join(", ")})`,
    value: ofJson,
    size: (json) =>
      `CASE jsonb_typeof(${json}) WHEN 'array' THEN jsonb_array_length(${json}) ` +
      `WHEN 'object' THEN (SELECT COUNT(*) FROM jsonb_object_keys(${json})) END`,
  },
};
