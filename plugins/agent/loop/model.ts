/** The model, with every request made to fit its context. */
import type { Tool } from "../../../app/plugin/plugin.ts";
import {
  announcer,
  type ChatMessage,
  type ChatReply,
  type ChatRequest,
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
  /** How many times the server has said that a prompt was too long. Each halves the room from then on. */
  #overflows = 0;
  #takesTools = true;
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
    const messages = compose(Math.max(LEAST_ROOM, free / 2 ** this.#overflows));
    const text = isNative || tools.length === 0 ? system : `${system}\n${toolsInWords(tools)}`;
    return {
      messages: [{ role: "system", text }, ...isNative ? messages : messages.map(inWords)],
      tools: isNative ? tools : undefined,
      format,
      maxTokens: replyTokens,
      contextSize,
      temperature: 0.2,
      signal,
    };
  }

  /** Whether a smaller or plainer request is left to try. Each way is tried once, so the loop ends. */
  #adapts({ failure, detail }: ProviderError, { tools }: ChatRequest): boolean {
    const isTooLong = failure === "context" && this.#overflows < SHRINKS;
    // Either the model has no tools, or the server could not parse its calls in any try.
    const lacksTools = tools !== undefined && (failure === "tools" || failure === "invalid");
    if (!isTooLong && !lacksTools) return false;
    if (isTooLong) this.#overflows++;
    else this.#takesTools = false;
    this.#announce([fallback(isTooLong ? "context" : "tools", this.provider.model, detail)]);
    return true;
  }
}

/** For a request that declares no tools, in which a server may accept no calls. */
function inWords(message: ChatMessage): ChatMessage {
  if (message.role === "tool") return { role: "user", text: `Result of ${message.call.name}:\n${message.text}` };
  if (message.role !== "assistant") return message;
  const calls = message.toolCalls?.map((call) => JSON.stringify({ name: call.name, arguments: call.arguments })) ?? [];
  return { role: "assistant", text: [message.text, ...calls].join("\n").trim() };
}
