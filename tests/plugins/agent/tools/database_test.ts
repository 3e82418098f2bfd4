import assert from "node:assert/strict";
import { DatabaseSync } from "node:sqlite";
import { placeOf } from "../../../../plugins/agent/tools/database/address.ts";
import { literalsOfQuery, statementCount } from "../../../../plugins/agent/tools/database/literals.ts";
import { sqliteAt } from "../../../../plugins/agent/tools/database/sqlite.ts";
import { HAS_POSTGRESQL, startPostgresql } from "../../../engines/postgresql_server.ts";
import { APART_ARGUMENT } from "../../../../plugins/agent/input.ts";
import { assertEach, call, Home, script } from "../support.ts";
import { commanded } from "./support.ts";

const sql = (query) => call("query_database", { query });
const SALES = `create table sales (city text, units bigint, year int);
  insert into sales values ('Lugo', 1204, 2024), ('Cádiz', 877, 2024), (null, 9007199254740993, 2023);`;
const COUNTING = "with recursive n(i) as (select 1 union all select i + 1 from n)";

const SHARED = [
  [
    sql("select sum(units) as total, year from sales where year = 2024 group by year;"),
    /^ok: total \| year\n2081 \| 2024\n\(rows: 1\)$/,
  ],
  [
    sql("```sql\nselect city, units, units from sales order by 2 desc -- a; b\n```"),
    /NULL( \| 9007199254740993){2}\nLugo.*\nCádiz/,
  ],
  [sql("select 48250"), /48250[^]*read no table, so it is not evidence/],
  [sql("select 48000 + 251"), /48251[^]*not evidence/],
  [sql(`select 48252, '48253 units', 42, city as "48254" from sales limit 1`), /48252 \| 48253 units \| 42 \| Lugo/],
  [sql(`${COUNTING} select -i * 1000 from n`), /\n-200000\n\(there are more rows/],
  [sql("select 1; delete from sales"), /^failed: one call takes one query/],
  [sql("drop table sales"), /^failed: that is no query/],
  [sql("delete from sales returning city"), /^failed: .*read-?only/],
  [sql("select nothing_here from sales"), /^failed: .* says: .*nothing_here/],
  [sql("select city from sales where units < 0"), /^ok: city\n\(rows: 0\)$/],
];
const REPORT = "We sold 2081 units in 2024. Also 48250, 48251, 48252, 48253, 48254 and 42.";
const STANDINGS = {
  2081: "backed",
  48250: "unbacked",
  48251: "unbacked",
  48252: "echoed",
  48253: "echoed",
  48254: "unbacked",
  42: "echoed",
};

async function ask(home, flags, cases, options) {
  const ran = await commanded(home, ["--agent", "analyst", ...flags], cases.map(([each]) => each), REPORT, options);
  assertEach(ran.seen, cases.map(([, pattern]) => pattern));
  assert.deepEqual(ran.standings, STANDINGS);
  assert.equal(ran.code, 1, ran.output);
  return ran;
}

function salesIn(home) {
  const database = new DatabaseSync(home.at("my sales.db"));
  database.exec(`pragma journal_mode = wal; ${SALES}`);
  database.close();
  return home.at("my sales.db");
}

Deno.test("SQLite is read and never changed, and a query's own figures are no evidence", async () => {
  using home = new Home();
  const path = salesIn(home);
  const before = Deno.readFileSync(path);
  await ask(home, ["--database", "my sales.db"], [
    ...SHARED,
    [sql(`vacuum into '${home.at("copy.db")}'`), /^failed: that is no query/],
    [sql(`attach '${home.at("other.db")}' as other`), /^failed/],
    [sql("select json(iif(units = 877, city, units)) from sales"), /^failed: .*malformed JSON/],
    [sql("pragma table_info(sales)"), /^ok: cid \| name/],
  ]);
  assert.deepEqual(Deno.readFileSync(path), before);
  assert.deepEqual([...Deno.readDirSync(home.path)].map(({ name }) => name).filter((name) => /db/.test(name)), [
    "my sales.db",
  ]);
});

Deno.test("a query ends at its time", async () => {
  using home = new Home();
  const writer = new DatabaseSync(home.at("busy.db"));
  writer.exec(SALES);
  const waiting = sqliteAt(home.at("busy.db")).query("select * from sales", { rows: 1, seconds: 0.1, mebibytes: 512 });
  // Locked before the query is sent. Unlike an endless one, it then uses no processor.
  writer.exec("begin exclusive");
  await assert.rejects(waiting, /0\.1 s/).finally(() => writer.close());
});

Deno.test("the database of config.json is described to the model", async () => {
  using home = new Home({
    "config/config.json": '{"database": {"url": "../my sales.db"}}',
    "notes.txt": "no database",
  });
  salesIn(home);
  const actions = [sql("select max(units) from sales where year = 2024")];
  const run = await home.run(script(actions, "The most was 1204."), { preset: "analyst" });
  assertEach(run.seen, [/1204/]);
  assert.deepEqual(run.failing, []);
  assert.match(JSON.stringify(run.requests[1].tools), /SQLite database. Tables: sales\(city, units, year\)/);

  const start = (options) => home.run(script([], "x"), { preset: "analyst", ...options });
  await assert.rejects(start({ database: home.at("none.db") }), /none\.db/);
  await assert.rejects(start({ database: home.at("notes.txt") }), /SQLite/);
  await assert.rejects(start({ database: home.at("my sales.db"), preset: "coder" }), /query_database/);
});

Deno.test(
  "PostgreSQL itself keeps an owner from writing, and no password is shown",
  { ignore: !HAS_POSTGRESQL },
  async () => {
    using home = new Home();
    await using server = await startPostgresql();
    await server.sql(
      `create role clerk login password '${"p@ss/w0rd:1"}'; grant create on schema public to clerk; set role clerk;
    ${SALES} create sequence tickets;
    create function wipe() returns int language sql as 'delete from sales; select 1';
    create function sold() returns bigint language plpgsql as 'begin return (select min(units) from sales); end';`,
    );
    const address = server.url.replace("postgresql://tester", "postgresql+psycopg://clerk:p%40ss/w0rd:1");
    const { output } = await ask(home, [], [
      ...SHARED,
      [sql("select wipe()"), /^failed: .*read-only transaction/],
      [sql("select nextval('tickets')"), /^failed: .*read-only transaction/],
      [sql("select set_config('transaction_read_only', 'off', true), wipe()"), /^failed: .*before any query/],
      [sql(`select 1 \\g ${home.at("written")}`), /^failed: .*syntax error/],
      [sql("select sold()"), /^ok: sold\n877\n\(rows: 1\)$/],
      [sql(`select E'a,"b"\\nc' as x, '' as y from sales limit 1`), /\na,"b" c \| \n/],
    ], { env: { ORACLE_DATABASE_URL: address, PATH: server.path } });
    assert.doesNotMatch(output + home.read("events.jsonl"), /w0rd/);
    assert.equal(await server.sql("select count(*) from sales"), "3");

    const start = (database, actions = [], more = {}) =>
      home.run(script(actions, "x"), { preset: "analyst", database, ...more });
    await assert.rejects(
      start(address.replace("w0rd", "wr0ng")),
      ({ message }) => /authentication failed/.test(message) && !/wr0ng/.test(message),
    );
    const asSuperuser = server.url.replace("tester", `tester:${server.env.PGPASSWORD}`);
    await assert.rejects(start(asSuperuser), /superus/);
    home.write({ "config/config.json": '{"database": {"allow_superuser": true}}' });
    const allowed = await start(asSuperuser, [sql("select wipe()"), sql("select pg_sleep(60)")], { codeSeconds: 1 });
    assertEach(allowed.seen, [/read-only transaction/, /stopped after 1 s/]);

    const onTheLine = await commanded(home, ["--agent", "analyst", "--database", address], [], "x");
    assert.equal(onTheLine.code, 2);
    assert.match(onTheLine.output, /holds a password/);
    assert.doesNotMatch(onTheLine.output, /w0rd/);
  },
);

Deno.test("the command can be its own SQLite process, as a compiled binary must", async () => {
  using home = new Home();
  const stdin = JSON.stringify({ address: salesIn(home), sql: "select count(*) from sales", rows: 1 });
  assert.deepEqual(JSON.parse((await home.oracle([APART_ARGUMENT, "sqlite"], { stdin })).stdout).rows, [["3"]]);
});

Deno.test("an address is read as libpq and SQLAlchemy write it, and no error repeats it", () => {
  assert.deepEqual(placeOf("sqlite:///a.db"), { kind: "sqlite", path: "a.db" });
  assert.deepEqual(placeOf("sqlite:////srv/a.db?mode=rw"), { kind: "sqlite", path: "/srv/a.db" });
  assert.deepEqual(placeOf("C:\\data\\a.db"), { kind: "sqlite", path: "C:\\data\\a.db" });
  const read = (address) => Object.values(placeOf(address)).slice(1);
  assert.deepEqual(read("postgres://u:a@b%@db:5432/x"), ["postgresql://u@db:5432/x", "a@b%"]);
  assert.deepEqual(read("postgresql://db:5432/x?user=a@b"), ["postgresql://db:5432/x?user=a@b", undefined]);
  for (const address of ["mysql://u:hunter2@db/x", "postgresql://db/x?password=hunter2", "host=db password=hunter2"]) {
    assert.throws(() => placeOf(address), ({ message }) => !message.includes("hunter2"));
  }
});

Deno.test("the literals of a query are those that could reach its result", () => {
  const cases = {
    "select round(avg(x) * 100, 2), count(1), coalesce(sum(y), 0) from t where z > 5000 order by 1 limit 10": [],
    "select sum(case when x > 5000 and y in (7, 8) then 1 else 0 end) / 12 from t having sum(x) > 900": [],
    "select x from t where y in (select 7 from u) and d like '2024%' -- 48250": [],
    "select strftime('%Y', d), printf('%.2f', x), q2 from t": [],
    "select 42, -7, max(43), coalesce(null, 44) from t": ["42", "7", "43", "44"],
    "select case when x > 1 then 45 else 4.5e3 end, 0xff, 1_500 from t": ["45", "4500", "255", "1500"],
    "select x * 0 + 48250 from t where x > 9 union select 48251": ["48250", "48251"],
    "select distinct on (x) 46, $a$47$a$, E'48', v from t join (values (49)) as w(v) on x = 9": [
      "46",
      "47",
      "48",
      "49",
    ],
    "select count(*) filter (where x > 9), sum(x) over (order by y), 50 from t": ["50"],
    "select round(42, 1), t.limit, 51, x as offset, 52 from t": ["42", "51", "52"],
    "select percentile_cont(0.5) within group (order by x), 53 from t": ["00.5", "53"],
    "select v.y from t join u on t.x in (7, 8) and u.x = 9, (select 54 y) v order by 1, 2": ["54"],
    "select g from t, generate_series(1, 99999) g where g = 48250": ["99999", "48250"],
  };
  for (const [query, numbers] of Object.entries(cases)) {
    assert.deepEqual(literalsOfQuery(query).match(/^\d.*/gm) ?? [], numbers, query);
  }
  assert.deepEqual(["", "-- x", "select ';';;", "select 1; select 2"].map(statementCount), [0, 0, 1, 2]);
});
