/** The YAML files that configure a check. Every value is read as text, so that the version 1.10 is not 1.1. */
import { isMap, isNode, isSeq, LineCounter, parseDocument } from "yaml";
import { collecting, type Diagnostic, failIfAny, Fault } from "../../core/diagnostic.ts";
import { didYouMean } from "../../core/suggest.ts";
import { inSource, type SourceText } from "../../dsl/document.ts";
import { messages } from "./messages.ts";

/** One mapping of a list. Its methods throw a `Fault` that points at it. */
export class Entry {
  constructor(readonly source: SourceText, readonly line: number, readonly values: ReadonlyMap<unknown, unknown>) {}

  fail(diagnostic: Diagnostic): never {
    throw faultAt(this.source, this.line, diagnostic);
  }

  /** A misspelt key would switch something off in silence. Other keys are left to their author. */
  refuseNearMisses(keys: readonly string[]): void {
    for (const key of [...this.values.keys()].map(String).filter((each) => !keys.includes(each))) {
      const help = didYouMean(key, keys);
      if (help) this.fail({ ...messages.unknownKey(key), help });
    }
  }

  text(key: string, otherwise?: string): string {
    const value = this.values.get(key) || otherwise;
    if (value === undefined) this.fail(messages.missingKey(key));
    return typeof value === "string" ? value.trim() : this.fail(messages.notText(key));
  }

  choice<T extends string>(key: string, choices: readonly T[], otherwise?: string): T {
    const value = this.text(key, otherwise);
    return choices.find((each) => each === value.toLowerCase()) ?? this.fail(messages.badChoice(key, value, choices));
  }

  flag(key: string): boolean {
    return /^(true|yes|on)$/.test(this.choice(key, ["true", "false", "yes", "no", "on", "off"], "false"));
  }

  /** A list of texts. A lone text goes through `split`. */
  list(key: string, otherwise?: readonly string[], split = (text: string) => [text]): readonly string[] {
    const value = this.values.get(key) || otherwise;
    if (value === undefined) this.fail(messages.missingKey(key));
    if (typeof value === "string") return split(value.trim());
    const isList = Array.isArray(value) && value.every((each) => typeof each === "string");
    return isList ? value : this.fail(messages.notTexts(key));
  }
}

function faultAt(source: SourceText, line: number, diagnostic: Diagnostic): Fault {
  return new Fault(inSource(source, { ...diagnostic, span: { line, column: 1, length: 1 } }));
}

/**
 * Reads each entry of the file's list, and reports the faults of all at once. With `isSectioned` the file maps names
 * to such lists. `shape` is an example, for a file that is something else.
 */
export function readEntries<T>(
  source: SourceText,
  shape: string,
  read: (entry: Entry, section: string) => T,
  isSectioned = false,
): T[] {
  const lineCounter = new LineCounter(), faults: Diagnostic[] = [];
  const document = parseDocument(source.text.replace(/\r(?!\n)/g, "\n"), {
    lineCounter,
    schema: "failsafe",
    merge: true,
    prettyErrors: false,
  });
  const lineOf = (node: unknown): number => lineCounter.linePos(isNode(node) ? node.range?.[0] ?? 0 : 0).line;
  // An unquoted `!glob` is a tag to YAML, which only warns of it.
  const [error] = [...document.errors, ...document.warnings], root = document.contents;
  if (error) throw faultAt(source, lineCounter.linePos(error.pos[0]).line, messages.badYaml(error.message));
  const valuesOf = (node: unknown): Map<unknown, unknown> => {
    let values: unknown;
    try {
      values = isNode(node) ? node.toJS(document, { mapAsMap: true }) : node;
    } catch (cause) {
      throw faultAt(source, lineOf(node), messages.badYaml((cause as Error).message));
    }
    if (values instanceof Map) return values;
    throw faultAt(source, lineOf(node), messages.badShape(shape));
  };
  const sections = isSectioned && isMap(root) ? root.items : [{ key: "", value: isSectioned ? null : root }];
  const entries = sections.flatMap(({ key, value }) => {
    if (!isSeq(value)) throw faultAt(source, lineOf(value), messages.badShape(shape));
    return value.items.flatMap((node) =>
      collecting(faults, () => [read(new Entry(source, lineOf(node), valuesOf(node)), String(key))]) ?? []
    );
  });
  failIfAny(faults);
  return entries;
}
