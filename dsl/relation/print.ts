import type { Lang } from "../../core/diagnostic.ts";
import { writeJson } from "../../core/json/write.ts";
import type { Json } from "../../core/value.ts";
import { IDENTIFIER } from "../../core/vocabulary.ts";
import { type Clause, spell } from "../keywords.ts";
import { writtenName } from "../line.ts";
import { listOf, textOf } from "../measure/print_expression.ts";
import { hasUnit, UNIT } from "./read.ts";

export function printRelation(tree: Json, surface: Lang): string[] {
  const [, name, fields, ...rest] = listOf(tree);
  const word = (clause: Clause): string => spell("clause", clause, surface);
  const printFields = (entries: Json[], margin: string): string[] =>
    entries.map(listOf).map(([, field, type, unit]) => {
      const measured = hasUnit(type) ? ` ${writtenName(textOf(unit), UNIT, surface, "unit")}` : "";
      return `${margin}${textOf(field)}: ${spell("value", textOf(type), surface)}${measured}`;
    });
  const lines = [`${word("relacion")} ${textOf(name)}:`, ...printFields(listOf(fields).slice(1), "    ")];
  if (rest.length > 1) {
    const [, discriminator, ...variants] = listOf(rest[0]);
    lines.push(`    ${word("variantes")} ${word("por")} ${textOf(discriminator)}:`);
    for (const [, value, ...own] of variants.map(listOf)) {
      lines.push(
        `        ${IDENTIFIER.test(textOf(value)) ? value : writeJson(value)}:`,
        ...printFields(own, " ".repeat(12)),
      );
    }
  }
  return [...lines, `    ${word("alcance")} ${writeJson(listOf(rest.at(-1))[1])}`];
}
