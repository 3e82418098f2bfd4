/** A witness's fields and values as a reader of English sees them, where they are Oracle's own. */
import { type Lang, type Message, say } from "../core/diagnostic.ts";
import type { Judged } from "../core/judge.ts";
import { type Measure, relationsRead } from "../core/measure/plan.ts";
import { fieldName, measureName, mutatorName, valueName } from "../core/names.ts";
import type { Json } from "../core/value.ts";

export function isBuiltIn({ file }: Pick<Judged, "file">): boolean {
  return file?.startsWith("oracle:") ?? false;
}

/** A mutant's id is its measure's and its mutator's, around a dot. Any other text may be a measure's id. */
export function mutantName(id: string): Message {
  const [measure, ...mutator] = id.split("·");
  return say(id, [measureName(measure).en, ...mutator.map((name) => mutatorName(name).en)].join("·"));
}

/** One cell of a witness of `measure`, which reads rows of Oracle's own. A group's column may be named by its measure. */
export function namedCell(measure: Measure, [field, value]: readonly [string, Json], lang: Lang): [string, Json] {
  if (lang === "es") return [field, value];
  const owners = [measure.id, ...relationsRead(measure)];
  const name = owners.map((owner) => fieldName(owner, field).en).find((each) => each !== field) ?? field;
  if (typeof value !== "string") return [name, value];
  const word = owners.map((owner) => valueName(owner, field, value).en).find((each) => each !== value);
  return [name, word ?? mutantName(value).en];
}
