/** From the operator's settings to a server's address and key. */
import { type InputOf, misuse } from "../plugin/params.ts";
import { environmentVariable } from "../system/environment.ts";
import type { ProviderName } from "./chat.ts";
import type { PROVIDER } from "./input.ts";
import { messages } from "./messages.ts";

export type ProviderSettings = Partial<InputOf<typeof PROVIDER>>;

type ServiceName = Exclude<ProviderName, "scripted">;

const SERVICES = {
  ollama: { usualUrl: "http://127.0.0.1:11434", urlVariable: "OLLAMA_HOST", keyVariable: "OLLAMA_API_KEY" },
  openai: { usualUrl: "https://api.openai.com/v1", urlVariable: "OPENAI_BASE_URL", keyVariable: "OPENAI_API_KEY" },
  anthropic: {
    usualUrl: "https://api.anthropic.com",
    urlVariable: "ANTHROPIC_BASE_URL",
    keyVariable: "ANTHROPIC_API_KEY",
  },
};

/** Each API's path from the base. */
export const PATHS = {
  ollama: "/api/chat",
  completions: "/chat/completions",
  responses: "/responses",
  messages: "/messages",
};

export type Api = keyof typeof PATHS;

export interface Connection {
  readonly name: ServiceName;
  readonly model: string;
  readonly api: Api;
  readonly base: string;
  readonly key?: string;
  readonly keyVariable: string;
  readonly seconds: number;
  readonly retries: number;
}

export function connectionTo(name: ServiceName, settings: ProviderSettings): Connection {
  const { model, seconds = 300, retries = 2 } = settings;
  const { usualUrl, urlVariable, keyVariable } = SERVICES[name];
  if (!model) misuse(messages.noModel(name));
  const key = environmentVariable(keyVariable)?.trim();
  const written = settings.url ?? environmentVariable(urlVariable);
  if (!key && written === undefined && name !== "ollama") misuse(messages.noKey(keyVariable));
  if (key && /[^\x21-\x7e]/.test(key)) misuse(messages.badKey(keyVariable));
  return { name, model, ...apiAt(name, urlOf(name, written ?? usualUrl)), key, keyVariable, seconds, retries };
}

function urlOf(name: ServiceName, written: string): URL {
  const isBare = !written.includes("://");
  const address = isBare ? `http://${written}` : written;
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search) {
    misuse(messages.badUrl(SERVICES[name].urlVariable));
  }
  // OLLAMA_HOST is often a host alone.
  if (isBare && name === "ollama" && !/:\d+(\/|$)/.test(written)) url.port = new URL(SERVICES.ollama.usualUrl).port;
  return url;
}

/** People write the host alone, the base, or the whole endpoint. */
function apiAt(name: ServiceName, { origin, hostname, pathname }: URL): Pick<Connection, "api" | "base"> {
  const path = pathname.replace(/\/+$/, "");
  if (name === "ollama") return { api: "ollama", base: origin + path.replace(/\/(v1|api(\/chat)?)$/, "") };
  if (name === "anthropic") return { api: "messages", base: `${origin}${path.replace(/\/v1(\/messages)?$/, "")}/v1` };
  const base = origin + (path === "" ? "/v1" : path.replace(/\/(chat\/completions|responses)$/, ""));
  // OpenAI's newest models call tools only through Responses, which most other servers lack.
  const isOpenAi = /(^|\.)api\.openai\.com$/.test(hostname) && !path.endsWith(PATHS.completions);
  return { api: isOpenAi || path.endsWith(PATHS.responses) ? "responses" : "completions", base };
}
