/** YAML, by a parser that is quick and small, and by a lenient one where that refuses the text. */
import { type Event, EVENT_ID, getScalarValue, parseEvents, SCALAR_STYLE, YAMLException } from "js-yaml";
import type { Limits } from "../../../core/limits.ts";
import type { Parsed, Reader } from "../reader.ts";
import { LineFinder } from "./lines.ts";
import { OUTER_LEVELS, YamlValues } from "./yaml_values.ts";

export const YAML_READER: Reader = { parse: parseYaml, limit: "bytes_por_yaml", mayNameRelations: true };

async function parseYaml(text: string, limits: Limits): Promise<Parsed> {
  const values = new YamlValues(new LineFinder(text), limits);
  const events = eventsOf(text, values);
  if (events) takeEvents(events, text, values);
  else (await import("./yaml_lenient.ts")).parseLeniently(text, values);
  return values;
}

function eventsOf(text: string, values: YamlValues): Event[] | undefined {
  try {
    return parseEvents(text, { maxDepth: values.limits.anidamiento + 2 * OUTER_LEVELS });
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    return error.reason.includes("maxDepth") ? values.tooDeep(error.mark?.position ?? 0) : undefined;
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
