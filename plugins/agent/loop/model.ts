/** The model, with every request made to fit its context. */
import type { Tool } from "../../../app/plugin/plugin.ts";
import {
  announcer,
  type ChatMessage,
  type ChatReply,
  type ChatRequest,
  type Fallback,
  fallback,
  type Provider,
  ProviderError,
} from "../../../app/providers/mod.ts";
import { spoken } from "../loose.ts";
import type { Settings } from "../settings.ts";
import { toolsInWords } from "./prompts.ts";

/** Low on purpose: code and figures take more tokens than prose, and Ollama drops what overflows without a word. */
const CHARACTERS_PER_TOKEN = 3;
const LEAST_ROOM = 600;
const SHRINKS = 3;

/** The conversation after the system's message, in about `room` characters. */
type Compose = (room: number) => ChatMessage[];

/** A request, before it is made to fit. */
type Question = Pick<ChatRequest, "tools" | "format"> & { readonly system: string; readonly compose: Compose };

export class Model {
  readonly usage = { requests: 0, input: 0, output: 0 };
  /** The characters that the latest request had for the conversation. */
  room = LEAST_ROOM;
  /** How many times the server has said that a prompt was too long. Each halves the room from then on. */
  #overflows = 0;
  #takesTools = true;
  #takesFormat = true;
  /** Hears of each fallback, once. */
  onFallback: (text: string) => void = () => {};
  readonly #announce = announcer((text) => this.onFallback(text[this.settings.lang]));

  constructor(readonly provider: Provider, readonly settings: Settings) {}

  ask(system: string, format: ChatRequest["format"], compose: (room: number) => string): Promise<ChatReply> {
    return this.#chat({ system, format, compose: (room) => [{ role: "user", text: compose(room) }] });
  }

  act(
    system: string,
    offered: readonly Pick<Tool, "name" | "description" | "inputSchema">[],
    compose: Compose,
  ): Promise<ChatReply> {
    const tools = offered.map(({ name, description, inputSchema }) => ({ name, description, parameters: inputSchema }));
    return this.#chat({ system, tools, compose });
  }

  async #chat(question: Question): Promise<ChatReply> {
    for (;;) {
      const request = this.#request(question);
      try {
        const reply = await this.provider.chat(request);
        this.usage.requests++;
        this.usage.input += reply.usage.input;
        this.usage.output += reply.usage.output;
        this.#announce(reply.fallbacks);
        return { ...reply, text: spoken(reply.text) };
      } catch (error) {
        if (!(error instanceof ProviderError && this.#adapts(error, request))) throw error;
      }
    }
  }

  #request({ system, tools = [], format, compose }: Question): ChatRequest {
    const { contextSize, replyTokens, signal } = this.settings;
    const isNative = this.#takesTools && tools.length > 0;
    const free = (contextSize - replyTokens) * CHARACTERS_PER_TOKEN - system.length - JSON.stringify(tools).length;
    this.room = Math.max(LEAST_ROOM, free / 2 ** this.#overflows);
    const messages = compose(this.room);
    const text = isNative || tools.length === 0 ? system : `${system}\n${toolsInWords(tools)}`;
    return {
      messages: [{ role: "system", text }, ...isNative ? messages : messages.map(inWords)],
      tools: isNative ? tools : undefined,
      format: this.#takesFormat ? format : undefined,
      maxTokens: replyTokens,
      contextSize,
      temperature: 0.2,
      signal,
    };
  }

  /** Whether a smaller or plainer request is left to try. Each way is tried once, so the loop ends. */
  #adapts({ failure, detail }: ProviderError, request: ChatRequest): boolean {
    const remedy = this.#remedyFor(failure, request);
    if (!remedy) return false;
    if (remedy === "context") this.#overflows++;
    if (remedy === "tools") this.#takesTools = false;
    if (remedy === "format") this.#takesFormat = false;
    this.#announce([fallback(remedy, this.provider.model, detail)]);
    return true;
  }

  #remedyFor(failure: ProviderError["failure"], { tools, format }: ChatRequest): Fallback["kind"] | undefined {
    if (failure === "context") return this.#overflows < SHRINKS ? "context" : undefined;
    // A script cannot say what was rejected. Those written for version 0.1.0 mean the tools or the schema.
    const isScripted = this.provider.name === "scripted" && (failure === "request" || failure === "server");
    // Either the model has no tools, or the server could not parse its calls in any try.
    if (tools && (isScripted || failure === "tools" || failure === "invalid")) return "tools";
    return format && isScripted ? "format" : undefined;
  }
}

/** For a request that declares no tools, in which a server may accept no calls. */
function inWords(message: ChatMessage): ChatMessage {
  if (message.role === "tool") return { role: "user", text: `Result of ${message.call.name}:\n${message.text}` };
  if (message.role !== "assistant") return message;
  const calls = message.toolCalls?.map((call) => JSON.stringify({ name: call.name, arguments: call.arguments })) ?? [];
  return { role: "assistant", text: [message.text, ...calls].join("\n").trim() };
}
