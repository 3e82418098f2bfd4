/** What the tests in CI hold DuckDB and PostgreSQL to, on Spark. Each says what it saw. */
import assert from "node:assert/strict";
import { writeJson } from "../../../core/json/write.ts";
import { SPARK } from "../../../core/sql/dialects/spark.ts";
import { Folder, ORACLE } from "../../support/command.ts";
import { assertAgreement, assertPrintedAgreement, outcomesOf, randomWorlds } from "../agreement.ts";
import { assertSameResults, functionsProject, sampleRows, TEXTS } from "../functions.ts";
import { fitForParquet, writeParquet } from "../parquet_tables.ts";
import { ENGLISH, project } from "../projects.ts";

export async function randomMeasures(cluster, measures, seed = 2001) {
  const sizes = { worlds: 2, measures: Math.ceil(measures / 2), fit: fitForParquet, refused: /"doc|"\[\]"\]/ };
  const { folder, relations, trees } = randomWorlds(seed, sizes);
  using _ = folder;
  await writeParquet(folder, relations);
  const names = [...relations.keys()];
  const args = [
    ...names.flatMap((name) => ["--with", `${name}=${folder.at(`${name}.parquet`)}`]),
    "--engine",
    cluster.url,
  ];
  const ours = await outcomesOf(folder, names.flatMap((name) => ["--with", `${name}.jsonl`]));
  const theirs = await outcomesOf(folder, [...args, "--witnesses", "1000"]);
  const counts = assertAgreement(ours, theirs, trees);
  await assertPrintedAgreement(folder, args, {}, theirs, (statement) => cluster.sql(statement), 10);
  return `${trees.size} agree: ${JSON.stringify(counts)}`;
}

export async function functions(cluster) {
  using folder = functionsProject();
  await cluster.sql("DROP TABLE IF EXISTS sample", `CREATE TABLE sample USING parquet AS ${sampleRows(SPARK)}`);
  await assertSameResults(folder, ["--engine", cluster.url]);
  return `the same on ${TEXTS.length} texts`;
}

export async function types(cluster) {
  await cluster.sql(
    "DROP TABLE IF EXISTS typed",
    "CREATE TABLE typed (Id BIGINT, `Unit Price` DECIMAL(10, 2), ratio FLOAT, paid TIMESTAMP, seen TIMESTAMP_NTZ, day DATE, " +
      "code CHAR(5), name STRING COLLATE UTF8_LCASE, home STRUCT<city: STRING, zip: INT>, tags ARRAY<STRING>) USING parquet",
    "INSERT INTO typed VALUES (9223372036854775807, 10.50, 0.1, TIMESTAMP '2025-10-02 10:00:00.25-05:00', " +
      "TIMESTAMP_NTZ '2025-10-02 00:00:00', DATE '2025-10-02', 'ab', 'B', struct('Lima', 15), array('x'))",
  );
  using folder = new Folder(project({
    "a.all": 'from typed t / where t.home.zip == 15 and t.name < "a" and t.name != "b" and t.ratio <= 0.1',
    "a.span": "from typed t / summary sum(seconds_between(t.day, t.paid))",
    "a.sum": "from typed t / summary sum(t.id * 2)",
    "a.wrap": "from typed t / summary max(t.id * t.id * t.id)",
    "a.list": "from typed t / summary max(length(t.tags))",
  }));
  const outcomes = await outcomesOf(folder, ["--engine", cluster.url]);
  assert.equal(
    writeJson(outcomes.get("a.all").witnesses ?? outcomes.get("a.all").reason),
    '[{"t": {"id": 9223372036854775807, "unit_price": 10.5, "ratio": 0.1, "paid": "2025-10-02T15:00:00.25", ' +
      '"seen": "2025-10-02", "day": "2025-10-02", "code": "ab", "name": "B", "home": {"city": "Lima", "zip": 15}, "tags": ["x"]}}]',
  );
  assert.deepEqual([outcomes.get("a.span").value, outcomes.get("a.sum").value], [54000.25, 18446744073709551614n]);
  assert.match(outcomes.get("a.wrap").reason, /Spark says: .*OUT_OF_RANGE/);
  assert.match(outcomes.get("a.list").reason, /Spark cannot compute this expression/);
  return "as documented";
}

/** It ends the server, so it goes last. */
export async function interruptions(cluster) {
  await cluster.sql("CREATE OR REPLACE VIEW endless AS SELECT id FROM range(100000000000000)");
  using folder = new Folder(project({ "a.b": "from endless t / where t.id < 0" }));
  const runningJobs = async () =>
    (await cluster.status("jobs?status=running")).filter(({ numActiveTasks }) => numActiveTasks > 0).length;
  const waitFor = async (jobs) => {
    for (let waited = 0; await runningJobs() !== jobs; waited++) {
      assert.ok(waited < 240, `there never were ${jobs} running jobs`);
      await new Promise((resolve) => setTimeout(resolve, 500));
    }
  };
  const whileRunning = async (act, ...flags) => {
    const [program, ...args] = [...ORACLE, "judge", "--engine", cluster.url, ...ENGLISH, ...flags];
    const child = new Deno.Command(program, { args, cwd: folder.path, stdout: "piped", stderr: "piped" }).spawn();
    await waitFor(1);
    await act(child);
    const { code, stderr } = await child.output();
    return `${code} ${new TextDecoder().decode(stderr)}`;
  };
  assert.match(await whileRunning((child) => child.kill("SIGINT")), /^130/);
  await waitFor(0);
  assert.match(await whileRunning(() => {}, "--timeout", "40"), /^2 .*did not finish in 40 s/);
  await waitFor(0);
  assert.match(await whileRunning(() => cluster.stopServer()), /^2 .*the connection to Spark was lost/);
  return "Ctrl-C and a time-out each left no running job; a killed server was exit 2";
}
