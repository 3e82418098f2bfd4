import { isMap, isNode, isSeq, LineCounter, parseAllDocuments, visit } from "yaml";
import { type Diagnostic, Fault } from "../../core/diagnostic.ts";
import { displayed } from "../../core/display.ts";
import { messages as jsonMessages } from "../../core/json/messages.ts";
import { type Limits, overLimit } from "../../core/limits.ts";
import type { Table } from "../../core/store/table.ts";
import { isNode as isTreeNode, isScalar, type Json, type JsonObject } from "../../core/value.ts";
import { inSource } from "../../dsl/document.ts";
import type { Pieces } from "./bytes.ts";
import type { Intake } from "./intake.ts";
import { messages } from "./messages.ts";

/** Each document is a list of rows, a mapping from relations to lists of rows, or else one row. */
export async function readYaml(pieces: Pieces, intake: Intake): Promise<void> {
  const { limits } = intake.evidence, text = await wholeText(pieces, limits), lineCounter = new LineCounter();
  const relations = new Set<string>();
  let offset = 0, hasContent = false;
  const fail = (diagnostic: Diagnostic): never => {
    const { line, col } = lineCounter.linePos(offset);
    throw new Fault(inSource({ file: intake.file, text }, { ...diagnostic, span: { line, column: col, length: 1 } }));
  };
  const add = (table: Table, element: Json, node: unknown): void => {
    if (isNode(node) && node.range) offset = node.range[0];
    intake.add(table, element, lineCounter.linePos(offset).line);
  };
  const addAll = (table: Table, elements: Json[], node: unknown): void =>
    elements.forEach((element, i) => add(table, element, isSeq(node) ? node.items[i] : node));
  const addDocument = (value: Json, root: unknown): void => {
    if (Array.isArray(value)) return addAll(intake.defaultTable(), value, root);
    if (!holdsRelations(value) || !isMap(root)) return add(intake.defaultTable(), value, root);
    for (const [name, rows] of value) addAll(intake.namedTable(name, relations), rows as Json[], root.get(name, true));
  };

  const options = {
    lineCounter,
    intAsBigInt: true,
    merge: true,
    schema: "core",
    prettyErrors: false,
    logLevel: "error",
  } as const;
  for (const document of withoutEnvironment(() => parseAllDocuments(text, options))) {
    const [error] = document.errors, root = document.contents;
    offset = error?.pos[0] ?? root?.range[0] ?? 0;
    if (error) fail(error.code === "RESOURCE_EXHAUSTION" ? tooDeep(limits) : messages.badYaml(error.message));
    try {
      // YAML's versions disagree on what 010 is, and to a person it is a code.
      visit(document, {
        Scalar: (_, node) =>
          void (typeof node.value === "bigint" && /^0\d/.test(node.source!) && (node.value = node.source)),
      });
      const value = asJson(document.toJS({ mapAsMap: true }), limits, -3);
      if (value === null) continue;
      hasContent = true;
      addDocument(value, root);
    } catch (error) {
      fail(
        error instanceof Fault
          ? error.diagnostics[0]
          : error instanceof RangeError
          ? tooDeep(limits)
          : messages.badYaml((error as Error).message),
      );
    }
  }
  if (!hasContent) throw new Fault(messages.empty());
}

function holdsRelations(value: Json): value is JsonObject {
  const isRows = (rows: Json): boolean =>
    Array.isArray(rows) && rows.every((row) => row instanceof Map || isTreeNode(row, "clave"));
  return value instanceof Map && [...value.values()].every(isRows);
}

/** The parser looks for a debugging variable at every token, which is slow, and fails where we may only read. */
function withoutEnvironment<T>(parse: () => T): T {
  const { process } = globalThis, { env } = process;
  process.env = {};
  try {
    return parse();
  } finally {
    process.env = env;
  }
}

function tooDeep(limits: Limits): Diagnostic {
  return overLimit("anidamiento", limits, "el anidamiento", "the nesting");
}

async function wholeText(pieces: Pieces, limits: Limits): Promise<string> {
  let text = "", bytes = 0;
  for await (const piece of pieces) {
    if ((bytes += piece.length) > limits.bytes_por_yaml) {
      throw new Fault(overLimit("bytes_por_yaml", limits, "el YAML", "the YAML"));
    }
    text += new TextDecoder().decode(piece);
  }
  return text.replace(/\r(?!\n)/g, "\n");
}

function asJson(value: unknown, limits: Limits, depth: number): Json {
  if (typeof value === "bigint" && String(value).replace("-", "").length > limits.digitos) {
    throw new Fault(overLimit("digitos", limits, "un entero", "an integer"));
  }
  if (value === null || isScalar(value as Json)) return value as Json;
  if (depth >= limits.anidamiento) throw new Fault(tooDeep(limits));
  if (Array.isArray(value)) return value.map((item) => asJson(item, limits, depth + 1));
  if (!(value instanceof Map)) throw new Fault(messages.yamlValue());
  const members: JsonObject = new Map();
  for (const [key, item] of value) {
    const name = typeof key === "boolean" ? String(key) : displayed(asJson(key, limits, depth + 1));
    if (members.has(name)) throw new Fault(jsonMessages.repeatedKey(name));
    members.set(name, asJson(item, limits, depth + 1));
  }
  return members;
}
