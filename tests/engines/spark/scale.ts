/** Many rows in Parquet files, with faults planted by arithmetic so that the right values are known without any engine. */
import assert from "node:assert/strict";
import { Folder, run } from "../../support/command.ts";
import { outcomesOf } from "../agreement.ts";
import { project } from "../projects.ts";

const CUSTOMERS = 1_000_000;

const MEASURES = {
  "filter.negative": "from order o / where o.kg < 0",
  "filter.status": 'from order o / where o.status not in ["open", "paid"]',
  "filter.none": "from order o / where o.parcels * 2 > 100",
  "filter.absent": "from order o / where o.id < 0 and o.coupon > 0",
  "total.ids": "from order o / summary sum(o.id * o.id)",
  "join.blocked": "from order o / join customer c / where o.customer == c.id and c.blocked",
  "join.orphans": "from order o / without customer c where o.customer == c.id",
  "group.busiest": "from order o / group: / key parcels = o.parcels / aggregate n = count(1) / summary max(n)",
};

/** `rows` is a multiple of a million. */
function expectedValues(rows) {
  const multiples = (step) => (rows + step - 1n) / step;
  const each = rows / BigInt(CUSTOMERS);
  return {
    "filter.negative": multiples(999_983n),
    "filter.status": multiples(1009n),
    "filter.none": 0n,
    "filter.absent": "error",
    "total.ids": (rows - 1n) * rows * (2n * rows - 1n) / 6n,
    "join.blocked": 999n * each,
    "join.orphans": each,
    "group.busiest": rows / 10n,
  };
}

export async function largeProject(rows) {
  const folder = new Folder(project(MEASURES));
  const stdin = `
    COPY (SELECT i AS id, i % ${CUSTOMERS} AS customer, CAST(i % 10 AS INTEGER) AS parcels,
      CASE WHEN i % 999983 = 0 THEN -1 ELSE i % 997 / 10 END AS kg, NULLIF(i % 5, CASE WHEN i = ${
    rows - 7
  } THEN i % 5 END) AS coupon,
      CASE WHEN i % 1009 = 0 THEN 'lost' WHEN i % 2 = 0 THEN 'open' ELSE 'paid' END AS status
      FROM range(${rows}) AS t(i)) TO 'orders' (FORMAT parquet, FILE_SIZE_BYTES '64MB');
    COPY (SELECT i AS id, i % 1000 = 0 AS blocked FROM range(1, ${CUSTOMERS}) AS t(i)) TO 'customers.parquet';`;
  const { code, stderr } = await run(["duckdb", "-bail"], { cwd: folder.path, stdin });
  assert.equal(code, 0, stderr);
  return folder;
}

export async function judgeLarge(folder, rows, engine) {
  const tables = ["--with", `order=${folder.at("orders")}`, "--with", `customer=${folder.at("customers.parquet")}`];
  const outcomes = await outcomesOf(folder, [...tables, "--engine", engine]);
  const values = Object.fromEntries([...outcomes].map(([id, { kind, value }]) => [id, value ?? kind]));
  assert.deepEqual(
    values,
    expectedValues(BigInt(rows)),
    JSON.stringify([...outcomes.values()].map(({ reason }) => reason)),
  );
  assert.match(outcomes.get("filter.absent").reason, new RegExp(`"o.coupon" is absent: the row \\{'id': ${rows - 7},`));
  return `${outcomes.size} measures gave the values planted in ${rows.toLocaleString("en")} rows`;
}
