import type { Json } from "../../core/value.ts";
import { spell } from "../keywords.ts";
import type { Lines, Reading } from "../lines.ts";
import { HEADER_WORD } from "../measure/print.ts";
import { LISTED_NAME } from "../measure/read_clauses.ts";
import { messages, wanted } from "../messages.ts";

const CLAUSES = ["texto", "fuente", "medido_por", "sin_medir"] as const;

export function readRequirement(lines: Lines, reading: Reading): Json[] {
  const header = lines.take();
  header.requireIndent(0);
  header.choice("clause", ["requisito"]);
  const tree = reading.node("requisito", header.placed(() => header.name(HEADER_WORD)));
  header.expect(":");
  header.end();
  const written = CLAUSES.map((clause) => spell("clause", clause, reading.surface));
  if (!lines.peek()?.startsWith("texto")) lines.expected(wanted.words(written[0]));
  for (const clause of CLAUSES) {
    if (!lines.peek()?.startsWith(clause)) continue;
    const line = lines.take(), node: Json[] = [clause];
    line.requireIndent(4);
    line.choice("clause", [clause]);
    if (clause !== "medido_por") reading.append(node, line.placed(() => line.string()));
    else do reading.append(node, line.placed(() => line.name(LISTED_NAME))); while (line.take(","));
    line.end();
    tree.push(node);
  }
  lines.end(messages.order(written.join(", ")));
  return tree;
}
