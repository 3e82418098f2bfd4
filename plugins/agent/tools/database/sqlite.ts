import { readOnlyAddress } from "../../../../app/evidence/stores/sqlite.ts";
import { absolute, shownPath, usingFile } from "../../../../app/system/files.ts";
import { Fault } from "../../../../core/diagnostic.ts";
import { oneLine } from "../../loose.ts";
import { launchOf } from "../apart.ts";
import { type Database, runClient } from "./database.ts";
import { messages } from "./messages.ts";
import type { SqliteReply, SqliteRequest } from "./sqlite_host.ts";

const TITLE = "SQLite";
const STARTING_SECONDS = 2;
const SCHEMA = `select t.name, (select group_concat(name, ', ') from pragma_table_info(t.name))
  from pragma_table_list t
  where t.schema = 'main' and t.type <> 'shadow' and t.ncol > 0 and t.name not like 'sqlite\\_%' escape '\\' order by 1`;

export function sqliteAt(path: string): Database {
  return {
    title: TITLE,
    schemaQuery: SCHEMA,
    async query(sql, limits) {
      const address = usingFile(path, () => readOnlyAddress(absolute(path)));
      const request: SqliteRequest = { address, sql, rows: limits.rows };
      const client = { ...launchOf("sqlite"), clearEnv: true, graceSeconds: STARTING_SECONDS };
      const { code, stdout, stderr } = await runClient({ ...client, input: JSON.stringify(request) }, limits);
      const reply: SqliteReply = code === 0 ? JSON.parse(stdout) : { kind: "error", message: stderr };
      if (reply.kind === "rows") return reply;
      if (reply.kind === "no query") throw new Fault(messages.notAQuery());
      throw new Fault(messages.says(`${TITLE} (${shownPath(path)})`, oneLine(reply.message, 600)));
    },
  };
}
