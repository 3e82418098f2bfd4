import { Fault } from "../../diagnostic.ts";
import { unicodeEscape } from "../../display.ts";
import { type Dialect, hasFourDigitYear, timestampTerm } from "../dialect.ts";
import { messages } from "../messages.ts";
import { cast, stored, type Term, when } from "../term.ts";

const INTEGER_BITS: Readonly<Record<string, number>> = { tinyint: 7, smallint: 15, int: 31, bigint: 63 };
const WIDE = "DECIMAL(38, 0)";

/** Spark would replace `${name}` even inside quotes. */
function quoteText(text: string): string {
  if (!text.isWellFormed()) throw new Fault(messages.unwritableText("Spark", text));
  return `'${text.replace(/['\\]/g, "\\$&").replace(/\p{Cc}|(?<=\$)\{|\{(?=[{%#])|#(?=#)/gu, unicodeEscape)}'`;
}

/** A timestamp with no zone, so that the session's plays no part. */
function fromMicroseconds(microseconds: string): string {
  return `timestampadd(MICROSECOND, ${microseconds}, TIMESTAMP_NTZ '1970-01-01 00:00:00')`;
}

function isoText(timestamp: string): string {
  return `replace(${cast(timestamp, "string")}, ' ', 'T')`;
}

function secondsOf(timestamp: string): string {
  const day = cast(timestamp, "DATE");
  const clock = `hour(${timestamp}) * 3600 + minute(${timestamp}) * 60 + second(${timestamp})`;
  return when(hasFourDigitYear(day), `${cast(`unix_date(${day})`, "BIGINT")} * 86400 + ${clock}`);
}

function instant(timestamp: string): Term {
  return timestampTerm(SPARK, isoText(timestamp), secondsOf(timestamp));
}

/** `type` is as `simpleString` writes it. */
function column(sql: string, type: string): Term | undefined {
  if (/^(array|map|struct)</.test(type)) return stored({ nested: `to_json(${sql})` });
  if (Object.hasOwn(INTEGER_BITS, type)) return stored({ integer: sql, integerBound: 2 ** INTEGER_BITS[type] });
  const decimal = /^decimal\((\d+),(\d+)\)$/.exec(type);
  if (decimal?.[2] === "0") return stored({ integer: sql, integerBound: 10 ** Number(decimal[1]) });
  if (decimal) return stored({ float: cast(sql, "DOUBLE") });
  if (type.startsWith("string collate")) return stored({ text: `(${sql} COLLATE UTF8_BINARY)` });
  switch (type.replace(/\(.*\)/, "")) {
    case "boolean":
      return stored({ boolean: sql });
    case "double":
      return stored({ float: sql });
    case "float": // By its digits: widened as it is, 0.1 would be above 0.1.
      return stored({ float: cast(cast(sql, "string"), "DOUBLE") });
    case "string":
    case "varchar":
      return stored({ text: sql });
    case "char":
      return stored({ text: `rtrim(${sql})` });
    case "date":
      return stored({ text: cast(sql, "string"), instant: { seconds: secondsOf(cast(sql, "TIMESTAMP_NTZ")) } });
    case "timestamp_ntz":
      return instant(sql);
    case "timestamp":
      return instant(fromMicroseconds(`unix_micros(${sql})`));
    case "void":
      return stored({});
    default:
      return undefined;
  }
}

export const SPARK: Dialect = {
  name: "spark",
  title: "Spark",
  textType: "string",
  floatType: "DOUBLE",
  wideType: WIDE,
  widestDigits: 38,
  quoteName: (name) => `\`${name.replaceAll("`", "``")}\``,
  quoteText,
  byCodePoint: (text) => text,
  // NaN is above every other float here.
  finite: (float) => when(`abs(${float}) < double('Infinity')`, float),
  nearestWhole: (float) => `rint(${float})`,
  sumOfIntegers: (integer) => `SUM(${cast(integer, WIDE)})`,
  lower: (text) => `lower(${text})`,
  patterns: {
    character: (codePoint) => `\\x{${codePoint.toString(16)}}`,
    endOfText: "\\z",
    firstGroup: "$1",
    hasLookAround: true,
  },
  matches: (text, pattern) => `(${text} RLIKE ${quoteText(pattern)})`,
  captured: (text, pattern) => `regexp_extract(${text}, ${quoteText(pattern)}, 1)`,
  replaceAll: (text, pattern, replacement) =>
    `regexp_replace(${text}, ${quoteText(pattern)}, ${quoteText(replacement)})`,
  dayNumber: (date) => `unix_date(${date})`,
  instantText: (seconds) => isoText(fromMicroseconds(`${cast(seconds, "BIGINT")} * 1000000`)),
  today: "CAST(CAST(convert_timezone('UTC', localtimestamp()) AS DATE) AS string)",
  column,
};
