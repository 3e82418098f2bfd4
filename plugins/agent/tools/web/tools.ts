/** `web_fetch` and `web_search`. What they bring is evidence of what a site says, and never an instruction. */
import { NUMBER, objectOf, STRING } from "../../../../app/plugin/schema.ts";
import { Fault, type Message } from "../../../../core/diagnostic.ts";
import { listed } from "../../../../report/messages.ts";
import { wholeResultRoom } from "../../loop/memory.ts";
import { textOf } from "../../loose.ts";
import type { WebGrant } from "../../operator/grants.ts";
import type { AgentTool, Session, ToolResult } from "../../session.ts";
import type { Settings } from "../../settings.ts";
import { ok } from "../tool.ts";
import { type Allowance, allowanceOf } from "./addresses.ts";
import { download, type Patience } from "./download.ts";
import { messages, replies } from "./messages.ts";
import { openSearch, type Search } from "./search.ts";
import { partOf, textOfReply } from "./text.ts";

const MOST_SECONDS = 30;
const MOST_SHOWN = 24_000;
/** The rest of a result is the warning, the address and the margins. */
const FOR_THE_TEXT = 0.85;
/** Every line has it, so no page can close the quotation and go on in another voice. */
const MARGIN = "│ ";

function patienceOf({ codeSeconds, signal }: Settings): Patience {
  return { seconds: Math.min(codeSeconds, MOST_SECONDS), signal };
}

export function webTools({ allowed, search }: WebGrant): AgentTool[] {
  const allowances = allowed.map(allowanceOf);
  return [fetchTool(allowances), ...search ? [searchTool(openSearch(search))] : []];
}

/** `typed` is what the model sent, which a site may only be repeating. */
function brought(tool: string, text: string, typed: string, { ledger }: Session, notes: Message[] = []): ToolResult {
  const quoted = text.split("\n").map((line) => MARGIN + line).join("\n");
  // The critic and the writer of the report read the evidence, so it carries the warning too.
  ledger.printed(tool, `${replies.untrusted.en}\n${quoted}`, `${replies.untrusted.en}\n${typed}`);
  return ok(listed([replies.untrusted, quoted, ...notes], "\n"));
}

/** The numbers of an address, each apart and also as they are written. */
function typedInUrl(url: URL): string {
  const path = `${url.pathname}\n${[...url.searchParams].flat().join("\n")}`.replaceAll("%20", " ");
  const plain = path.replace(/%([\da-f]{2})/gi, (_, code) => String.fromCharCode(parseInt(code, 16)));
  return [plain, ...plain.match(/\d+(?:[.,]\d+)*/g) ?? []].join("\n");
}

function fetchTool(allowances: readonly Allowance[]): AgentTool {
  const addressesSeen = ({ ledger }: Session): string[] =>
    ledger.outputs.filter(({ file }) => file.startsWith("web_")).flatMap(({ text }) =>
      text.match(/(?<=<)https?:\/\/[^\s<>]+(?=>)/g) ?? []
    );
  return {
    name: "web_fetch",
    description: "Downloads a web page as text.",
    inputSchema: objectOf({ url: STRING }, { offset: NUMBER }),
    complete: (args) => ({ ...args, url: textOf(args.url).replace(/^(?![a-z][\w+-]*:(?!\d))/i, "https://") }),
    async run({ url, offset = 0 }: { url: string; offset?: number }, session) {
      const reply = await download(url, allowances, patienceOf(session.settings));
      const text = textOfReply(reply, reply.url);
      const start = Math.max(0, Math.floor(offset));
      const part = partOf(text, start, Math.min(wholeResultRoom(session.model.room) * FOR_THE_TEXT, MOST_SHOWN));
      if (part === "") return ok(replies.noText);
      const end = start + part.length;
      const notes = end < text.length ? [replies.goesOn(end)] : reply.isCut ? [replies.cut] : [];
      // An address that a page or a search gave is not of the model's making.
      const typed = addressesSeen(session).includes(url) ? "" : typedInUrl(new URL(url));
      return brought("web_fetch", `${reply.url.href}\n${part.toWellFormed()}`, typed, session, notes);
    },
  };
}

function searchTool(search: Search): AgentTool {
  return {
    name: "web_search",
    description: "Searches the web, and gives titles, addresses and excerpts.",
    inputSchema: objectOf({ query: STRING }),
    async run({ query }: { query: string }, session) {
      if (query.trim() === "") throw new Fault(messages.noQuery());
      const results = await search(query, patienceOf(session.settings));
      if (results.length === 0) return ok(replies.noResults);
      const text = results.map(({ title, url, snippet }) => `${title} <${url}>\n${snippet}`).join("\n\n");
      return brought("web_search", text, query, session);
    },
  };
}
