import { misuse } from "../../app/plugin/params.ts";
import type { Context, Progress, Tool } from "../../app/plugin/plugin.ts";
import { toolsOf } from "../../app/plugin/tool.ts";
import { namedProject, projectAround } from "../../app/project/locate.ts";
import { CodedFault } from "../../app/refusal.ts";
import { usingFile } from "../../app/system/files.ts";
import { VERSION } from "../../app/version.ts";
import type { Lang } from "../../core/diagnostic.ts";
import { readJson } from "../../core/json/read.ts";
import { suggest } from "../../core/suggest.ts";
import type { JsonObject } from "../../core/value.ts";
import type { Report, TextLine } from "../../report/model.ts";
import { wording } from "../../report/text/terminal.ts";
import { checkedArguments } from "./arguments.ts";
import { messages } from "./messages.ts";
import { failureOf, resultOf } from "./result.ts";
import { CallToolRequestSchema, ErrorCode, ListToolsRequestSchema, McpError, Server } from "./sdk.ts";
import { LineTransport } from "./transport.ts";

/** Fixed at start. No call can change any of it. */
interface Input {
  readonly project?: string;
  readonly toolNames: ReadonlyArray<readonly string[]>;
  readonly allowsCommands: boolean;
}

export async function serve({ project, toolNames, allowsCommands }: Input, context: Context): Promise<Report> {
  const { lang } = context;
  const folder = namedProject(project) ?? projectAround(".") ?? ".";
  const root = usingFile(folder, () => Deno.realPathSync(`${folder}/.`));
  const tools = chosen((await Promise.all(context.toolchain.plugins.map(toolsOf))).flat(), toolNames.flat());
  const isAllowed = ({ effect }: Tool): boolean => effect !== "runs" || allowsCommands;
  // Standard output is the protocol's.
  console.log = console.info = console.debug = console.error;
  const server = new Server({ name: "oracle", version: VERSION }, { capabilities: { tools: {} } });
  const transport = new LineTransport();
  const interrupted = Promise.withResolvers<void>();
  const running = new Set<Promise<unknown>>();

  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: tools.filter(isAllowed).map(listing) }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }, request) => {
    const tool = tools.find(({ name }) => name === params.name);
    if (!tool) throw new McpError(ErrorCode.InvalidParams, messages.unknownTool(params.name)[lang]);
    const requestText = transport.pending.get(request.requestId)!;
    const progressToken = params._meta?.progressToken;
    const progress = progressOf(lang, (progress, message) => {
      if (progressToken === undefined) return;
      request.sendNotification({ method: "notifications/progress", params: { progressToken, progress, message } });
    });
    let signal: AbortSignal | undefined;
    const served = {
      root,
      progress,
      // Until some call has work to clean up, an interrupt ends the server at once, even in the middle of a judgement.
      get signal(): AbortSignal {
        context.signal.onabort = () => interrupted.resolve();
        return signal ??= AbortSignal.any([request.signal, context.signal]);
      },
    };
    const result = context.serve(served, (call) => {
      if (!isAllowed(tool)) throw new CodedFault("COMANDOS_NO_PERMITIDOS", messages.needsCommands(tool.name));
      const args = checkedArguments(tool, params.arguments ?? {});
      return tool.run(args, call, () => exactArguments(requestText, Object.keys(args)));
    }).then(resultOf).catch((error) => failureOf(error, lang));
    running.add(result);
    return result.finally(() => running.delete(result));
  });
  await server.connect(transport);
  await Promise.race([transport.listen(), interrupted.promise]);
  // A cancelled call may still be cleaning up.
  await Promise.all(running);
  return { kind: "notice", exitCode: 0 };
}

/** Each name is a set's or a tool's. With none, all of them. */
function chosen(all: readonly Tool[], names: readonly string[]): Tool[] {
  const sets = [...new Set(all.map(({ set }) => set!))];
  const known = [...sets, ...all.map(({ name }) => name)];
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) misuse(messages.unknownSet(unknown, sets, suggest(unknown, known)));
  return all.filter(({ name, set }) => names.length === 0 || names.includes(name) || names.includes(set!));
}

function listing({ name, description, inputSchema, outputSchema, effect }: Tool): object {
  const runs = effect === "runs";
  const annotations = { readOnlyHint: effect === "reads", destructiveHint: runs, openWorldHint: runs };
  return { name, description, inputSchema, outputSchema, annotations };
}

/** `names` lacks the optional arguments that came as `null`. */
function exactArguments(requestText: string, names: readonly string[]): JsonObject {
  const params = (readJson(requestText) as JsonObject).get("params") as JsonObject;
  return new Map([...params.get("arguments") as JsonObject].filter(([name]) => names.includes(name)));
}

function progressOf(lang: Lang, notify: (count: number, message: string) => void): Progress {
  let count = 0;
  const send = (line: TextLine): void => {
    if (line !== "") notify(++count, wording(line, lang));
  };
  return { status: send, say: send };
}
