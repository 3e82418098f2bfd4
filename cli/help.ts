import { type Lang, type Message, say } from "../core/diagnostic.ts";
import { joined } from "../report/messages.ts";
import type { Notice, TextLine } from "../report/model.ts";
import { type Flag, FLAGS } from "./flags.ts";
import { messages } from "./messages.ts";
import type { Verb } from "./verb.ts";

export function usageOf(verb: Verb): Message {
  return joined("oracle ", verb.name, verb.operands ? joined(" ", verb.operands) : "");
}

export function flagUsage({ name, short, value }: Flag): Message {
  return joined(short ? `-${short}, --` : "--", name, value ? joined(" ", value) : "");
}

export function generalHelp(verbs: readonly Verb[]): Notice {
  const rows = verbs.map((verb) => [usageOf(verb), verb.about] as const);
  return {
    kind: "notice",
    exitCode: 0,
    lines: [messages.tagline, "", messages.verbs, ...aligned(rows), "", messages.moreHelp],
  };
}

export function verbHelp(verb: Verb): Notice {
  const rows = [...verb.flags, FLAGS.lang].map((flag) => [flagUsage(flag), flag.about] as const);
  return {
    kind: "notice",
    exitCode: 0,
    lines: [joined(messages.usage, " ", usageOf(verb)), verb.about, "", messages.options, ...aligned(rows)],
  };
}

function aligned(rows: ReadonlyArray<readonly [Message, Message]>): TextLine[] {
  const line = (row: readonly [Message, Message], lang: Lang): string =>
    `  ${row[0][lang].padEnd(Math.max(...rows.map(([term]) => term[lang].length)))}  ${row[1][lang]}`;
  return rows.map((row) => say(line(row, "es"), line(row, "en")));
}
