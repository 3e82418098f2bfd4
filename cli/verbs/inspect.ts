import { explain, inlineEvidence, measureAt, review, tryOut } from "../../app/authoring/inspect.ts";
import { splitInput } from "../../app/evidence/input.ts";
import { measureNamed } from "../../app/judge.ts";
import { entryAt } from "../../app/system/files.ts";
import { givenEvidence } from "../legacy_evidence.ts";
import type { Report } from "../../report/model.ts";
import { FLAGS } from "../flags.ts";
import type { Invocation } from "../invocation.ts";

export async function reviewMeasure(invocation: Invocation): Promise<Report> {
  const project = await invocation.project();
  return review(project, measureAt(project, invocation.operands[0]));
}

export async function tryMeasure(invocation: Invocation): Promise<Report> {
  const project = await invocation.project(),
    measure = measureAt(project, invocation.operands[0]),
    given = invocation.values(FLAGS.with);
  const isInline = given.length > 0 && given.every((input) => input.includes(":") && !entryAt(splitInput(input).path));
  return tryOut(
    measure,
    isInline ? inlineEvidence(project, given.join("\n")) : (await givenEvidence(invocation, project)).evidence,
  );
}

export async function explainMeasure(invocation: Invocation): Promise<Report> {
  const project = await invocation.project(), [name] = invocation.operands, row = invocation.value(FLAGS.row);
  const measure = measureAt(project, entryAt(name) ? name : measureNamed(project, name).id);
  return explain(
    project,
    measure,
    (await givenEvidence(invocation, project)).evidence,
    row === undefined ? undefined : /^\d+$/.test(row) ? Number(row) : NaN,
  );
}
