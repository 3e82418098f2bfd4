/** A result as each service takes it: within its size, and calling nobody by name. */
import type { InputOf } from "../../../../app/plugin/params.ts";
import type { Lang } from "../../../../core/diagnostic.ts";
import { oneLine } from "../../loose.ts";
import { runReply } from "../../serve/replies.ts";
import type { RunResult } from "../../service/result.ts";
import { startOf } from "../cutting.ts";
import type { WEBHOOK } from "../input.ts";
import { words } from "../messages.ts";
import { verdictText } from "../verdict.ts";

export type Shape = NonNullable<InputOf<typeof WEBHOOK>["shape"]>;
type Payload = Readonly<Record<string, unknown>>;

interface ChatService {
  payload(text: string, result: RunResult): Payload;
  fits(payload: Payload): boolean;
}

const ZERO_WIDTH = "\u200b";
const ENTITIES: Readonly<Record<string, string>> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };
const COLOURS = ["2E7D32", "C62828", "757575"];
const LONGEST_OBJECTIVE = 150;
const LONGEST_NOTES = 300;

const withoutCalls = (text: string): string => text.replace(/@(?=everyone|here|channel|all\b)/gi, `@${ZERO_WIDTH}`);
const withoutTags = (text: string): string => text.replace(/<(?=[a-z@!#/])/gi, `<${ZERO_WIDTH}`);
const escaped = (text: string): string => text.replace(/[&<>]/g, (character) => ENTITIES[character]);
const bytesOf = (payload: Payload): number => new TextEncoder().encode(JSON.stringify(payload)).length;

const SERVICES: Readonly<Record<Exclude<Shape, "moyter">, ChatService>> = {
  discord: {
    payload: (text) => ({ content: withoutTags(text), allowed_mentions: { parse: [] } }),
    fits: ({ content }) => String(content).length <= 2000,
  },
  slack: {
    payload: (text) => ({ text: escaped(text) }),
    fits: ({ text }) => String(text).length <= 4000,
  },
  google_chat: {
    payload: (text) => ({ text: withoutTags(text) }),
    fits: (payload) => bytesOf(payload) <= 32_000,
  },
  teams: {
    payload: (text, { summary, exitCode }) => ({
      "@type": "MessageCard",
      "@context": "https://schema.org/extensions",
      summary: escaped(withoutCalls(summary)),
      themeColor: COLOURS[exitCode],
      // Its Markdown joins lines that do not end in two spaces.
      text: escaped(text).replaceAll("\n", "  \n"),
    }),
    fits: (payload) => bytesOf(payload) <= 28_000,
  },
};

export function payloadOf(shape: Shape, result: RunResult, lang: Lang): Payload {
  // Moyter's receivers show `informe` alone, so a run with no report says why there.
  if (shape === "moyter") return { ...runReply(result), informe: result.report || result.summary };
  const { payload, fits } = SERVICES[shape];
  const keeping = (most: number): Payload => payload(withoutCalls(chatText(result, most, lang)), result);
  // Escapes and wide characters make the size hard to foresee, so the longest that fits is searched for.
  let fitting = 0;
  let tooLong = result.report.length;
  if (fits(keeping(tooLong))) return keeping(tooLong);
  while (tooLong - fitting > 1) {
    const middle = Math.floor((fitting + tooLong) / 2);
    if (fits(keeping(middle))) fitting = middle;
    else tooLong = middle;
  }
  return keeping(fitting);
}

/** The verdict comes first, where neither a cut nor an open block of code can hide it. */
function chatText(result: RunResult, most: number, lang: Lang): string {
  const { id, objective, report } = result;
  const heading = `${verdictText(result)}\n${words.objective[lang]}: ${oneLine(objective, LONGEST_OBJECTIVE)}`;
  if (report.length <= most) return `${heading}\n\n${report}`.trimEnd();
  const lastParagraph = report.split(/\n{2,}/).at(-1)!;
  const notes = lastParagraph.startsWith("> ⚠") ? lastParagraph : "";
  const kept = startOf(report.slice(0, report.length - notes.length).trimEnd(), most);
  const fence = (kept.match(/```/g)?.length ?? 0) % 2 === 1 ? "\n```" : "";
  return [heading, kept + fence, words.cut(id)[lang], startOf(notes, LONGEST_NOTES)].filter(Boolean).join("\n\n");
}
