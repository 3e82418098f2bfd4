/**
 * `deno task engines [--millions 100] [--measures 200]`: the agreement tests on Spark, and a large judgement there and in
 * DuckDB. It needs Java, `duckdb`, and `pyspark[connect]` in `python3` or in ORACLE_PYTHON.
 */
import { parseArgs } from "node:util";
import { functions, interruptions, randomMeasures, types } from "./checks.ts";
import { startCluster } from "./cluster.ts";
import { judgeLarge, largeProject } from "./scale.ts";

const { values } = parseArgs({
  args: Deno.args,
  options: { millions: { type: "string", default: "100" }, measures: { type: "string", default: "200" } },
});
const rows = Number(values.millions) * 1_000_000;

/** A failure is shown and the rest goes on, since the cluster takes long to start. */
async function step(name, work) {
  const began = performance.now();
  const result = await work().then((seen) => `ok, ${seen}`, (error) => {
    Deno.exitCode = 1;
    return `FAILED, ${error.message}`;
  });
  console.log(`${name} (${((performance.now() - began) / 1000).toFixed(1)} s): ${result}`);
}

using large = await largeProject(rows);
await step("DuckDB, large", () => judgeLarge(large, rows, "duckdb"));
await using cluster = await startCluster();
await step("Spark, types", () => types(cluster));
await step("Spark, large", async () => {
  const seen = await judgeLarge(large, rows, cluster.url);
  const workers = (await cluster.status("executors")).filter(({ id }) => id !== "driver");
  return `${seen}; tasks done by each worker: ${workers.map(({ completedTasks }) => completedTasks).join(", ")}`;
});
await step("Spark, functions", () => functions(cluster));
await step("Spark, random measures", () => randomMeasures(cluster, Number(values.measures)));
await step("Spark, interruptions", () => interruptions(cluster));
