import type { Lang } from "../../core/diagnostic.ts";
import { writeJson } from "../../core/json/write.ts";
import type { Json } from "../../core/value.ts";
import { spell } from "../keywords.ts";
import { listOf, textOf } from "../measure/print_expression.ts";

export function printRequirement(tree: Json, surface: Lang): string[] {
  const [, id, ...clauses] = listOf(tree);
  const line = ([head, ...values]: Json[]): string =>
    `    ${spell("clause", textOf(head), surface)} ${
      values.map(head === "medido_por" ? textOf : writeJson).join(", ")
    }`;
  return [`${spell("clause", "requisito", surface)} ${textOf(id)}:`, ...clauses.map(listOf).map(line)];
}
