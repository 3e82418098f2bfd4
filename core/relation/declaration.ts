import { dateReader } from "../date_pattern.ts";
import { diagnosticsOf } from "../diagnostic.ts";
import { brief } from "../display.ts";
import { failAt, nameOf, nodeOf, wordOf } from "../measure/shape.ts";
import { RESERVED_RELATIONS } from "../reflection/relations.ts";
import { isFilled, type Json } from "../value.ts";
import { FIELD_TYPES, isOneOf, WRITTEN_TYPES } from "../vocabulary.ts";
import { messages } from "./messages.ts";

/** Flattening and a database's tables bring capitals into a relation's name. */
export const RELATION_NAME = /^[\p{L}_][\p{L}\p{N}_-]*$/u;
/** A field is called what the evidence calls it: `ruleId`, `_fila`, `spec.replicas`, `Body Mass`. */
export const FIELD_NAME = /^(?!\s)[^\p{Cc}\p{Zl}\p{Zp}]+(?<!\s)$/u;

export interface DeclaredField {
  readonly name: string;
  readonly type: typeof FIELD_TYPES[number];
  readonly unit: string;
  /** A date's pattern, or an amount's decimal mark. */
  readonly format?: string;
}

/** What a sensor says of one relation. It never filters evidence; its types say how to read what a file wrote as text. */
export interface Declaration {
  readonly name: string;
  readonly fields: readonly DeclaredField[];
  readonly discriminator?: string;
  readonly variants: ReadonlyArray<{ readonly value: string; readonly fields: readonly DeclaredField[] }>;
  readonly alcance: string;
}

export function checkDeclaration(tree: Json): Declaration {
  const node = nodeOf(tree, "", "relacion", "nombre, campos, [variantes,] alcance", 4, 5);
  const name = relationName(node[1], "1");
  if (RESERVED_RELATIONS.has(name)) failAt("1", messages.reserved(name));
  const fields = fieldsOf(nodeOf(node[2], "2", "campos", "campo…", 2, Infinity), 1, "2", []);
  const variants = node.length === 5 ? variantsOf(node[3], fields) : { variants: [] };
  const last = String(node.length - 1);
  const [, alcance] = nodeOf(node.at(-1)!, last, "alcance", '"…"', 2);
  if (!isFilled(alcance)) failAt(`${last}.1`, messages.blankAlcance());
  return { name, fields, ...variants, alcance: alcance.trim() };
}

/** Common fields, then those of each variant. */
export function allFields(declaration: Declaration): DeclaredField[] {
  return [...declaration.fields, ...declaration.variants.flatMap((variant) => variant.fields)];
}

export function isDateType(type: Json | undefined): boolean {
  return type === "fecha" || type === "instante";
}

export function isAmountType(type: Json | undefined): boolean {
  return type === "dinero" || type === "numero";
}

function relationName(node: Json, path: string): string {
  return typeof node === "string" && RELATION_NAME.test(node) ? node : failAt(path, messages.badName(brief(node)));
}

function fieldName(node: Json, path: string): string {
  return typeof node === "string" && FIELD_NAME.test(node) ? node : failAt(path, messages.badFieldName(brief(node)));
}

function formatOf(type: DeclaredField["type"], node: Json, path: string): string {
  const format = nameOf(node, path);
  if (!isOneOf(WRITTEN_TYPES, type)) failAt(path, messages.takesNoFormat(type));
  if (isAmountType(type)) return format === "." || format === "," ? format : failAt(path, messages.badMark(format));
  try {
    dateReader(format);
  } catch (error) {
    failAt(path, diagnosticsOf(error)[0]);
  }
  return format;
}

function fieldsOf(list: Json[], first: number, path: string, common: readonly DeclaredField[]): DeclaredField[] {
  const seen = new Set(common.map((field) => field.name));
  return list.slice(first).map((entry, i) => {
    const at = `${path}.${first + i}`;
    const node = nodeOf(entry, at, "campo", "nombre, tipo, unidad[, formato]", 4, 5);
    const name = fieldName(node[1], `${at}.1`);
    if (seen.has(name)) failAt(`${at}.1`, messages.repeatedField(name));
    seen.add(name);
    const field = {
      name,
      type: wordOf(node[2], `${at}.2`, "tipo", FIELD_TYPES),
      unit: nameOf(node[3], `${at}.3`).trim(),
    };
    return node.length === 4 ? field : { ...field, format: formatOf(field.type, node[4], `${at}.4`) };
  });
}

function variantsOf(tree: Json, common: readonly DeclaredField[]): Pick<Declaration, "discriminator" | "variants"> {
  const node = nodeOf(tree, "3", "variantes", "campo, variante…", 3, Infinity);
  const discriminator = fieldName(node[1], "3.1");
  if (common.find((field) => field.name === discriminator)?.type !== "texto") {
    failAt("3.1", messages.badDiscriminator(discriminator));
  }
  const values = new Set<string>(), shared = new Map<string, DeclaredField>();
  const variants = node.slice(2).map((entry, i) => {
    const path = `3.${i + 2}`;
    const variant = nodeOf(entry, path, "variante", "valor, campo…", 3, Infinity);
    const value = nameOf(variant[1], `${path}.1`);
    if (values.has(value)) failAt(`${path}.1`, messages.repeatedVariant(value));
    values.add(value);
    const fields = fieldsOf(variant, 2, path, common);
    fields.forEach((field, j) => {
      const other = shared.get(field.name) ?? field;
      if (other.type !== field.type || other.unit !== field.unit || other.format !== field.format) {
        failAt(`${path}.${j + 2}`, messages.conflictingField(field.name));
      }
      shared.set(field.name, field);
    });
    return { value, fields };
  });
  return { discriminator, variants };
}
