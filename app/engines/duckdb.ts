/** DuckDB through its command, over files. Its database is in memory, and what does not fit goes to a temporary folder. */
import { DUCKDB } from "../../core/sql/dialects/duckdb.ts";
import { Scratch } from "../system/scratch.ts";
import type { Deadline, Engine } from "./engine.ts";
import { Stamps } from "./files/stamps.ts";
import { tableOfFiles } from "./files/table.ts";
import { messages } from "./messages.ts";
import { ROWS, Session } from "./session.ts";

export function openDuckdb(deadline: Deadline): Engine {
  const scratch = new Scratch("oracle-duckdb-");
  const opening = [
    ".bail off",
    `SET temp_directory = ${DUCKDB.quoteText(scratch.path)};`,
    "SET autoinstall_known_extensions = false;",
    "SET enable_progress_bar = false;",
    "",
  ];
  let session: Session;
  try {
    session = new Session({
      title: DUCKDB.title,
      words: ["duckdb", "-batch", "-list", "-noheader", "-init", Deno.build.os === "windows" ? "NUL" : "/dev/null"],
      env: { DUCKDB_AGENT_MODE: "0", NO_COLOR: "1" },
      notInstalled: messages.noDuckdb(),
      opening: opening.join("\n"),
      request: (sql, mark) =>
        `SELECT '${ROWS}' || COALESCE(to_json(list(result)), '[]') FROM (${sql}) AS result;\n` +
        `SELECT '${mark}';\nSELECT error('${mark}');\n`,
    }, deadline);
  } catch (error) {
    scratch[Symbol.dispose]();
    throw error;
  }
  const stamps = new Stamps();
  return {
    dialect: DUCKDB,
    query: (sql) => session.query(sql),
    table: (request) => tableOfFiles(session, request, stamps),
    refuseChanged: () => stamps.refuseChanged(),
    async [Symbol.asyncDispose]() {
      await session[Symbol.asyncDispose]();
      scratch[Symbol.dispose]();
    },
  };
}
