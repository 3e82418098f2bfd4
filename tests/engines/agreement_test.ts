/** ORACLE_ENGINE_SEEDS=N tries that many seeds in place of one. */
import assert from "node:assert/strict";
import { isInstalled, run } from "../support/command.ts";
import { assertAgreement, assertPrintedAgreement, outcomesOf, randomWorlds } from "./agreement.ts";
import { HAS_POSTGRESQL, startPostgresql } from "./postgresql_server.ts";
import { fitForPostgresql, tablesSql } from "./postgresql_tables.ts";

const SEEDS = Array.from({ length: Number(Deno.env.get("ORACLE_ENGINE_SEEDS") ?? 1) }, (_, i) => i + 1);
const WITNESSES = ["--witnesses", "1000"];

function filesOf(relations) {
  return [...relations.keys()].flatMap((name) => ["--with", `${name}.jsonl`]);
}

Deno.test("random measures have the same outcome in DuckDB, judged or printed", {
  ignore: !await isInstalled("duckdb", "-version"),
}, async (test) => {
  for (const seed of SEEDS) {
    await test.step(`seed ${seed}`, async () => {
      const { folder, relations, trees } = randomWorlds(seed, { worlds: 2, measures: 30 });
      using _ = folder;
      const args = [...filesOf(relations), "--engine", "duckdb"];
      const theirs = await outcomesOf(folder, [...args, ...WITNESSES]);
      assertAgreement(await outcomesOf(folder, filesOf(relations)), theirs, trees);
      await assertPrintedAgreement(folder, args, {}, theirs, async (stdin) => {
        const { code, stdout, stderr } = await run(["duckdb", "-json"], { cwd: folder.path, stdin });
        assert.equal(code, 0, stderr.slice(0, 500));
        return JSON.parse(stdout).map(Object.values);
      }, 10);
    });
  }
});

Deno.test("random measures have the same outcome in PostgreSQL, judged or printed", {
  ignore: !HAS_POSTGRESQL,
}, async (test) => {
  await using server = await startPostgresql();
  for (const seed of SEEDS) {
    await test.step(`seed ${seed}`, async () => {
      const { folder, relations, trees } = randomWorlds(1000 + seed, {
        worlds: 3,
        measures: 50,
        fit: fitForPostgresql,
      });
      using _ = folder;
      await server.sql(tablesSql(relations, `seed${seed}`));
      const args = [
        ...[...relations.keys()].flatMap((name) => ["--with", `seed${seed}.${name}`]),
        "--engine",
        server.url,
      ];
      const theirs = await outcomesOf(folder, [...args, ...WITNESSES], server.env);
      assertAgreement(await outcomesOf(folder, filesOf(relations)), theirs, trees);
      await assertPrintedAgreement(folder, args, server.env, theirs, async (statement) => {
        const rows = await server.sql(`SET jit = off; SELECT json_agg(printed) FROM (${statement}) AS printed`);
        return JSON.parse(rows).map(Object.values);
      });
    });
  }
});
