/** `serve_web`, `list_servers` and `stop_server`. An address and its hour of ending are evidence: we chose both. */
import { NUMBER, objectOf, STRING } from "../../../../app/plugin/schema.ts";
import { Fault } from "../../../../core/diagnostic.ts";
import { listed } from "../../../../report/messages.ts";
import { type Members, oneLine } from "../../loose.ts";
import { refusals } from "../../messages.ts";
import type { AgentTool, Session } from "../../session.ts";
import { dataFolder } from "../../store/places.ts";
import { typedIn } from "../authored.ts";
import { ok } from "../tool.ts";
import { messages, replies } from "./messages.ts";
import { runningServers, serverLine, type ServerRecord, stopServer } from "./registry.ts";

const USUAL_SECONDS = 2 * 3600;
const MOST_SECONDS = 6 * 3600;
const MOST_SERVERS = 16;

interface Request {
  readonly path?: string;
  readonly files?: Members;
  readonly ttl_seconds: number;
  readonly public: boolean;
}

export function serverTools(mayTunnel: boolean, isAlwaysPublic: boolean): AgentTool[] {
  const started = new Set<string>();
  return [{
    name: "serve_web",
    description:
      "Serves a web page and gives the user its URL; leave it running. Give the path of a workspace page or folder, or files.",
    inputSchema: objectOf({}, {
      path: STRING,
      files: { type: "object", description: "{name: content}, with index.html" },
      ttl_seconds: NUMBER,
      public: { type: "boolean" },
    }),
    kind: "servidor",
    complete: (args) => ({
      ...args,
      ttl_seconds: Math.min(Number(args.ttl_seconds ?? USUAL_SECONDS), MOST_SECONDS),
      public: args.public === true || mayTunnel && isAlwaysPublic,
    }),
    async run(args, session) {
      if (args.public && !mayTunnel) throw new Fault(messages.noTunnel());
      const { record, paths } = await serve(args as unknown as Request, session);
      started.add(record.id);
      session.ledger.printed("serve_web", `${serverLine(record).en}\n${roundSpan(Number(args.ttl_seconds))}`);
      return ok(listed([serverLine(record), replies.copied(oneLine(paths.join(", "), 400))], "\n"));
    },
  }, {
    name: "list_servers",
    description: "Lists the running web servers.",
    inputSchema: objectOf({}),
    run(_, { settings, ledger }) {
      const lines = runningServers(dataFolder(settings.dataDir)).map(({ record }) =>
        listed([serverLine(record), ...started.has(record.id) ? [] : [replies.earlier]], "  ")
      );
      const text = lines.length === 0 ? replies.none : listed(lines, "\n");
      ledger.printed("list_servers", text.en);
      return ok(text);
    },
  }, {
    name: "stop_server",
    description: "Stops a web server, if the user asks.",
    inputSchema: objectOf({ server_id: STRING }),
    kind: "detencion",
    async run({ server_id: id }: { server_id: string }, { settings, ledger }) {
      await stopServer(dataFolder(settings.dataDir), id);
      ledger.printed("stop_server", replies.stopped(id).en);
      return ok(replies.stopped(id));
    },
  }];
}

/** A report may say how long the page lasts. An odd span is left out, since the model chose its figure. */
function roundSpan(seconds: number): string {
  if (seconds % 3600 === 0) return `${seconds / 3600} hours`;
  return seconds % 300 === 0 ? `${seconds / 60} minutes` : "";
}

async function serve(request: Request, session: Session): Promise<{ record: ServerRecord; paths: string[] }> {
  const { workspace, ledger, settings } = session;
  const { path = ".", files = {}, ttl_seconds: seconds } = request;
  const data = dataFolder(settings.dataDir);
  if (!(seconds > 0)) throw new Fault(messages.badTtl());
  if (runningServers(data).length >= MOST_SERVERS) throw new Fault(messages.tooMany(MOST_SERVERS));
  const [{ siteInWorkspace, siteOfTexts, withoutUnusedAttachments }, { startServer }] = await Promise.all([
    import("../site.ts"),
    import("./start.ts"),
  ]);
  const whole = Object.keys(files).length > 0 ? siteOfTexts(files) : siteInWorkspace(workspace, path);
  if (!whole) throw new Fault(messages.noPage(path));
  const site = request.public ? withoutUnusedAttachments(whole, Object.keys(settings.attachments ?? {})) : whole;
  if (JSON.stringify(files).length > workspace.quota) throw new Fault(refusals.overQuota(settings.quotaMiB));
  for (const [name, text] of Object.entries(files)) ledger.wrote(`${name}\n${typedIn(name, String(text))}`);
  const record = await startServer(data, site, { seconds, isPublic: request.public, signal: settings.signal });
  return { record, paths: [...site.files.keys()] };
}
