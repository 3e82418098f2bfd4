import { CASE_VOCABULARIES } from "../../core/corpus/case.ts";
import type { Lang } from "../../core/diagnostic.ts";
import { writeJson } from "../../core/json/write.ts";
import { compareText, isNode, type Json, type JsonObject } from "../../core/value.ts";
import { CASE_FIELDS, spell } from "../keywords.ts";
import { NAME, writtenName } from "../line.ts";
import { HEADER_WORD } from "../measure/print.ts";
import { listOf, textOf, unprintable } from "../measure/print_expression.ts";
import { PROSE_FIELDS } from "./read.ts";
import { FIELD_NAME, KEY_FIELD_NAME, KEY_NAME } from "./read_evidence.ts";

const ORIGIN_ORDER = [
  "tipo",
  "repo",
  "commit",
  "plan",
  "cuando_utc",
  "comando",
  "registro",
  "evidencia_sha256",
  "estado",
];

export function printCase(tree: Json, surface: Lang): string[] {
  const document = objectOf(tree);
  const fields = CASE_FIELDS.filter((field) => document.has(field)).flatMap((field) => {
    const [inline, block] = printValue(field, document.get(field)!, surface);
    return [
      `    ${spell("caseField", field, surface)}:${inline && ` ${inline}`}`,
      ...block.map((line) => `        ${line}`),
    ];
  });
  return [`${spell("clause", "caso", surface)} ${writtenName(textOf(document.get("id")), HEADER_WORD)}:`, ...fields];
}

function objectOf(node: Json): JsonObject {
  return node instanceof Map ? node : unprintable(node);
}

function printValue(field: string, value: Json, surface: Lang): [inline: string, block: string[]] {
  if (Object.hasOwn(CASE_VOCABULARIES, field)) return [spell("value", textOf(value), surface), []];
  if (PROSE_FIELDS.includes(field)) return ["", textOf(value).split("\n")];
  if (field === "origen") return ["", printOrigin(objectOf(value))];
  if (field === "evidencia") {
    return [
      "",
      [...objectOf(value)].flatMap(([name, rows]) => printRelation(name, listOf(rows), surface)),
    ];
  }
  return [field === "medida" && value !== null ? writtenName(textOf(value), NAME) : writeJson(value), []];
}

function printOrigin(origin: JsonObject): string[] {
  const rank = (key: string): number => ORIGIN_ORDER.includes(key) ? ORIGIN_ORDER.indexOf(key) : ORIGIN_ORDER.length;
  const keys = [...origin.keys()].sort((a, b) => rank(a) - rank(b) || compareText(a, b));
  return keys.map((key) => `${writtenName(key, KEY_NAME)}: ${writeJson(origin.get(key)!)}`);
}

function printRelation(name: string, elements: Json[], surface: Lang): string[] {
  const header = isNode(elements[0], "clave") ? elements[0] : undefined;
  const facts = elements.slice(header ? 1 : 0).map(objectOf);
  const opening = `${spell("clause", "clave", surface)}(`;
  const key = header
    ? ` ${opening}${listOf(header[1]).map((field) => writtenName(textOf(field), KEY_FIELD_NAME)).join(", ")})`
    : "";
  const title = `${writtenName(name, KEY_NAME)}:${key}`;
  const fields = [...facts[0]?.keys() ?? []];
  const isTable = fields.length > 0 && !fields[0].startsWith(opening) &&
    fields.every((field) => writtenName(field, FIELD_NAME) === field) &&
    facts.every((fact) => fact.size === fields.length && [...fact.keys()].every((field, i) => field === fields[i]));
  if (!isTable) return [title, ...facts.map((fact) => `    ${spell("clause", "fila", surface)} ${writeJson(fact)}`)];
  return [
    `${title}${key && ";"} ${fields.join(", ")}`,
    ...facts.map((fact) => `    ${[...fact.values()].map(writeJson).join(", ")}`),
  ];
}
