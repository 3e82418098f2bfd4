const TOLD_APART = 3;

/** One edit can reach hundreds of tests. Past a few, those with one key become one row, to read or to excuse once. */
export function folded<Row extends { sujeto: string }>(rows: readonly Row[], keyOf: (row: Row) => unknown[]): Row[] {
  return [...Map.groupBy(rows, (row) => JSON.stringify(keyOf(row))).values()].flatMap((alike) =>
    alike.length > TOLD_APART ? { ...alike[0], sujeto: `${alike[0].sujeto} (+${alike.length - 1})` } : alike
  );
}
