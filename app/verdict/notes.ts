/** Notes are comments, so no tree or hash sees them, and the original reads the same files. */
import { quoted } from "../system/quote.ts";
import type { Notes, Row } from "./model.ts";

const NOTE = /^ *# (red|severity|stage|rule|show|next|tags|fixed): (.+?)\r?$/gm;

export function builtInNotes(text: string): Notes {
  const { red = "fails", severity, stage, rule, show, next, tags, fixed } = writtenIn(text);
  if (red !== "fails" && red !== "warns" && red !== "unjudged" && red !== "invalid") {
    throw new Error(`unknown note "red: ${red}"`);
  }
  return { red, severity, stage, rule, show: listIn(show), next, tags: listIn(tags) ?? [], isFixed: fixed === "yes" };
}

/**
 * A project's measure has the notes of the one that it replaces, and may only change what is shown. `changes` does not
 * see comments, so one that softened a red would go unnoticed.
 */
export function projectNotes(text: string, replaced: Notes = builtInNotes("")): Notes {
  const { show, next } = writtenIn(text);
  return { ...replaced, show: listIn(show) ?? replaced.show, next: next ?? replaced.next };
}

function writtenIn(text: string): Partial<Record<string, string>> {
  return Object.fromEntries([...text.matchAll(NOTE)].map(([, name, value]) => [name, value]));
}

function listIn(value?: string): string[] | undefined {
  return value?.split(",").map((item) => item.trim());
}

/** The `next` note for one witness, fit to paste into a shell. */
export function nextStep({ next }: Pick<Notes, "next">, witness: Row): string | undefined {
  // A value that starts with a dash would be taken for a flag.
  return next?.replace(/\{(\w+)\}/g, (_, field) => quoted(String(witness[field] ?? field).replace(/^-/, "./-")));
}
