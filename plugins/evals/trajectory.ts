/**
 * The tool calls of an output, in the shapes that agents' libraries give them: plain names, OpenAI's chat and
 * Responses, Anthropic, Gemini, Bedrock, LangChain and the AI SDK. A step in any other shape is kept apart as unread.
 */
import { collecting } from "../../core/diagnostic.ts";
import { readJson } from "../../core/json/read.ts";
import { isMapping, type Mapping, parsedJson } from "./fields.ts";

export interface Trajectory {
  /** The output says what the agent did, if only that it did nothing. */
  readonly isReported: boolean;
  /** A tool's name for each call. */
  readonly calls: readonly string[];
  /** The calls, and the steps that hold a thought alone. */
  readonly steps: number;
  readonly unread: readonly unknown[];
  /** What it was read from. */
  readonly written: unknown;
}

interface Finding {
  readonly kind: "call" | "result" | "thought" | "unread";
  readonly name?: string;
  readonly id?: string;
  readonly step: unknown;
}

/** Where a step or an output lists calls. A text there is a tool's name. */
const CALL_LISTS = [
  ...["tool_calls", "toolCalls", "invalid_tool_calls", "toolInvocations", "function_calls", "functionCalls"],
  ...["tools_used", "tools_called", "intermediate_steps", "intermediateSteps", "child_runs"],
];
/** Where it holds messages or their parts. A text there is prose. */
const CONTAINERS = [
  ...["steps", "messages", "choices", "candidates", "message", "content", "parts"],
  ...["new_items", "raw_item", "rawItem"],
];
/** Members that are one call, or one result. */
const CALL_WRAPPERS = ["function_call", "functionCall", "toolUse", "toolInvocation", "tool_call", "toolCall"];
const RESULT_WRAPPERS = ["functionResponse", "function_response", "toolResult"];
const NAMES = ["tool", "toolName", "tool_name", "name", "function", "custom", "action"];
const IDS = ["tool_call_id", "toolCallId", "tool_use_id", "toolUseId", "call_id", "callId", "id"];

const SPEAKER = /^(?:user|human|system|developer|assistant|ai|model|(?:AI|Human|System)Message(?:Chunk)?)$/;
const RESULT = /^(?:tool[-_](?:result|error|return)|\w+_tool_result|\w+_call_output|(?:Tool|Function)Message)$/;
const NO_CALL =
  /^(?:(?:input_|output_)?(?:text|image|image_url|file|audio)|(?:redacted_)?thinking|reasoning|refusal|document|source(?:-\w+)?|data-.+|step-start|mcp_list_tools|AgentFinish)$/;
/** How a model with no native tools writes a call. */
const CALL_IN_WORDS = /<(?:tool_call|function[=_]|invoke )|\[TOOL_CALLS\]|^Action: /m;
const THOUGHT = /^(?:thought|thinking|reasoning|observation|final_answer|answer|text|step|type)$/;

export function trajectoryOf(output: unknown): Trajectory {
  if (!isMapping(output)) return summary([], false, []);
  const { trajectory = null } = output;
  if (Array.isArray(trajectory) && trajectory.length > 0 && trajectory.every(isPlainText)) {
    return { isReported: true, calls: trajectory, steps: trajectory.length, unread: [], written: [] };
  }
  const found = read(trajectory, true);
  if (found.length > 0) return summary(found, true, trajectory);
  // Beside an empty trajectory, `steps` or `content` may well be part of the answer.
  const keys = [...CALL_LISTS, ...trajectory === null ? [...CONTAINERS, "output"] : ["messages"]]
    .filter((key) => isStructured(output[key]));
  const elsewhere = merged(keys.map((key) => read(output[key], CALL_LISTS.includes(key))));
  return summary(elsewhere, trajectory !== null || keys.length > 0, [trajectory, ...keys.map((key) => output[key])]);
}

/** A result whose call is not listed still shows that there was one. */
function summary(found: readonly Finding[], isReported: boolean, written: unknown): Trajectory {
  const { call = [], result = [], thought = [], unread = [] } = Object.groupBy(found, ({ kind }) => kind);
  const ids = new Set(call.map(({ id }) => id));
  const names = new Set(call.map(({ name }) => name));
  const orphans = result.filter(({ id, name }) =>
    name ? !names.has(name) : !ids.has(id) && !ids.has(undefined) && (id !== undefined || call.length === 0)
  );
  const calls = [...call, ...orphans].flatMap(({ name }) => name ?? []);
  const unnamed = [...unread, ...orphans.filter(({ name }) => !name)].map(({ step }) => step);
  return { isReported, calls, steps: calls.length + thought.length + unnamed.length, unread: unnamed, written };
}

function read(value: unknown, isTextAName: boolean): Finding[] {
  if (value === undefined || value === null) return [];
  if (Array.isArray(value)) return (isPair(value) ? [value[0]] : value).flatMap((item) => read(item, isTextAName));
  if (isMapping(value)) return readStep(unwrapped(value));
  if (!isTextAName) return [];
  if (isPlainText(value)) return [{ kind: "call", name: value, step: value }];
  // Our reader goes first, to refuse a repeated key or endless nesting.
  const parsed = typeof value === "string" ? collecting([], () => readJson(value) && parsedJson(value)) : undefined;
  return parsed === undefined ? [{ kind: "unread", step: value }] : read(parsed, true);
}

function readStep(step: Mapping): Finding[] {
  const kind = String(step.role ?? step.type ?? "");
  if (RESULT.test(kind) || step.role === "function" || (kind === "tool" && isAnswer(step))) return resultsIn(step);
  if (NO_CALL.test(kind) && !step.tool) return [];
  const isMessage = SPEAKER.test(kind) || (step.run_type !== undefined && step.run_type !== "tool");
  const ownName = isMessage ? undefined : nameOf(step) ?? nameInKind(kind);
  const members = membersOf(step, ownName === undefined);
  const inner = merged(members);
  // The `name` of a step that lists calls is its own, or an agent's.
  const name = members.length === 0 || step.run_type === "tool" ? ownName : nameIn(step, NAMES.slice(0, 3));
  if (name) return merged([[{ kind: "call", name, id: idOf(step), step }], inner]);
  if (inner.length === 0 && /^(?:assistant|ai|model)$/.test(kind) && CALL_IN_WORDS.test(wordsOf(step))) {
    return [{ kind: "unread", step }];
  }
  if (isMessage || members.length > 0) return inner;
  return [{ kind: Object.keys(step).every((key) => THOUGHT.test(key)) && isIdle(kind) ? "thought" : "unread", step }];
}

/** A message's text, whole or in parts. */
function wordsOf({ content, parts }: Mapping): string {
  return [content ?? parts].flat().map((part) => isMapping(part) ? part.text : part)
    .filter((text) => typeof text === "string").join("\n");
}

/** What each member that holds calls or results has. A call's own `content` is its payload. */
function membersOf(step: Mapping, mayHoldMessages: boolean): Finding[][] {
  const present = (keys: readonly string[]): string[] => keys.filter((key) => isStructured(step[key]));
  const containers = [...CONTAINERS, ...step.object === "response" ? ["output"] : []];
  // LangChain keeps there the calls as the provider gave them.
  const { tool_calls, function_call } = isMapping(step.additional_kwargs) ? step.additional_kwargs : {} as Mapping;
  const texts = CALL_LISTS.filter((key) => typeof step[key] === "string");
  return [
    ...[...present(CALL_LISTS), ...present(CALL_WRAPPERS), ...texts].map((key) => read(step[key], true)),
    ...present(RESULT_WRAPPERS).map((key) => resultsIn(step[key] as Mapping)),
    ...present(mayHoldMessages ? containers : []).map((key) =>
      read(step[key], false).filter(({ kind }) => kind !== "thought")
    ),
    ...[tool_calls, function_call].filter(isStructured).map((calls) => read(calls, true)),
  ];
}

/** Libraries repeat a call in several members of a step. Within one member, each call counts. */
function merged(members: readonly (readonly Finding[])[]): Finding[] {
  const earlier = new Set<string>();
  const signature = ({ kind, id, name }: Finding): string => `${kind} ${id} ${name}`;
  return members.flatMap((found) => {
    const fresh = found.filter((each) => each.kind === "unread" || !earlier.has(signature(each)));
    for (const each of found) earlier.add(signature(each));
    return fresh;
  });
}

/** The AI SDK's tool message is a list of results. */
function resultsIn(step: Mapping): Finding[] {
  const isList = Array.isArray(step.content) && idOf(step) === undefined && nameOf(step) === undefined;
  const results = isList ? (step.content as unknown[]).filter(isMapping) : [step];
  return results.map((each) => ({ kind: "result", name: nameOf(each), id: idOf(each), step: each }));
}

function isAnswer(step: Mapping): boolean {
  return step.role === "tool" ? "content" in step || "parts" in step : "tool_call_id" in step;
}

/** LangChain serialises an object as its class and `kwargs`, and a message also as its `type` and `data`. */
function unwrapped(step: Mapping): Mapping {
  if (isMapping(step.kwargs) && Array.isArray(step.id)) return { type: step.id.at(-1), ...step.kwargs };
  const isWrapped = isMapping(step.data) && "type" in step && Object.keys(step).length === 2;
  return isWrapped ? { type: step.type, ...step.data as Mapping } : step;
}

/** LangChain's action with its observation. */
export function isPair([first, second, ...rest]: readonly unknown[]): boolean {
  if (second === undefined || rest.length > 0) return false;
  const isAction = (value: unknown): boolean =>
    isMapping(value) && ["tool_input", "toolInput"].some((key) => key in unwrapped(value));
  if (!isAction(first) || isAction(second)) return false;
  // A second call may have no input. It names its tool as the first does.
  return !isMapping(second) || !NAMES.some((key) => key in second && (key === "tool" || key in (first as Mapping)));
}

function nameOf(step: Mapping): string | undefined {
  return nameIn(step, NAMES);
}

function nameIn(step: Mapping, keys: readonly string[]): string | undefined {
  for (const key of keys) {
    const value = step[key];
    const name = isMapping(value) ? nameOf(unwrapped(value)) : value;
    if (typeof name === "string" && name !== "") return name;
  }
}

/** The AI SDK's `tool-refund` part, and OpenAI's `web_search_call`. */
function nameInKind(kind: string): string | undefined {
  const [, part, builtIn] = /^tool-(.+)$|^(.+)_call$/.exec(kind) ?? [];
  const name = part ?? builtIn;
  return /^(?:call|invocation|function|tool|custom_tool|mcp)$/.test(name) ? undefined : name;
}

function idOf(step: Mapping): string | undefined {
  return IDS.map((key) => step[key]).find((id) => typeof id === "string");
}

function isIdle(kind: string): boolean {
  return kind === "" || THOUGHT.test(kind);
}

function isStructured(value: unknown): boolean {
  return typeof value === "object" && value !== null;
}

function isPlainText(value: unknown): value is string {
  return typeof value === "string" && !/^\s*[[{]/.test(value);
}
