/** A table for `oracle sql` with no engine to ask. */
import { Fault } from "../../core/diagnostic.ts";
import type { Dialect } from "../../core/sql/dialect.ts";
import { floatLiteral } from "../../core/sql/numbers.ts";
import { type SqlTable, tableOfColumns } from "../../core/sql/table.ts";
import { cast, not, stored, type Term, when } from "../../core/sql/term.ts";
import type { AssumedType } from "./assumed_types.ts";
import { messages } from "./messages.ts";

export function assumedTable(dialect: Dialect, from: string, columns: ReadonlyMap<string, AssumedType>): SqlTable {
  const table = tableOfColumns(
    dialect,
    from,
    [...columns].map(([name, type]) => ({
      name,
      type,
      term: (row) => termOf(dialect, `${row}.${dialect.quoteName(name)}`, type),
    })),
  );
  return {
    ...table,
    field(row, name) {
      if (name.includes(".")) throw new Fault(messages.nestedNeedsEngine(name));
      return table.field(row, name);
    },
  };
}

function termOf(dialect: Dialect, sql: string, type: AssumedType): Term {
  const float = cast(sql, dialect.floatType);
  switch (type) {
    case "integer":
      return stored({ integer: sql });
    case "float":
      return stored({ float });
    case "number": {
      const isWhole = `(${float} = ${dialect.nearestWhole(float)} AND abs(${float}) < ${floatLiteral(dialect, 1e37)})`;
      return stored({
        integer: when(isWhole, `round(${cast(sql, dialect.wideType)})`),
        float: when(not(isWhole), float),
      });
    }
    case "boolean":
      return stored({ boolean: sql });
    default:
      return dialect.column(cast(sql, dialect.textType), dialect.textType)!;
  }
}
