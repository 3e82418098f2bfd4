/** YAML, by a parser that is quick and small, and by a lenient one where that refuses the text. */
import { type Event, EVENT_ID, getScalarValue, parseEvents, SCALAR_STYLE, YAMLException } from "js-yaml";
import type { Limits } from "../../../core/limits.ts";
import type { Parsed, Reader } from "../reader.ts";
import { LineFinder } from "./lines.ts";
import { OUTER_LEVELS, YamlValues } from "./yaml_values.ts";

export const YAML_READER: Reader = { parse: parseYaml, limit: "bytes_por_yaml", mayNameRelations: true };

/** Each costs a parse of the text up to it. */
const MOST_LINES_INDENTED = 100;
/** A line that starts a member, an item or a document shows that a quote or a bracket above it was left open. */
const NEW_NODE = /^(-\s|---|[\w./-]+:(\s|$))/;

async function parseYaml(written: string, limits: Limits): Promise<Parsed> {
  let text: string | undefined = written;
  for (let indented = 0; text !== undefined && indented <= MOST_LINES_INDENTED; indented++) {
    const values = new YamlValues(new LineFinder(text), limits);
    const events = eventsOf(text, values);
    if (Array.isArray(events)) {
      takeEvents(events, text, values);
      return values;
    }
    text = withLineIndented(text, events);
  }
  const values = new YamlValues(new LineFinder(written), limits);
  (await import("./yaml_lenient.ts")).parseLeniently(written, values);
  return values;
}

/**
 * The standard wants a quoted text's later lines indented past its key. Kubernetes, Compose and PyYAML do not, so real
 * files have them. That indentation is no part of the value.
 */
function withLineIndented(text: string, { reason, mark }: YAMLException): string | undefined {
  if (reason !== "deficient indentation" || !mark) return undefined;
  const above = text.slice(0, mark.position);
  const rest = text.slice(mark.position);
  if (rest === "" || NEW_NODE.test(rest)) return undefined;
  const deepest = above.split("\n").reduce((most, line) => Math.max(most, /^[ -]*/.exec(line)![0].length), 0);
  return above + " ".repeat(deepest + 1 - mark.column) + rest;
}

function eventsOf(text: string, values: YamlValues): Event[] | YAMLException {
  try {
    return parseEvents(text, { maxDepth: values.limits.anidamiento + 2 * OUTER_LEVELS });
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    return error.reason.includes("maxDepth") ? values.tooDeep(error.mark?.position ?? 0) : error;
  }
}

function takeEvents(events: Event[], text: string, values: YamlValues): void {
  const part = (start: number, end: number): string | undefined => start < 0 ? undefined : text.slice(start, end);
  let depth = 0;
  let offset = 0;
  // Taken from the end, each event is free to be collected once it is used.
  for (let event = events.reverse().pop(); event !== undefined; event = events.pop()) {
    if (event.type === EVENT_ID.DOCUMENT) continue;
    if (event.type === EVENT_ID.POP) {
      if (depth > 0) values.close();
      depth = Math.max(depth - 1, 0);
      continue;
    }
    const anchor = part(event.anchorStart, event.anchorEnd);
    if (event.type === EVENT_ID.ALIAS) values.alias(offset = event.anchorStart, anchor!);
    else if (event.type === EVENT_ID.SCALAR) {
      const isBlock = event.style === SCALAR_STYLE.LITERAL_BLOCK || event.style === SCALAR_STYLE.FOLDED_BLOCK;
      if (event.valueStart >= 0) offset = isBlock ? event.valueStart - 1 : event.valueStart;
      const isPlain = event.style === SCALAR_STYLE.PLAIN;
      values.scalar(offset, getScalarValue(text, event), isPlain, part(event.tagStart, event.tagEnd), anchor);
    } else {
      values.open(offset = event.start, event.type === EVENT_ID.MAPPING ? new Map() : [], anchor);
      depth++;
    }
  }
}
