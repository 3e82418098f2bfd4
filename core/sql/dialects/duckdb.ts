import { Fault } from "../../diagnostic.ts";
import { type Dialect, hasFourDigitYear, timestampTerm } from "../dialect.ts";
import { messages } from "../messages.ts";
import { cast, stored, type Term, when } from "../term.ts";

const INTEGER_BITS: Readonly<Record<string, number>> = {
  TINYINT: 7,
  SMALLINT: 15,
  INTEGER: 31,
  BIGINT: 63,
  UTINYINT: 8,
  USMALLINT: 16,
  UINTEGER: 32,
};

/** A capital sigma that ends a word, which DuckDB's `lower` does not tell from the others. */
const CASED = "\\p{Lu}\\p{Ll}\\p{Lt}";
const CASELESS = "\\p{Mn}\\p{Me}\\p{Cf}\\p{Lm}\\p{Sk}'.:·’";
const FINAL_SIGMA = `([${CASED}][${CASELESS}]*)Σ([${CASELESS}]*(?:$|[^${CASED}${CASELESS}]))`;

/** A statement stays on one line and holds no `{{` or `{%`, so that no shell or template engine reads into it. */
function quoteText(text: string): string {
  if (!text.isWellFormed()) throw new Fault(messages.unwritableText("DuckDB", text));
  const pieces = text.split(/(\p{Cc}|\{(?=[{%#])|#(?=#))/u).map((piece, i) =>
    i % 2 === 0 ? `'${piece.replaceAll("'", "''")}'` : `chr(${piece.codePointAt(0)})`
  );
  return pieces.length === 1 ? pieces[0] : `(${pieces.join(" || ")})`;
}

/** By its first character, which spares parsing each value again. */
function ofJson(json: string): Term {
  const text = cast(json, "VARCHAR");
  const startsWith = (...marks: string[]): string => `left(${text}, 1) IN ('${marks.join("', '")}')`;
  const isInteger = `regexp_full_match(${text}, '-?[0-9]+')`;
  return stored({
    integer: cast(when(isInteger, text), "HUGEINT"),
    float: cast(
      when(`NOT (${isInteger} OR ${text} = 'null' OR ${startsWith('"', "t", "f", "[", "{")})`, text),
      "DOUBLE",
    ),
    text: when(startsWith('"'), `json_extract_string(${json}, '$')`),
    boolean: when(startsWith("t", "f"), `(${text} = 'true')`),
    nested: when(startsWith("[", "{"), json),
  });
}

function instant(timestamp: string): Term {
  return timestampTerm(DUCKDB, `replace(${cast(timestamp, "VARCHAR")}, ' ', 'T')`, secondsOf(timestamp));
}

function secondsOf(sql: string): string {
  return when(
    hasFourDigitYear(cast(sql, "DATE")),
    cast(`epoch(date_trunc('second', ${cast(sql, "TIMESTAMP")}))`, "BIGINT"),
  );
}

/** Widened as it is, a 4-byte 0.1 would be above 0.1. */
function byDigits(sql: string): Term {
  return stored({ float: cast(cast(sql, "VARCHAR"), "DOUBLE") });
}

/** By the names of types, without their arguments. */
const READERS: ReadonlyArray<readonly [types: readonly string[], read: (sql: string) => Term]> = [
  [["UBIGINT", "HUGEINT", "UHUGEINT", "BIGNUM"], (sql) => stored({ integer: cast(sql, "HUGEINT") })],
  [["BOOLEAN"], (sql) => stored({ boolean: sql })],
  [["DOUBLE"], (sql) => stored({ float: sql })],
  [["FLOAT"], byDigits],
  [["JSON"], (sql) => ofJson(`json_extract(${sql}, '$')`)],
  [["VARIANT"], (sql) => ofJson(cast(sql, "JSON"))],
  [["TIMESTAMP", "TIMESTAMP_S", "TIMESTAMP_MS", "TIMESTAMP_NS"], instant],
  [["TIMESTAMP WITH TIME ZONE"], (sql) => instant(`timezone('UTC', ${sql})`)],
  [["VARCHAR"], (sql) => stored({ text: `(${sql} COLLATE "C")` })],
  [["DATE"], (sql) => stored({ text: cast(sql, "VARCHAR"), instant: { seconds: secondsOf(sql) } })],
  [["TIME", "UUID", "ENUM", "INTERVAL"], (sql) => stored({ text: cast(sql, "VARCHAR") })],
  [['"NULL"'], () => stored({})],
];

/** `type` is as `DESCRIBE` writes it. */
function column(sql: string, type: string): Term | undefined {
  if (/\]$|^(STRUCT|MAP)\(/.test(type)) return stored({ nested: `to_json(${sql})` });
  if (Object.hasOwn(INTEGER_BITS, type)) {
    return stored({ integer: type.startsWith("U") ? cast(sql, "BIGINT") : sql, integerBound: 2 ** INTEGER_BITS[type] });
  }
  const decimal = /^DECIMAL\((\d+), ?(\d+)\)$/.exec(type);
  if (decimal?.[2] === "0") return stored({ integer: cast(sql, "HUGEINT"), integerBound: 10 ** Number(decimal[1]) });
  if (decimal) return Number(decimal[1]) > 15 ? byDigits(sql) : stored({ float: cast(sql, "DOUBLE") });
  const name = type.replace(/\(.*\)/s, "").replace(/ COLLATE .*/, "");
  const [, read] = READERS.find(([types]) => types.includes(name)) ?? [];
  return read?.(sql);
}

/** RFC 6901. */
export function jsonPointer(keys: readonly string[]): string {
  return quoteText(keys.map((key) => `/${key.replaceAll("~", "~0").replaceAll("/", "~1")}`).join(""));
}

export const DUCKDB: Dialect = {
  name: "duckdb",
  title: "DuckDB",
  textType: "VARCHAR",
  floatType: "DOUBLE",
  wideType: "HUGEINT",
  widestDigits: 38,
  quoteName: (name) => `"${name.replaceAll('"', '""')}"`,
  quoteText,
  byCodePoint: (text) => text,
  finite: (float) => when(`isfinite(${float})`, float),
  nearestWhole: (float) => `round(${float})`,
  sumOfIntegers: (integer) => `SUM(${integer})`,
  lower: (text) => `lower(${DUCKDB.replaceAll(`replace(${text}, 'İ', 'i' || chr(775))`, FINAL_SIGMA, "\\1ς\\2")})`,
  patterns: {
    character: (codePoint) => `\\x{${codePoint.toString(16)}}`,
    endOfText: "$",
    firstGroup: "\\1",
    hasLookAround: false,
  },
  matches: (text, pattern) => `regexp_matches(${text}, ${quoteText(pattern)})`,
  captured: (text, pattern) => `regexp_extract(${text}, ${quoteText(pattern)}, 1)`,
  replaceAll: (text, pattern, replacement) =>
    `regexp_replace(${text}, ${quoteText(pattern)}, ${quoteText(replacement)}, 'g')`,
  dayNumber: (date) => `(${date} - DATE '1970-01-01')`,
  instantText: (seconds) => `strftime(make_timestamp(${cast(seconds, "BIGINT")} * 1000000), '%Y-%m-%dT%H:%M:%S')`,
  today: "strftime(timezone('UTC', now()), '%Y-%m-%d')",
  column,
  json: {
    type: "JSON",
    at: (json, keys) => `json_extract(${json}, ${jsonPointer(keys)})`,
    value: ofJson,
    size: (json) => `(json_array_length(${json}) + len(json_keys(${json})))`,
  },
};
