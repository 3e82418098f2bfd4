/** The guard's rows, judged. A row holds its wording in both languages, so no fact depends on who is reading. */
import type { Project } from "../../app/project/project.ts";
import { decide, standsRed, witnessesOf } from "../../app/verdict/decide.ts";
import type { Decision, Row } from "../../app/verdict/model.ts";
import { CATALOG, type Rows } from "../../catalogs/guard/embedded.ts";
import type { Message } from "../../core/diagnostic.ts";

export function judgeGuard(facts: Rows, project?: Project): Decision {
  return decide({ kind: "observation", catalog: CATALOG, facts }, project);
}

/** The rows that stand against the measures; with `tag`, against those that have it. */
export function rowsAgainst(decision: Decision, tag?: string): Row[] {
  return witnessesOf(decision)
    .filter(({ verdict, notes }) => standsRed(verdict) && (tag === undefined || notes.tags.includes(tag)))
    .map(({ row }) => row);
}

export function detailOf({ es, en }: Message): { detalle: string; detalle_en: string } {
  return { detalle: es, detalle_en: en };
}
