import type { Lang } from "../../core/diagnostic.ts";
import { writeJson } from "../../core/json/write.ts";
import { isAmountType } from "../../core/relation/declaration.ts";
import type { Json } from "../../core/value.ts";
import { IDENTIFIER } from "../../core/vocabulary.ts";
import { type Clause, spell } from "../keywords.ts";
import { writtenName } from "../line.ts";
import { listOf, textOf } from "../measure/print_expression.ts";
import { hasUnit, UNIT } from "./read.ts";

/** A leading `#` would make a comment of the line, and a leading quote a text of a discriminator. */
const BARE_FIELD = /[^\s:#"][^\s:]*/y;

/** After an amount's type, a quote opens its format. */
const BARE_UNIT = /[^\s[\]"][^\s[\]]*/y;

const fieldName = (name: Json): string => writtenName(textOf(name), BARE_FIELD);

export function printRelation(tree: Json, surface: Lang): string[] {
  const [, name, fields, ...rest] = listOf(tree);
  const word = (clause: Clause): string => spell("clause", clause, surface);
  const printFields = (entries: Json[], margin: string): string[] =>
    entries.map((entry) => margin + printField(entry, surface));
  const lines = [`${word("relacion")} ${textOf(name)}:`, ...printFields(listOf(fields).slice(1), "    ")];
  if (rest.length > 1) {
    const [, discriminator, ...variants] = listOf(rest[0]);
    lines.push(`    ${word("variantes")} ${word("por")} ${fieldName(discriminator)}:`);
    for (const [, value, ...own] of variants.map(listOf)) {
      lines.push(
        `        ${IDENTIFIER.test(textOf(value)) ? value : writeJson(value)}:`,
        ...printFields(own, " ".repeat(12)),
      );
    }
  }
  return [...lines, `    ${word("alcance")} ${writeJson(listOf(rest.at(-1))[1])}`];
}

export function printField(entry: Json, surface: Lang): string {
  const [, name, type, unit, format] = listOf(entry);
  const measured = hasUnit(type)
    ? ` ${writtenName(textOf(unit), isAmountType(type) ? BARE_UNIT : UNIT, surface, "unit")}`
    : "";
  const written = format === undefined ? "" : ` ${writeJson(format)}`;
  return `${fieldName(name)}: ${spell("value", textOf(type), surface)}${measured}${written}`;
}
