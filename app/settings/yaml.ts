import { isCollection, isMap, isNode, isScalar, LineCounter, parseDocument } from "yaml";
import { type Diagnostic, Fault } from "../../core/diagnostic.ts";
import { inSource, type SourceText } from "../../dsl/document.ts";
import type { Path, Written } from "./check.ts";
import { messages } from "./messages.ts";

export interface WrittenYaml extends Required<Written> {
  lineOf(path: Path): number;
}

export interface YamlOptions {
  /** Whether `<<` merges a mapping in. */
  readonly merge?: boolean;
  /** To YAML an unquoted `!glob` is a tag, which it only warns of. */
  readonly refusesTags?: boolean;
}

/** Every value is read as text, so that the version 1.10 is not 1.1. */
export function yamlIn(source: SourceText, { merge = false, refusesTags = false }: YamlOptions = {}): WrittenYaml {
  const lineCounter = new LineCounter();
  const options = { lineCounter, schema: "failsafe", merge, prettyErrors: false, logLevel: "error" } as const;
  const document = parseDocument(source.text.replace(/\r(?!\n)/g, "\n"), options);
  const at = (offset: number, diagnostic: Diagnostic): Diagnostic => {
    const { line, col } = lineCounter.linePos(offset);
    return inSource(source, { ...diagnostic, span: { line, column: col, length: 1 } });
  };
  const offsetOf = (path: Path): number => {
    const parent = document.getIn(path.slice(0, -1), true);
    const step = path.at(-1);
    const node = isMap(parent)
      ? parent.items.find(({ key }) => isScalar(key) && key.value === step)?.key
      : isCollection(parent) && parent.get(step, true);
    return (isNode(node) ? node.range?.[0] : undefined) ?? (path.length > 0 ? offsetOf(path.slice(0, -1)) : 0);
  };
  const [error] = [...document.errors, ...refusesTags ? document.warnings : []];
  if (error) throw new Fault(at(error.pos[0], messages.badYaml(error.message)));
  try {
    return {
      data: document.toJS(),
      locate: (path, diagnostic) => at(offsetOf(path), diagnostic),
      lineOf: (path) => lineCounter.linePos(offsetOf(path)).line,
    };
  } catch (cause) {
    // An alias with no anchor is found only now, and its error has a name but no place.
    const { message } = cause as Error;
    throw new Fault(at(Math.max(0, source.text.indexOf(`*${message.split(": ").at(-1)}`)), messages.badYaml(message)));
  }
}
