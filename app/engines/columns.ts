/** A table whose columns have types of their own, read as our readers read such a table. */
import { Fault } from "../../core/diagnostic.ts";
import type { Dialect } from "../../core/sql/dialect.ts";
import { literal } from "../../core/sql/literal.ts";
import { anyNumber } from "../../core/sql/numbers.ts";
import { type SqlColumn, type SqlTable, tableOfColumns } from "../../core/sql/table.ts";
import { cast, firstOf, given, kindsOf, mapParts, stored, type Term, when } from "../../core/sql/term.ts";
import { Evidence } from "../../core/store/evidence.ts";
import { Intake } from "../evidence/intake.ts";
import { rulesOfColumns } from "../evidence/table/columns.ts";
import type { Markers } from "../evidence/table/markers.ts";
import type { ColumnRules } from "../evidence/table/types.ts";
import { shownPath, usingFile } from "../system/files.ts";
import type { TableRequest } from "./engine.ts";
import { messages } from "./messages.ts";

const PLAIN_TYPES = ["texto", "booleano", "entero", "flotante"];

export interface DescribedColumn {
  readonly name: string;
  readonly type: string;
  /** For a member of a structure, the names that lead to it. */
  readonly path?: readonly string[];
}

/** The fields that these headers give, and what the project and the user say of each. `place` is for messages. */
export function rulesFor(header: readonly string[], place: string, request: TableRequest): ColumnRules[] {
  const { relation, sources: [{ options }], expectation, limits, notes } = request;
  const expectations = new Map(expectation ? [[relation, expectation]] : []);
  const intake = new Intake(
    new Evidence(limits),
    place,
    { given: relation, size: 0 },
    { ...options, expectations },
    notes,
  );
  return rulesOfColumns(header, intake.defaultTable(), intake);
}

/** One of several files may lack a column that the others have, and a rule that asks for it would be off in its rows. */
export function checkHeaderOf(path: string, header: readonly string[], request: TableRequest): void {
  usingFile(path, () => rulesFor(header, shownPath(path), request));
}

export function typedTable(
  dialect: Dialect,
  from: string,
  described: readonly DescribedColumn[],
  request: TableRequest,
): SqlTable {
  const termOf = ({ name, type, path = [name] }: DescribedColumn, row: string): Term | undefined =>
    dialect.column([row, ...path.map(dialect.quoteName)].join("."), type);
  const own = described.filter(({ path }) => !path);
  const rules = rulesFor(own.map(({ name }) => name), request.sources[0].paths[0], request);
  const columns = own.flatMap((column, i) =>
    rules[i].names.map((name): SqlColumn => ({
      name,
      type: column.type,
      term(row) {
        const term = termOf(column, row);
        return term && asDeclared(dialect, withoutMarkers(dialect, term, rules[i].markers), rules[i], column.type);
      },
    }))
  );
  const members = described.filter(({ path }) => path).map((member): SqlColumn => ({
    ...member,
    isMember: true,
    term: (row) => termOf(member, row),
  }));
  return { ...tableOfColumns(dialect, from, [...columns, ...members]), key: request.key };
}

/** True of a text that the user named as a missing value. A column of floats spells the marker -999 as -999.0. */
function isMarker(dialect: Dialect, trimmed: string, { missing }: Markers): string {
  const whole = dialect.replaceAll(trimmed, "^(-?[0-9]+)[.,]0+$", dialect.patterns.firstGroup);
  const list = [...missing].map(dialect.quoteText).join(", ");
  return `(${trimmed} IN (${list}) OR ${whole} IN (${list}))`;
}

export function withoutMarkers(dialect: Dialect, term: Term, markers: Markers): Term {
  if (markers.missing.size === 0) return term;
  const numbers = [...markers.missing].filter((marker) => /^-?\d+(\.\d+)?$|^nan$/i.test(marker));
  const parts = mapParts(term, (sql, kind) => {
    if (kind === "text") return when(`NOT ${isMarker(dialect, `trim(${sql})`, markers)}`, sql);
    const values = numbers.flatMap((number) =>
      kind === "float"
        ? literal(dialect, Number(number)).float!
        : kind === "integer" && /^-?\d+$/.test(number)
        ? literal(dialect, BigInt(number)).integer!
        : []
    );
    return values.length === 0 ? sql : when(`${sql} NOT IN (${values.join(", ")})`, sql);
  });
  return { ...term, ...parts, instant: undefined };
}

/** A declaration may widen what a column holds. One that would have each value parsed is refused, if it is read. */
function asDeclared(dialect: Dialect, term: Term, { names, declared, isUsed }: ColumnRules, type: string): Term {
  const kinds = kindsOf(term);
  const holdsOnly = (...allowed: string[]): boolean => kinds.every((kind) => allowed.includes(kind));
  const isOfAnyKind = kinds.length > 2;
  if (!declared || isOfAnyKind || !PLAIN_TYPES.includes(declared.type)) return term;
  if (declared.type === "flotante" && holdsOnly("integer", "float")) return stored({ float: anyNumber(dialect, term) });
  if (declared.type === "texto" && holdsOnly("text", "integer", "boolean")) {
    const others = [term.integer, term.boolean].map((part) => given([part], (sql) => cast(sql, dialect.textType)));
    return stored({ text: firstOf(term.text, ...others) });
  }
  const fits = declared.type === "entero" ? term.integer : declared.type === "booleano" ? term.boolean : undefined;
  if (fits !== undefined || !isUsed) return term;
  throw new Fault(messages.notAsDeclared(names[0], type, declared.type));
}
