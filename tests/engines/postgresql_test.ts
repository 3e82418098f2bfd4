import assert from "node:assert/strict";
import { POSTGRESQL } from "../../core/sql/dialects/postgresql.ts";
import { Folder, ORACLE } from "../support/command.ts";
import { assertSameResults, functionsProject, sampleRows } from "./functions.ts";
import { freePort, HAS_POSTGRESQL, PASSWORD, startPostgresql } from "./postgresql_server.ts";
import { ENGLISH, project } from "./projects.ts";

const TYPES = `
CREATE SCHEMA "Sales Dept";
CREATE TYPE mood AS ENUM ('sad', 'happy');
CREATE DOMAIN amount AS numeric(10, 2);
CREATE TYPE place AS (city text, zip int);
CREATE TABLE "Sales Dept"."Or""ders.2024" (
  "Id" bigint, "Unit Price" amount, loose numeric, ratio real, paid timestamptz, seen timestamp(3), day date, token uuid,
  mood mood, code char(5), doc json, tags text[], home place, ip inet, blob bytea, "x"";DROP TABLE y;--{{\\" int
);
INSERT INTO "Sales Dept"."Or""ders.2024" VALUES
  (9223372036854775807, 10.50, 3, 0.1, '2025-10-02 10:00:00.25-05', '2025-10-02 00:00', '2025-10-02',
   'A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11', 'sad', 'ab', '{"a": {"n": 1.0, "no": null}}', '{x,y}', ('Lima', 15), '10.0.0.1', 'x', 1),
  (9223372036854775806, 2, 'NaN', 0.1, '2025-10-02 10:00:00-05', NULL, NULL, NULL, 'happy', 'AB', '"text"', '{}', NULL, NULL, NULL, 2);
ALTER DATABASE postgres SET DateStyle = 'SQL, DMY';
ALTER DATABASE postgres SET TimeZone = 'Asia/Tokyo';
ALTER DATABASE postgres SET standard_conforming_strings = off;`;

const ORDERS = `
CREATE TABLE orders AS SELECT i AS id, i % 1000 AS customer, (i % 100)::float8 AS kg, NULLIF(i, 19999) AS box,
  CASE WHEN i % 7 = 0 THEN 'NA' ELSE 'ok' END AS note FROM generate_series(1, 20000) i;
CREATE TABLE customers AS SELECT i AS id, 98.5::float8 AS most FROM generate_series(1, 20000) i;
INSERT INTO customers VALUES (-1, NULL), (NULL, 1);
ANALYZE;
CREATE VIEW slow AS SELECT 1 AS id FROM pg_sleep(600);
CREATE ROLE clerk LOGIN PASSWORD '${PASSWORD}';
GRANT SELECT (kg) ON orders TO clerk;
CREATE SEQUENCE counter;
CREATE VIEW writing AS SELECT nextval('counter') AS id;`;

const SLEEPING = "FROM pg_stat_activity WHERE wait_event = 'PgSleep'";

Deno.test("judging on PostgreSQL", { ignore: !HAS_POSTGRESQL }, async (test) => {
  await using server = await startPostgresql();
  await server.sql(`${TYPES}${ORDERS}CREATE TABLE sample AS ${sampleRows(POSTGRESQL)};`);
  const { env } = server;
  const words = (args) => ["judge", "--engine", server.url, ...ENGLISH, ...args];
  const judge = (folder, ...args) => folder.oracle(words(args), { env });
  const judged = async (folder, ...args) => {
    const { code, stdout, stderr } = await judge(folder, "--json", ...args);
    const { medidas = assert.fail(stderr), no_juzgaron = [] } = JSON.parse(stdout.replaceAll(": NaN", ": null"));
    const entries = [
      ...medidas.map((each) => [each.id, each.valor]),
      ...no_juzgaron.map((each) => [each.id, each.motivo]),
    ];
    return { code, stdout, stderr, medidas, results: Object.fromEntries(entries) };
  };

  await test.step("each function gives what ours gives", async () => {
    using folder = functionsProject();
    await assertSameResults(folder, ["--engine", server.url], env);
  });

  await test.step("the types and names that real tables have", async () => {
    using folder = new Folder(project({
      "a.first": "from order o / where o.id == 9223372036854775807",
      "a.sum": "from order o / summary sum(o.id * 2)",
      "a.price": "from order o / summary sum(o.unit_price)",
      "a.price_equal": "from order o / where o.unit_price == 2",
      "a.nan": "from order o / where o.loose > 0",
      "a.real": "from order o / where o.ratio > 0.1",
      "a.latest": 'from order o / summary max(o.paid) / threshold < "2026" by contract',
      "a.enum": 'from order o / summary min(o.mood) / threshold < "z" by contract',
      "a.padded": "from order o / summary max(length(o.code))",
      "a.nested": "from order o / where has(o.doc.a.no) and missing(o.doc.a.no) and o.doc.a.n < 2 and o.home.zip == 15",
      "a.list": "from order o / summary sum(length(o.tags))",
      "a.blob": "from order o / where has(o.blob)",
      "a.quote": `from order o / where o.code == "x\\\\'; DROP TABLE orders; --\\n\\\\q :x"`,
    }));
    const { code, stdout, results, medidas } = await judged(folder, "--with", 'order="Sales Dept"."Or""ders.2024"');
    assert.equal(code, 2);
    assert.match(stdout, /"valor": 36893488147419103226,/);
    const { "a.sum": _, "a.price_equal": equality, "a.nan": nan, "a.blob": blob, ...values } = results;
    assert.match(equality, /"==" on a float/);
    assert.match(nan, /not finite \(nan\)/);
    assert.match(blob, /"blob" is of type bytea/);
    assert.deepEqual(values, {
      "a.first": 1,
      "a.price": 12.5,
      "a.real": 0,
      "a.latest": "2025-10-02T15:00:00.25",
      "a.enum": "happy",
      "a.padded": 2,
      "a.nested": 1,
      "a.list": 2,
      "a.quote": 0,
    });
    const { id: __, ...witness } = medidas.find(({ id }) => id === "a.first").testigos[0].o;
    assert.deepEqual(witness, {
      unit_price: 10.5,
      loose: 3,
      ratio: 0.1,
      paid: "2025-10-02T15:00:00.25",
      seen: "2025-10-02",
      day: "2025-10-02",
      token: ["a0eebc99", "9c0b", "4ef8", "bb6d", "6bb9bd380a11"].join("-"),
      mood: "sad",
      code: "ab",
      doc: { a: { n: 1, no: null } },
      tags: ["x", "y"],
      home: { city: "Lima", zip: 15 },
      ip: "10.0.0.1",
      'x";drop_table_y;_{{\\': 1,
    });
  });

  await test.step("filters share a scan, and a join looks at no more pairs than it must", async () => {
    const filters = [10, 20, 30, 40, 50, 99].map((kg) => [`f.over${kg}`, `from orders o / where o.kg > ${kg}`]);
    using folder = new Folder(project({
      ...Object.fromEntries(filters),
      "j.unmatched_null":
        "from orders o / join customers c / where has(c.id) / where o.customer == c.id and o.kg > c.most",
      "j.in_steps": "from orders o / join customers c / where has(c.id) and o.customer == c.id / where o.kg > c.most",
      "j.orphans": "from orders o / without customers c where has(c.id) and o.customer == c.id",
      "n.hidden": "from orders o / where o.id < 0 and o.box > 0",
      "n.overflow": "from customers c / where has(c.most) / where c.most * 1e307 > 0",
      "n.beside": "from customers c / where has(c.most)",
    }));
    const before = server.log().length;
    const { results, medidas, stderr } = await judged(folder, "--witnesses", "2", "--timeout", "120");
    assert.deepEqual(filters.map(([id]) => results[id]), [17800, 15800, 13800, 11800, 9800, 0]);
    assert.match(results["j.unmatched_null"], /"c.most" is absent: the row \{'id': -1\}/);
    assert.deepEqual([results["j.in_steps"], results["j.orphans"], results["n.beside"]], [200, 20, 20001]);
    assert.match(results["n.overflow"], /PostgreSQL says: .*overflow/);
    assert.match(stderr, /"o.box" is absent: the row \{'id': 19999.*\n.*n.hidden.oracle:3:/);
    const over = medidas.find(({ id }) => id === "f.over20");
    assert.deepEqual([over.testigos.map(({ o }) => o.id), over.testigos_omitidos], [[21, 22], 15798]);
    const statements = server.log().slice(before).split("\n");
    // One for the counts, and one for the witnesses.
    assert.equal(statements.filter((line) => /CAST\([1-5]0 AS/.test(line)).length, 2);
    assert.ok(statements.some((line) => line.includes("REPEATABLE READ READ ONLY")));
  });

  await test.step("shadows, formats, keys, markers and exit codes", async () => {
    const sombra = { "a.heavy": { desde: "2026-01-01", porque: "known", cota: 200 } };
    using folder = new Folder(project({
      "a.heavy": "from order o / where o.kg > 98",
      "a.noted": "from order o / where missing(o.note)",
      "a.unmet": "from order o / where o.kg < 0 / requires order o where o.kg > 1000",
    }, { sombra }));
    const on = ["--with", "order=PUBLIC.Orders"];
    const shadowed = await judge(folder, ...on, "--measure", "a.heavy", "--key", "order=id", "--witnesses", "1");
    assert.equal(shadowed.code, 0, shadowed.output);
    assert.match(shadowed.stdout, /→ o=99 \+199\n/);
    const all = await judge(folder, ...on, "--null-marker", "NA", "--format", "markdown");
    assert.equal(all.code, 1);
    assert.match(all.stdout, /2857 [^]*NO EVIDENCE[^]*\+2847/);
    const repeated = await judge(folder, ...on, "--key", "order=customer,kg");
    assert.equal(repeated.code, 2);
    assert.match(repeated.stderr, /declares the key \(customer, kg\) and several rows repeat/);
  });

  await test.step("an empty text is a value until it is named a marker, and a table that is not found is named", async () => {
    await server.sql("CREATE TABLE address AS SELECT unnest(ARRAY['', 'x', NULL]) AS zip");
    using folder = new Folder(project({ "a.zip": "from address a / where missing(a.zip)", "a.far": "from depot d" }));
    const { stdout } = await judge(folder);
    assert.match(stdout, /a.zip +1 [^]*finds no table for: depot; .*--with depot=SCHEMA.TABLE/);
    assert.equal((await judged(folder, "--null-marker", "")).results["a.zip"], 2);
  });

  await test.step("what cannot be judged is exit 2, and shows no password", async () => {
    using folder = new Folder(project({ "a.b": "from t t / where t.id < 0" }));
    const failures = [
      [[], /PostgreSQL finds no table for: t\n.*--with t=SCHEMA.TABLE/],
      [["--with", "t=writing"], /read-only transaction/],
      [["--with", "t=orders; DROP TABLE orders"], /has no table 'orders; DROP TABLE orders'/],
      [["--with", "t=slow", "--timeout", "2"], /did not finish in 2 s, and the query was cancelled/],
      [["--with", "t=orders"], /password authentication failed/, { PGPASSWORD: `not-${PASSWORD}` }],
    ];
    for (const [args, expected, more] of failures) {
      const { code, output } = await folder.oracle(words(args), { env: { ...env, ...more } });
      assert.equal(code, 2, output);
      assert.match(output, expected);
      assert.ok(!output.includes(PASSWORD));
    }
    const asClerk = ["judge", "--engine", server.url.replace("tester", "clerk"), "--with", "t=orders", ...ENGLISH];
    assert.match((await folder.oracle(asClerk, { env })).stderr, /this user may not read the column "id" of orders/);
    const closed = await folder.oracle(["judge", "--engine", `postgresql://127.0.0.1:${freePort()}/x`, ...ENGLISH]);
    assert.equal(closed.code, 2);
    assert.match(closed.stderr, /could not connect to PostgreSQL: .*refused/);
    assert.equal(await server.sql(`SELECT count(*) ${SLEEPING}; SELECT is_called FROM counter`), "0\nf");
  });

  await test.step("Ctrl-C cancels the query on the server, and a lost connection is exit 2", async () => {
    using folder = new Folder(project({ "a.b": "from slow t / where t.id < 0" }));
    const whileRunning = async (act) => {
      const [program, ...args] = [...ORACLE, ...words([])];
      const child = new Deno.Command(program, { args, cwd: folder.path, env, stdout: "piped", stderr: "piped" })
        .spawn();
      await server.sql(
        `DO $$ BEGIN FOR i IN 1..1200 LOOP EXIT WHEN EXISTS (SELECT ${SLEEPING} AND application_name = 'oracle'); ` +
          "PERFORM pg_sleep(0.1), pg_stat_clear_snapshot(); END LOOP; END $$",
      );
      await act(child);
      const { code, stderr } = await child.output();
      assert.equal(await server.sql(`SELECT count(*) ${SLEEPING}`), "0");
      return { code, stderr: new TextDecoder().decode(stderr) };
    };
    assert.equal((await whileRunning((child) => child.kill("SIGINT"))).code, 130);
    const cancelled = await whileRunning(() => server.sql(`SELECT pg_cancel_backend(pid) ${SLEEPING}`));
    assert.equal(cancelled.code, 2);
    assert.match(cancelled.stderr, /COULD NOT JUDGE.*canceling statement due to user request/);
    const lost = await whileRunning(() => server.sql(`SELECT pg_terminate_backend(pid) ${SLEEPING}`));
    assert.equal(lost.code, 2);
    assert.match(lost.stderr, /the connection to PostgreSQL was lost/);
  });

  await test.step("what `sql` prints with no engine to ask runs there", async () => {
    using folder = new Folder(project({
      "a.heavy": "from order o / where o.kg > 98",
      "a.join": "from order o / without customers c where has(c.id) and o.customer == c.id",
      "a.null": "from order o / where o.box < 0",
      "a.text": 'from order o / where o.note < "a" and o.id == 7 / threshold == 1 by contract',
    }, { sombra: { "a.heavy": { desde: "2026-01-01", porque: "known", cota: 200 } } }));
    const printed = async (...args) => {
      const tables = ["--with", "order=public.orders", "--with", "customers"];
      const { stdout, stderr } = await folder.oracle(["sql", "--dialect", "postgres", ...tables, ...ENGLISH, ...args]);
      assert.match(stdout, /^-- Types assumed[^]*order.kg: number/, stderr);
      return server.sql(stdout);
    };
    assert.equal(await printed(), "a.heavy|shadowed|200\na.join|red|20\na.null|error|\na.text|green|1");
    assert.equal(await printed("--failing"), "a.join|red|20\na.null|error|");
  });
});
