import { Fault } from "../diagnostic.ts";
import { brief } from "../display.ts";
import { writeJson } from "../json/write.ts";
import type { Json } from "../value.ts";
import type { Dialect } from "./dialect.ts";
import { messages } from "./messages.ts";
import { floatLiteral } from "./numbers.ts";
import { ABSENT, cast, FALSE, stored, type Term, TRUE } from "./term.ts";

export function literal(dialect: Dialect, value: Json): Term {
  switch (typeof value) {
    case "bigint": {
      const size = value < 0n ? -value : value;
      if (String(size).length > dialect.widestDigits) {
        throw new Fault(messages.tooManyDigits(dialect.title, dialect.widestDigits));
      }
      return stored({ integer: value < 0n ? `(${value})` : String(value), integerBound: Number(size) });
    }
    case "number":
      return stored({
        float: floatLiteral(dialect, value),
        floatBound: Number.isFinite(value) ? Math.abs(value) : undefined,
      });
    case "string":
      return stored({ text: dialect.quoteText(value) });
    case "boolean":
      return stored({ boolean: value ? TRUE : FALSE });
    default:
      if (value === null) return ABSENT;
      if (!dialect.json) throw new Fault(messages.unsupported(dialect.title, brief(value)));
      return stored({ nested: cast(dialect.quoteText(writeJson(value)), dialect.json.type) });
  }
}
