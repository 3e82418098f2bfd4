/** A built-in measure is written in Spanish. These show its source to a reader of English. */
import { type Diagnostic, type Message, say } from "../../core/diagnostic.ts";
import { namesIn } from "../../core/measure/english.ts";
import { fieldsRead, type Measure } from "../../core/measure/plan.ts";
import { fieldName, isBuiltInFile, measureName } from "../../core/names.ts";
import { nodeAt } from "../../core/mutation/tree.ts";
import type { Declaration } from "../../core/relation/declaration.ts";
import type { Json } from "../../core/value.ts";
import { located, printTree, readDocument, type SourceText } from "../../dsl/document.ts";
import type { Loaded } from "../../dsl/load.ts";
import { embedded, translationIn } from "./embedded.ts";

export function isBuiltIn({ document }: Loaded<unknown>): boolean {
  return isBuiltInFile(document.file);
}

/** A project's own declaration has no English but its own. */
export function blindSpotOf({ name, alcance }: Declaration): Message {
  const [source] = embedded("base", `/${name}.relacion`).filter(({ text }) => text.includes(alcance));
  return say(alcance, (source && translationIn(source.text).alcance) ?? alcance);
}

/** The measure, or the mutant of it that `tree` is, written out in full. */
export function englishSource({ value: measure, document }: Loaded<Measure>, tree?: Json[]): SourceText {
  const names = namesIn({ measure, english: translationIn(document.text) }, "en");
  return {
    file: `oracle:${measureName(measure.id).en}`,
    text: printTree("measure", names.tree(tree), new Map(), "en"),
  };
}

/** A fault at a path of the measure's tree, with its place in the English source too. */
export function withEnglishPlace(loaded: Loaded<Measure>, diagnostic: Diagnostic): Diagnostic {
  const { value: measure } = loaded;
  const { file, span, sourceLine } = located(readDocument(englishSource(loaded), "measure", new Map()), diagnostic);
  const placed = { ...diagnostic, inEnglish: { file, span, sourceLine } };
  const read = fieldsRead(measure).find(({ path }) => path === diagnostic.path);
  if (!read) return placed;
  const [, alias] = nodeAt(measure.tree, read.path) as Json[];
  const shown = `${alias}.${fieldName(read.relation, read.field).en}`;
  const { message, help } = diagnostic;
  return {
    ...placed,
    message: say(message.es, message.en.replaceAll(`${alias}.${read.field}`, shown)),
    // The usual help is to edit the measure, which is not the user's.
    help: help && say(help.es, `give each row the key "${read.field}", which is how evidence spells ${shown}`),
  };
}
