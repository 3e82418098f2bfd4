import { dirname, join, resolve, sep } from "node:path";
import { isProject, locateProject } from "../../app/project/locate.ts";
import { openProject, type Project } from "../../app/project/project.ts";
import type { OpenOptions } from "../../app/project/workspace.ts";
import { Refusal } from "../../app/refusal.ts";
import { entryAt, usingFile } from "../../app/system/files.ts";
import { VERSION } from "../../app/version.ts";
import { Breakdown, Fault, type Lang } from "../../core/diagnostic.ts";
import { readJson } from "../../core/json/read.ts";
import type { JsonObject } from "../../core/value.ts";
import { diagnosticLines } from "../../report/text/diagnostic.ts";
import { renderLine } from "../../report/text/terminal.ts";
import { messages } from "./messages.ts";
import { LONGEST_RESULT, resultOf } from "./result.ts";
import {
  AjvJsonSchemaValidator,
  CallToolRequestSchema,
  type CallToolResult,
  ErrorCode,
  ListToolsRequestSchema,
  McpError,
  Server,
} from "./sdk.ts";
import { type Call, CodedFault, type Tool } from "./tool.ts";
import { LineTransport } from "./transport.ts";

/** Fixed at start. No call can change any of it. */
export interface ServerOptions extends OpenOptions {
  readonly root: string;
  readonly lang: Lang;
  readonly tools: readonly Tool[];
  readonly allowsCommands: boolean;
  readonly provider: Call["provider"];
  readonly solving: Call["solving"];
}

export async function serve(given: ServerOptions): Promise<void> {
  const options = { ...given, root: usingFile(given.root, () => Deno.realPathSync(given.root)) };
  usingFile(given.root, () => Deno.chdir(options.root));
  console.log = console.info = console.debug = console.error;
  const server = new Server({ name: "oracle", version: VERSION }, { capabilities: { tools: {} } });
  const transport = new LineTransport(), validators = new AjvJsonSchemaValidator();
  const isAllowed = ({ effect }: Tool): boolean => effect !== "runs" || options.allowsCommands;
  const checks = new Map<Tool, ReturnType<typeof validators.getValidator>>();

  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: options.tools.filter(isAllowed).map(({ name, description, inputSchema, effect }) => ({
      name,
      description,
      inputSchema: { ...inputSchema, type: "object" },
      annotations: {
        readOnlyHint: effect === "reads",
        destructiveHint: effect === "runs",
        openWorldHint: effect === "runs",
      },
    })),
  }));
  server.setRequestHandler(
    CallToolRequestSchema,
    async ({ params: { name, arguments: args = {} } }, { requestId, signal }) => {
      const tool = options.tools.find((each) => each.name === name), opened: Project[] = [];
      if (!tool) throw new McpError(ErrorCode.InvalidParams, messages.unknownTool(name)[options.lang]);
      try {
        if (!isAllowed(tool)) throw new CodedFault("COMANDOS_NO_PERMITIDOS", messages.needsCommands(name));
        if (!checks.has(tool)) checks.set(tool, validators.getValidator(tool.inputSchema));
        const { errorMessage } = checks.get(tool)!(args);
        if (errorMessage) {
          throw new CodedFault(
            "ARGUMENTOS_INVALIDOS",
            messages.badArguments(errorMessage, Object.keys(Object(tool.inputSchema.properties))),
          );
        }
        return resultOf(
          await tool.run(args as never, callOf(options, transport.pending.get(requestId)!, signal, opened)),
        );
      } catch (error) {
        return failure(error, options.lang);
      } finally {
        for (const project of opened) project.close();
      }
    },
  );
  await server.connect(transport);
  await transport.listen();
}

function callOf(options: ServerOptions, request: string, signal: AbortSignal, opened: Project[]): Call {
  const { root, lang, provider, solving } = options;
  const project = async (): Promise<Project> => opened[0] ??= await openProject(locateProject(root), options);
  return {
    root,
    lang,
    provider,
    solving,
    signal,
    project,
    projectIfAny: async () => isProject(root) ? await project() : undefined,
    exact: () => ((readJson(request) as JsonObject).get("params") as JsonObject).get("arguments") as JsonObject,
    inside(path) {
      const whole = resolve(root, path);
      if (!join(realPlace(whole), sep).startsWith(join(root, sep))) {
        throw new CodedFault("RUTA_FUERA_DEL_PROYECTO", messages.outside(path));
      }
      return whole;
    },
  };
}

/** Of the nearest part of `path` that exists. A link that leads nowhere could lead anywhere. */
function realPlace(path: string): string {
  if (!entryAt(path)) return realPlace(dirname(path));
  return entryAt(path, true) ? Deno.realPathSync(path) : "";
}

function failure(error: unknown, lang: Lang): CallToolResult {
  const diagnostics = error instanceof Fault
    ? error.diagnostics
    : [error instanceof Breakdown ? error.diagnostic : messages.internal(String(error))];
  const code = error instanceof CodedFault
    ? error.code
    : error instanceof Refusal
    ? error.reason.toUpperCase()
    : error instanceof Fault
    ? "ENTRADA_INVALIDA"
    : "ERROR_INTERNO";
  const lines = diagnostics.slice(0, 20).flatMap((each) => [...diagnosticLines(each, `${code} — `)]);
  return {
    isError: true,
    content: [{
      type: "text",
      text: lines.map((line) => renderLine(line, lang, false)).join("\n").slice(0, LONGEST_RESULT),
    }],
  };
}
