/** Measures as one statement that gives a row for each, for whatever runs SQL without Oracle. */
import type { Shadow } from "../judge.ts";
import type { Check } from "./checks.ts";
import { comparison } from "./compare.ts";
import { literal } from "./literal.ts";
import { type Database, evidenceChecks, type MeasureQuery } from "./query.ts";
import { fromClause, type Total } from "./rows.ts";
import { cellsOf } from "./table.ts";
import { all, any, cast, FALSE, firstOf, mapParts, stored, type Term, TRUE, when } from "./term.ts";

/** The totals that the statement needs, in a common table expression for each scan. */
class Scans {
  readonly #totalsByFrom = new Map<string, string[]>();
  #used = new Set<string>();

  column({ from, sql }: Total): string {
    const totals = this.#totalsByFrom.get(from) ?? [];
    this.#totalsByFrom.set(from, totals);
    if (!totals.includes(sql)) totals.push(sql);
    const scan = `oracle_scan_${[...this.#totalsByFrom.keys()].indexOf(from) + 1}`;
    this.#used.add(scan);
    return `${scan}.total_${totals.indexOf(sql) + 1}`;
  }

  /** The scans whose columns were asked for since the last call. */
  takeUsed(): string[] {
    const used = [...this.#used];
    this.#used = new Set();
    return used;
  }

  definitions(): string[] {
    return [...this.#totalsByFrom].map(([from, totals], i) => {
      const columns = totals.map((sql, j) => `    ${sql} AS total_${j + 1}`).join(",\n");
      return `oracle_scan_${i + 1} AS (\n  SELECT\n${columns}\n  FROM ${from}\n)`;
    });
  }
}

/** Its columns are `measure`, `outcome` and `value`, all text. With `onlyFailing`, it has no row for a measure that holds. */
export function statementOf(
  queries: readonly MeasureQuery[],
  shadows: ReadonlyMap<string, Shadow>,
  database: Database,
  onlyFailing: boolean,
): string {
  const scans = new Scans();
  const rows = queries.map((query) => outcomeRow(query, shadows.get(query.measure.id), scans, database));
  const definitions = [...scans.definitions(), `oracle_outcomes AS (\n${rows.join("\n  UNION ALL\n")}\n)`];
  return [
    `WITH ${definitions.join(",\n")}`,
    "SELECT measure, outcome, CASE WHEN outcome NOT IN ('error', 'no_evidence') THEN value END AS value",
    "FROM oracle_outcomes",
    ...onlyFailing ? ["WHERE outcome NOT IN ('green', 'shadowed')"] : [],
    "ORDER BY measure",
  ].join("\n");
}

function outcomeRow(query: MeasureQuery, shadow: Shadow | undefined, scans: Scans, database: Database): string {
  const { dialect } = database;
  const { measure, count } = query;
  const failure = (checks: readonly Check[]): string => any(checks.map((check) => failing(check, scans)));
  const value = summaryValue(query, scans);
  const passes = comparison(dialect, measure.comparator, value, literal(dialect, measure.limit));
  const withinCota = shadow?.cota === undefined
    ? TRUE
    : comparison(dialect, "<=", value, literal(dialect, shadow.cota)).boolean ?? FALSE;
  const cases = [
    [failure([...evidenceChecks(database), ...query.requirementChecks]), "error"],
    [any(query.requirements.map(({ count }) => count ? `${scans.column(count)} = 0` : TRUE)), "no_evidence"],
    [any([failure(query.checks), passes.fails]), "error"],
    [passes.boolean ?? FALSE, "green"],
    [shadow ? withinCota : FALSE, "shadowed"],
  ].filter(([condition]) => condition !== FALSE);
  scans.column(count);
  return [
    `  SELECT ${cast(dialect.quoteText(measure.id), dialect.textType)} AS measure,`,
    "    CASE",
    ...cases.map(([condition, outcome]) => `      WHEN ${condition} THEN '${outcome}'`),
    "      ELSE 'red'",
    "    END AS outcome,",
    `    ${firstOf(...cellsOf(dialect, value))} AS value`,
    `  FROM ${scans.takeUsed().join(" CROSS JOIN ")}`,
  ].join("\n");
}

function failing({ suspects, isCertain, culprits }: Check, scans: Scans): string {
  const isSuspect = suspects ? `${scans.column(suspects)} > 0` : TRUE;
  if (isCertain) return isSuspect;
  return all([
    isSuspect,
    `(SELECT COUNT(*) FROM (SELECT 1 AS found FROM ${fromClause(culprits)} LIMIT 1) AS culprit) > 0`,
  ]);
}

/** Over no rows, every aggregate is the integer 0. */
function summaryValue({ measure, count, value }: MeasureQuery, scans: Scans): Term {
  const parts = mapParts(value, (sql) => scans.column({ from: count.from, sql }));
  if (measure.summary.aggregate === "contar") return stored({ ...value, ...parts });
  const size = scans.column(count);
  return stored({
    ...value,
    ...mapParts(parts, (sql) => when(`${size} > 0`, sql)),
    integer: firstOf(when(`${size} = 0`, "0"), parts.integer),
  });
}
