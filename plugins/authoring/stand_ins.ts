/** A case is committed, so it holds a stand-in for each secret of the evidence, such as a `.env` file's values. */
import { Fault, problem, say } from "../../core/diagnostic.ts";
import { subexpressions } from "../../core/measure/plan.ts";
import { sitesOf } from "../../core/search/conditions.ts";
import type { Rows } from "../../core/search/space.ts";
import type { Json, JsonObject } from "../../core/value.ts";
import type { Excerpt } from "./excerpt.ts";

function needsSecrets(fields: readonly string[]) {
  const flags = (name: string): string => fields.map((field) => `${name} ${field}`).join(" ");
  return problem(
    `el caso tendría que guardar el valor de ${fields.join(", ")}, que puede ser un secreto`,
    `the case would have to store the value of ${fields.join(", ")}, which may be a secret`,
    say(
      `observá un archivo con valores de ejemplo o, si no es un secreto, usá \`oracle caso observar\` con ${
        flags("--conservar")
      }`,
      `observe a file of sample values or, if it is no secret, use \`oracle case observe\` with ${flags("--keep")}`,
    ),
  );
}

/** A value stays if its field is `asked` for, or if the measure spells it out anyway. */
export function withStandIns(rows: Rows, excerpt: Excerpt, asked: readonly string[]): Rows {
  const secrets = new Set(excerpt.capture.tables.flatMap(({ pool }) => [...pool.secrets]));
  if (secrets.size === 0) return rows;
  const nodes = sitesOf(excerpt.measure).flatMap(({ node }) => subexpressions(node));
  const spelled = new Set<Json>(nodes.flatMap((node) => node.kind === "literal" ? [node.value] : []));
  const standIns = new Map<string, string>();
  const fields = new Set<string>();
  const stored = (field: string, value: Json): Json => {
    if (typeof value !== "string" || !secrets.has(value) || spelled.has(value) || asked.includes(field)) return value;
    if (!standIns.has(value)) standIns.set(value, `secret-${standIns.size + 1}`);
    fields.add(field);
    return standIns.get(value)!;
  };
  const storedFact = (fact: JsonObject): JsonObject =>
    new Map([...fact].map(([field, value]) => [field, stored(field, value)]));
  const hidden = new Map([...rows].map(([relation, facts]) => [relation, facts.map(storedFact)]));
  if (!excerpt.areAlike(hidden, rows)) throw new Fault(needsSecrets([...fields]));
  return hidden;
}
