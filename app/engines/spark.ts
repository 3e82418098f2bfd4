/** Spark through Spark Connect, with the client that `pyspark` brings. */
import { Fault } from "../../core/diagnostic.ts";
import { SPARK } from "../../core/sql/dialects/spark.ts";
import type { SqlTable } from "../../core/sql/table.ts";
import { Refusal } from "../refusal.ts";
import { pythonCommand } from "../system/python.ts";
import { typedTable } from "./columns.ts";
import type { Deadline, Engine, TableRequest } from "./engine.ts";
import { messages } from "./messages.ts";
import { nameParts } from "./names.ts";
import { Session } from "./session.ts";
import { SCRIPT } from "./spark_host.py.ts";

export async function openSpark(url: string, deadline: Deadline): Promise<Engine> {
  const python = pythonCommand();
  // With `-c` the current folder comes first on the import path, where a user's `json.py` would run.
  const script = `import sys; sys.path.remove("") if "" in sys.path else None; exec(${JSON.stringify(SCRIPT)})`;
  const session = new Session({
    title: SPARK.title,
    words: [python, "-X", "utf8", "-c", script, url],
    notInstalled: messages.noPyspark(python),
    opening: "",
    request: (sql, mark) => `${JSON.stringify([sql, mark])}\n`,
  }, deadline);
  try {
    // It gives no rows, so it starts no job and needs no free worker.
    await session.query("SELECT '' AS c1 WHERE FALSE");
  } catch (error) {
    await session[Symbol.asyncDispose]();
    const isMissing = error instanceof Fault && /No module named|PACKAGE_NOT_INSTALLED/.test(error.message);
    throw isMissing ? new Refusal("motor_fallido", messages.noPyspark(python)) : error;
  }
  return {
    dialect: SPARK,
    query: (sql) => session.query(sql),
    table: (request) => tableIn(session, request),
    [Symbol.asyncDispose]: () => session[Symbol.asyncDispose](),
  };
}

/** What has a slash is a path of Parquet files, as the cluster sees it. */
export function sparkTable(written: string): string {
  if (/\.(csv|tsv|jsonl?|ndjson)(\.gz)?$/i.test(written)) throw new Fault(messages.sparkGuessesTypes(written));
  if (/^[^"`]*\//.test(written)) return `parquet.${SPARK.quoteName(written)}`;
  return nameParts(written).map(({ text }) => SPARK.quoteName(text)).join(".");
}

async function tableIn(session: Session, request: TableRequest): Promise<SqlTable | undefined> {
  const from = sparkTable(request.sources[0].paths[0]);
  const rows = await session.query(`DESCRIBE ${from}`).catch((error) => {
    if (error instanceof Fault && error.message.includes("TABLE_OR_VIEW_NOT_FOUND")) return undefined;
    throw error;
  });
  const columns = rows?.map(([type, names]) => {
    const path: string[] = JSON.parse(names!);
    return { name: path.join("."), type: type!, path: path.length > 1 ? path : undefined };
  });
  return columns && typedTable(SPARK, from, columns, request);
}
