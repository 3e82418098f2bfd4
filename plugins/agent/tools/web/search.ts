/** The search services. The operator names the address, so it may be a private one; no redirect is followed. */
import { misuse } from "../../../../app/plugin/params.ts";
import { withholdSecret } from "../../../../app/providers/mod.ts";
import { environmentVariable } from "../../../../app/system/environment.ts";
import { Fault } from "../../../../core/diagnostic.ts";
import { isMapping, type Members, oneLine, parsedJson, textOf } from "../../loose.ts";
import type { SearchGrant } from "../../operator/grants.ts";
import { MOST_BYTES, type Patience, talkingTo } from "./download.ts";
import { messages } from "./messages.ts";
import { type Asking, request } from "./request.ts";
import { textOfHtml, visible } from "./text.ts";

const MOST_RESULTS = 8;

export interface Result {
  readonly title: string;
  readonly url: string;
  readonly snippet: string;
}

type Question = Pick<Asking, "method" | "headers" | "body"> & { readonly parameters?: Record<string, string> };

interface Service {
  readonly origin?: string;
  readonly path: string;
  readonly keyVariable?: string;
  ask(query: string, key: string): Question;
  /** Nothing, if that is not what the service answers to a search. */
  read(body: string): Result[] | undefined;
}

function jsonIn(body: string): Members {
  const value = parsedJson(body);
  return isMapping(value) ? value : {};
}

function resultsIn(list: unknown, snippetKey: string, plain = (text: string) => text): Result[] | undefined {
  if (!Array.isArray(list)) return undefined;
  return list.filter(isMapping).map((each) => ({
    title: plain(textOf(each.title)),
    url: textOf(each.url),
    snippet: plain(textOf(each[snippetKey])),
  }));
}

/** It has no API, only a plain page. An advertisement's link leads to the service itself. */
function duckDuckGoResults(html: string): Result[] | undefined {
  const blocks = html.split(/(?=<a\b[^<>]*\bclass="result__a")/).slice(1);
  if (blocks.length === 0) return /class="[^"]*\bno-results/.test(html) ? [] : undefined;
  return blocks.flatMap((block) => {
    const link = URL.parse(textOfHtml(/\bhref="([^"]*)"/.exec(block)?.[1] ?? ""), "https://duckduckgo.com");
    const url = link?.searchParams.get("uddg") ?? link?.href ?? "";
    const title = textOfHtml(block.split("</a>")[0]);
    const snippet = textOfHtml(/class="result__snippet"[^>]*>([^]*?)<\/(?:a|div)>/.exec(block)?.[1] ?? "");
    return url.startsWith("https://duckduckgo.com/") ? [] : [{ title, url, snippet }];
  });
}

const SERVICES: Readonly<Record<SearchGrant["service"], Service>> = {
  searxng: {
    path: "/search",
    ask: (q) => ({ parameters: { q, format: "json" } }),
    read: (body) => resultsIn(jsonIn(body).results, "content"),
  },
  brave: {
    origin: "https://api.search.brave.com",
    path: "/res/v1/web/search",
    keyVariable: "BRAVE_API_KEY",
    ask: (q, key) => ({ parameters: { q }, headers: { "accept": "application/json", "x-subscription-token": key } }),
    read(body) {
      const { type, web } = jsonIn(body);
      // With no results it leaves `web` out.
      return isMapping(web) ? resultsIn(web.results, "description", textOfHtml) : type === "search" ? [] : undefined;
    },
  },
  tavily: {
    origin: "https://api.tavily.com",
    path: "/search",
    keyVariable: "TAVILY_API_KEY",
    ask: (query, key) => ({
      method: "POST",
      headers: { "content-type": "application/json", "authorization": `Bearer ${key}` },
      body: JSON.stringify({ query, max_results: MOST_RESULTS }),
    }),
    read: (body) => resultsIn(jsonIn(body).results, "content"),
  },
  duckduckgo: {
    origin: "https://html.duckduckgo.com",
    path: "/html/",
    ask: (q) => ({ parameters: { q } }),
    read: duckDuckGoResults,
  },
};

export type Search = (query: string, patience: Patience) => Promise<Result[]>;

/** It sends nothing yet. Settings that cannot work are refused. */
export function openSearch(grant: SearchGrant): Search {
  const { origin, path, keyVariable, ask, read } = SERVICES[grant.service];
  const endpoint = URL.parse(grant.url ?? origin ?? misuse(messages.noSearchUrl()));
  if (!endpoint || !/^https?:$/.test(endpoint.protocol)) misuse(messages.badSearchUrl());
  const folder = endpoint.pathname.replace(/\/$/, "");
  endpoint.pathname = folder.endsWith(path.replace(/\/$/, "")) ? endpoint.pathname : folder + path;
  const key = (keyVariable && environmentVariable(keyVariable)?.trim()) || grant.key || "";
  if (keyVariable && !key) misuse(messages.noSearchKey(grant.service, keyVariable));
  if (grant.key) withholdSecret("SEARCH_KEY", grant.key);
  return async (query, patience) => {
    const { parameters = {}, ...question } = ask(query, key);
    const url = new URL(endpoint);
    for (const [name, value] of Object.entries(parameters)) url.searchParams.set(name, value);
    const send = (signal: AbortSignal) => request(url, { ...question, mostBytes: MOST_BYTES, signal });
    const { status, body } = await talkingTo(() => url.host, patience, send);
    if (status !== 200) throw new Fault(messages.status(url.host, status));
    const results = read(new TextDecoder().decode(body));
    if (!results) throw new Fault(messages.unreadResults(grant.service));
    return results.filter((result) => /^https?:\/\//.test(result.url)).slice(0, MOST_RESULTS).map((result) => ({
      title: oneLine(visible(result.title), 200),
      url: oneLine(visible(result.url), 600),
      snippet: oneLine(visible(result.snippet), 600),
    }));
  };
}
