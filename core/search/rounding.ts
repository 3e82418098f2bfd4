import type { Rows } from "./space.ts";

const MOST_DECIMALS = 6;
const MOST_CELLS = 60;

/** Each float with as few decimals as `holds` allows, so that a person can check the case by eye. */
export function rounded(initial: Rows, holds: (rows: Rows) => boolean): Rows {
  const cells = [...initial].flatMap(([relation, facts]) =>
    facts.flatMap((fact, row) => [...fact].map(([field, value]) => ({ relation, row, field, value })))
  );
  let rows = initial;
  for (const { relation, row, field, value } of cells.length > MOST_CELLS ? [] : cells) {
    const facts = rows.get(relation)!;
    const withValue = (other: number): Rows =>
      new Map(rows).set(relation, facts.with(row, new Map(facts[row]).set(field, other)));
    if (typeof value === "number") rows = shorterThan(value).map(withValue).find(holds) ?? rows;
  }
  return rows;
}

function shorterThan(value: number): number[] {
  const shorter: number[] = [];
  for (let decimals = 0; decimals <= MOST_DECIMALS && Number(value.toFixed(decimals)) !== value; decimals++) {
    const scale = 10 ** decimals;
    // Adding 0 turns -0 into 0.
    shorter.push(Math.floor(value * scale) / scale, Math.ceil(value * scale) / scale + 0);
  }
  return shorter;
}
