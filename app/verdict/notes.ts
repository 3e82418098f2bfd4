/** Notes are comments, so no tree or hash sees them, and the original reads the same files. */
import { type Measure, relationsRead } from "../../core/measure/plan.ts";
import { canonicalField } from "../../core/names.ts";
import { type Message, say } from "../../core/diagnostic.ts";
import { quoted } from "../system/quote.ts";
import type { Notes, Row } from "./model.ts";

const NOTE = /^ *# (red|severity|stage|rule|show|next|remedy|en\.remedy|tags|fixed): (.+?)\r?$/gm;
/** Softest first. */
export const REDS = ["warns", "fails", "unjudged", "invalid"] as const;

export function builtInNotes(text: string): Notes {
  const written = writtenIn(text);
  const { red: asked = "fails", severity, stage, rule, show, next, tags, fixed } = written;
  const red = REDS.find((each) => each === asked);
  if (!red) throw new Error(`unknown note "red: ${asked}"`);
  const remedy = remedyIn(written);
  return {
    red,
    severity,
    stage,
    rule,
    show: listIn(show),
    next,
    remedy,
    tags: listIn(tags) ?? [],
    isFixed: fixed === "yes",
  };
}

/** A project's measure has the notes of the one that it replaces. It may change what is shown, and harden a red. */
export function projectNotes(text: string, replaced: Notes = builtInNotes("")): Notes {
  const written = writtenIn(text);
  const { show, next = replaced.next, red: asked } = written;
  const notes = {
    ...replaced,
    show: listIn(show) ?? replaced.show,
    next,
    remedy: remedyIn(written) ?? replaced.remedy,
  };
  if (replaced.red !== "warns") {
    return { ...notes, red: REDS.findLast((red) => red === asked || red === replaced.red)! };
  }
  // Advice that a project takes over is a term of its stage, unless the copy still says that it warns.
  // With no stage, its severity says when it fails.
  return replaced.stage && asked !== "warns" ? { ...notes, red: "invalid" } : notes;
}

/** `show` and `next` may name a field of Oracle's in English. `measure` is in its canonical form. */
export function withCanonicalFields(notes: Notes, measure: Measure): Notes {
  const columns = measure.steps.flatMap((step) => step.kind === "agrupar" ? [...step.keys, ...step.aggregates] : []);
  const meant = (typed: string): string =>
    columns.some(({ name }) => name === typed)
      ? typed
      : relationsRead(measure).map((relation) => canonicalField(relation, typed)).find((name) => name !== typed) ??
        typed;
  const next = notes.next?.replace(/\{(\w+)\}/g, (_, typed) => `{${meant(typed)}}`);
  return { ...notes, show: notes.show?.map(meant), next };
}

/** What the text alone asks for, whichever measure it replaces. */
export function writtenRed(text: string): Notes["red"] {
  return REDS.find((red) => red === writtenIn(text).red) ?? "fails";
}

function writtenIn(text: string): Partial<Record<string, string>> {
  return Object.fromEntries([...text.matchAll(NOTE)].map(([, name, value]) => [name, value]));
}

function remedyIn({ remedy, "en.remedy": english }: Partial<Record<string, string>>): Message | undefined {
  return remedy === undefined ? undefined : say(remedy, english ?? remedy);
}

function listIn(value?: string): string[] | undefined {
  return value?.split(",").map((item) => item.trim());
}

/** The `next` note for one witness, fit to paste into a shell. */
export function nextStep({ next }: Pick<Notes, "next">, witness: Row): string | undefined {
  // A value that starts with a dash would be taken for a flag.
  return next?.replace(/\{(\w+)\}/g, (_, field) => quoted(String(witness[field] ?? field).replace(/^-/, "./-")));
}
