/** A few of a column's texts, on which our own readers can decide what they would decide on all of them. */
import { collecting, type Message } from "../../core/diagnostic.ts";
import { isDateType } from "../../core/relation/declaration.ts";
import type { SqlTable } from "../../core/sql/table.ts";
import { when } from "../../core/sql/term.ts";
import { Evidence } from "../../core/store/evidence.ts";
import { isOrdering } from "../evidence/comparisons.ts";
import { checkComparisons } from "../evidence/table/order.ts";
import { holdsDatesOrAmounts } from "../evidence/table/survey.ts";
import { writingOf } from "../evidence/table/writing.ts";
import type { Engine, EngineTable, TableRequest } from "./engine.ts";

const FIRST_TEXTS = 200;
const MOST_SHAPES = 2000;

async function firstTexts(engine: Engine, table: SqlTable, text: string): Promise<string[]> {
  const rows = await engine.query(
    `SELECT ${text} AS c1 FROM ${table.from} AS t WHERE ${text} IS NOT NULL LIMIT ${FIRST_TEXTS}`,
  );
  return rows.map(([cell]) => cell!);
}

/** The first and last text of each shape, where digits are all alike but for those of an offset from UTC. */
export async function textsByShape(engine: Engine, table: SqlTable, text: string): Promise<string[]> {
  const offset = when("position(':' IN cell) > 0", engine.dialect.captured("cell", "([+-][0-9:]+)$"));
  const rows = await engine.query(
    `SELECT MIN(cell) AS c1, MAX(cell) AS c2 FROM (SELECT ${text} AS cell FROM ${table.from} AS t) AS cells ` +
      `WHERE cell IS NOT NULL GROUP BY translate(cell, '012345678', '999999999'), ${offset} LIMIT ${MOST_SHAPES}`,
  );
  return [...new Set(rows.flat() as string[])];
}

/** As in a local judgement, dates and amounts that a measure would order as text are refused, or noted. */
export async function checkTextOrder(
  engine: Engine,
  tables: ReadonlyMap<string, EngineTable>,
  requests: readonly TableRequest[],
): Promise<Message[]> {
  const expectations = new Map(
    requests.flatMap(({ relation, expectation }) => expectation ? [[relation, expectation]] : []),
  );
  const sides = [...expectations.values()].flatMap(({ comparisons }) => comparisons).flatMap((comparison) => {
    const { left, right } = comparison;
    const isWord = typeof right === "string" && !["iso", "date"].includes(writingOf(right));
    return isWord && !isOrdering(comparison) ? [] : typeof right === "object" ? [left, right] : [left];
  });
  const samples = new Evidence(requests[0]?.limits);
  for (const [relation, table] of tables) {
    const sampled = samples.addRelation(
      relation,
      requests.find((each) => each.relation === relation)!.sources[0].paths[0],
    );
    sampled.isTabular = table.isTabular ?? false;
    for (const field of new Set(sides.filter((side) => side.relation === relation).map((side) => side.field))) {
      const isDeclaredDate = isDateType(expectations.get(relation)?.declared.get(field)?.type);
      for (const text of await textsIn(engine, table, field, isDeclaredDate)) sampled.addFact([[field, text]]);
    }
  }
  return checkComparisons(samples, expectations);
}

async function textsIn(engine: Engine, table: EngineTable, field: string, isDeclaredDate: boolean): Promise<string[]> {
  const term = collecting([], () => table.field("t", field));
  if (term?.text === undefined) return [];
  const first = await firstTexts(engine, table, term.text);
  // Only a refusal is worth a scan, and dates that the engine wrote out are all in one form.
  const isWorthAScan = table.isTabular && !term.instant && !isDeclaredDate &&
    holdsDatesOrAmounts(first);
  return isWorthAScan ? [...first, ...await textsByShape(engine, table, term.text)] : first;
}
