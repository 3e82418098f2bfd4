/** An acceptance as one line of text: `RULE FILE REASON…`, and then any signature. */
import { notesById } from "../../../app/verdict/measures.ts";
import { CATALOG } from "../../../catalogs/check/embedded.ts";
import { parsedJson } from "../../../app/settings/json.ts";
import type { Message } from "../../../core/diagnostic.ts";
import { didYouMean } from "../../../core/suggest.ts";
import { MEASURE_ID } from "../../../core/vocabulary.ts";
import { words } from "./messages.ts";

export const ACCEPTED_FILE = ".oracle/accepted";
export const ACCEPTED_FORMAT = "oracle.aceptados/v1";

const FIELDS = /^(\S*)\s*("(?:[^"\\]|\\.)*"(?!\S)|'[^']*'(?!\S)|\S*)\s*(.*)$/s;
const SEAL = /(?:^|\s)(oracle\.firma\/v\d+):(\S*)$/;

export interface Terms {
  readonly rule: string;
  /** A path, a folder or a glob, from the repository's root. */
  readonly files: string;
  readonly reason: string;
}

/** A signature of the terms and of `content`, the fingerprint of what they accept. */
export interface Seal {
  readonly format: string;
  readonly content: string;
  readonly key: string;
  readonly signature: string;
}

export interface Line extends Terms {
  readonly seal?: Seal;
  readonly malformed?: Message;
}

export function parseLine(text: string): Line {
  const sealed = SEAL.exec(text.trim());
  const [content = "", key = "", signature = ""] = sealed?.[2].split(":") ?? [];
  const [, rule, written, reason] = FIELDS.exec(text.trim().slice(0, sealed?.index).trim())!;
  const files = unquoted(written);
  const terms = { rule, files: files ?? written, reason: reason.replace(/\s+/g, " ") };
  return {
    ...terms,
    seal: sealed ? { format: sealed[1], content, key, signature } : undefined,
    malformed: files === undefined ? words.badQuotes : faultIn(terms),
  };
}

export function lineText({ rule, files, reason }: Terms, seal?: Seal): string {
  const fields = [rule, /[\s"']/.test(files) ? JSON.stringify(files) : files, reason];
  return [...fields, ...seal ? [[seal.format, seal.content, seal.key, seal.signature].join(":")] : []].join(" ");
}

function unquoted(written: string): string | undefined {
  if (written.startsWith('"')) return parsedJson(written) as string | undefined;
  return written.startsWith("'") ? /^'(.*)'$/s.exec(written)?.[1] : written;
}

/** A project's own measure has no rule's name, and is accepted by its id. */
export function faultIn({ rule, files, reason }: Terms): Message | undefined {
  if (files === "") return words.noFile;
  if (reason === "") return words.noReason;
  const rules = [...new Set([...notesById(CATALOG).values()].flatMap((notes) => notes.rule ?? []))].sort();
  if (rules.includes(rule) || MEASURE_ID.test(rule)) return undefined;
  return words.unknownRule(rule, didYouMean(rule, rules) ?? words.rulesAre(rules.join(", ")));
}
