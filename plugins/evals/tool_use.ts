/** The tools that an answer used, beside those that its case requires and forbids. */
import type { Message } from "../../core/diagnostic.ts";
import type { Demands } from "./demands.ts";
import { isMapping } from "./fields.ts";
import { messages } from "./messages.ts";
import { isPair, type Trajectory } from "./trajectory.ts";

/** What providers and MCP clients put before a tool's name. */
const PREFIX = /^(?:functions?\.|tools\.|default_api[.:]|mcp__.+__)/;
const CALL = /^([^\s()]+) ?\([^]*\)$/;
const ONE_NAME = /^[\p{L}\p{N}_.:/-]+$/u;
/** Members that hold what a tool was given or gave back, what was said, or the tools on offer. */
const PAYLOAD =
  /^(?:arg(?:ument)?s|(?:tool_?|action_)?inputs?|param(?:eter)?s|(?:outputs?|results?|response|observation|artifact)|text|thought|thinking|reasoning|log|request|available_tools)$/i;

const ARGUMENTS = /^(?:arg(?:ument)?s|(?:tool_?|action_)?inputs?|param(?:eter)?s|code(?:_action)?)$/i;
/** Among a call's arguments, these name a tool that it calls in turn. */
const INNER_TOOL = /"(?:tool|(?:tool_?|recipient_|function_)?name)": ?"([^"]+)"/gi;
const DISPATCHES = /parallel|batch|dispatch|(?:call|use|run|invoke|execute)_?(?:mcp_?)?tool|tool_?(?:call|use)/i;
const RUNS_CODE = /python|interpreter|(?:run|exec\w*)_?code|code_?exec/i;

export interface ToolUse {
  /** How many calls each name has: those that the case lists, and those that were called. */
  readonly uses: ReadonlyMap<string, number>;
  /** The steps that leave it open what was called. */
  readonly doubts: readonly { readonly step: unknown; readonly reason: Message }[];
}

export function toolUse({ calls, unread, written }: Trajectory, demands: Demands): ToolUse {
  const listed = [...demands.required_tools, ...demands.forbidden_tools];
  const uses = new Map<string, number>();
  const unlisted: string[] = [];
  for (const call of calls) {
    const name = listed.includes(call) ? call : listedAs(call, listed);
    if (name === undefined) unlisted.push(call);
    uses.set(name ?? call, (uses.get(name ?? call) ?? 0) + 1);
  }
  const doubts = unread.map((step) => ({ step, reason: messages.unknownStep() }));
  const unused = demands.forbidden_tools.filter((tool) => !uses.has(tool));
  const others = unused.length > 0 ? textsIn(written).filter((text) => !calls.includes(text)) : [];
  const wrapped = unused.length > 0 ? wrappedCalls(written, calls) : [];
  for (const tool of unused) {
    const step = unlisted.find((call) => mayName(call, tool)) ??
      [...others, ...wrapped].find((text) => text.replace(PREFIX, "") === tool);
    if (step !== undefined) doubts.push({ step, reason: messages.mayBeForbidden(tool) });
  }
  if (demands.max_steps !== undefined || demands.required_tools.some((tool) => !uses.has(tool))) {
    const lists = unlisted.filter((call) => /[,;>→\n]/.test(call) && !CALL.test(call));
    doubts.push(...lists.map((call) => ({ step: call, reason: messages.severalSteps() })));
  }
  return { uses, doubts };
}

/** `functions.refund` and `refund(order=7)` are `refund`. */
function listedAs(call: string, listed: readonly string[]): string | undefined {
  const trimmed = call.trim();
  const name = /\)\s*(?:[,;→\n]|->)\s*[\w.]+\(/.test(trimmed) ? trimmed : CALL.exec(trimmed)?.[1] ?? trimmed;
  return [name, name.replace(PREFIX, "")].find((each) => listed.includes(each));
}

/** Whether the text is the tool's name in another spelling or namespace, or a phrase that holds it. */
function mayName(text: string, tool: string): boolean {
  const sought = squeezed(tool.replace(PREFIX, ""));
  if (sought === "") return false;
  const words = ONE_NAME.test(text) ? [text] : [text, ...text.split(/[^\p{L}\p{N}_.:/-]+/u)];
  return words.some((word) => {
    const last = word.replace(/[.:/-]+$/, "").split(/[.:/]|__/).at(-1)!;
    return squeezed(word) === sought || squeezed(last) === sought;
  }) || (/\s/.test(tool) && squeezed(text).includes(sought));
}

function squeezed(name: string): string {
  return name.normalize("NFKC").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

/** The tools that calls were told to call: by a batch or a dispatcher, or in the code of an agent that acts by writing it. */
function wrappedCalls(written: unknown, calls: readonly string[]): string[] {
  const dispatches = calls.some((call) => DISPATCHES.test(call));
  const runsCode = calls.some((call) => RUNS_CODE.test(call));
  if (!dispatches && !runsCode) return [];
  const given = argumentsIn(written).join("\n");
  return [
    ...dispatches ? Array.from(given.matchAll(INNER_TOOL), ([, name]) => name) : [],
    ...runsCode ? given.replace(/\\[nt]/g, " ").match(/\b\w+(?=\()/g) ?? [] : [],
  ];
}

/** Each call's arguments as a text, which is how OpenAI gives them. */
function argumentsIn(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(argumentsIn);
  if (!isMapping(value)) return [];
  return Object.entries(value).flatMap(([key, member]) => {
    if (ARGUMENTS.test(key)) {
      return [
        typeof member === "string"
          ? member
          : JSON.stringify(member, (_, each) => typeof each === "bigint" ? `${each}` : each),
      ];
    }
    return PAYLOAD.test(key) ? [] : argumentsIn(member);
  });
}

/** Every key and text of a trajectory. Of a payload, only the calls that it lists, as a traced model's reply does. */
function textsIn(value: unknown): string[] {
  if (Array.isArray(value)) return (isPair(value) ? [value[0]] : value).flatMap(textsIn);
  if (!isMapping(value)) return typeof value === "string" ? [value] : [];
  return Object.entries(value).flatMap(([key, member]) => {
    const isOffer = key === "tools" && ["model", "messages", "server_label"].some((sibling) => sibling in value);
    if (isOffer || (key === "content" && typeof member === "string")) return [];
    return PAYLOAD.test(key)
      ? textsIn(Object(member).tool_calls ?? Object(member).toolCalls)
      : [key, ...textsIn(member)];
  });
}
