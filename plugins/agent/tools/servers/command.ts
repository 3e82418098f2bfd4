/** `oracle agent servers`: what runs have left serving. */
import type { InputOf } from "../../../../app/plugin/params.ts";
import type { Notice } from "../../../../report/model.ts";
import type { SERVERS } from "../../input.ts";
import { dataFolder } from "../../store/places.ts";
import { replies } from "./messages.ts";
import { runningServers, serverLine, stopServer } from "./registry.ts";

export async function listServers({ stop, dataDir, json }: InputOf<typeof SERVERS>): Promise<Notice> {
  const data = dataFolder(dataDir);
  for (const id of stop) await stopServer(data, id);
  const servers = runningServers(data).map(({ record }) => record);
  if (json) {
    const listing = { schema: "oracle.servidores/v1", servers };
    return { kind: "notice", exitCode: 0, data: `${JSON.stringify(listing, null, 2)}\n` };
  }
  const lines = [...stop.map(replies.stopped), ...servers.length === 0 ? [replies.none] : servers.map(serverLine)];
  return { kind: "notice", exitCode: 0, lines };
}
