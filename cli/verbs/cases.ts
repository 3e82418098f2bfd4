import { generateCases } from "../../app/authoring/generate.ts";
import { observe, revalidate } from "../../app/authoring/observe.ts";
import { measureNamed } from "../../app/judge.ts";
import { LABELS } from "../../core/vocabulary.ts";
import { spell } from "../../dsl/keywords.ts";
import { readOptions } from "../legacy_evidence.ts";
import { flagUsage } from "../help.ts";
import type { Report } from "../../report/model.ts";
import { FLAGS } from "../flags.ts";
import type { Invocation } from "../invocation.ts";
import { misuse } from "../../app/plugin/params.ts";
import { messages } from "../../app/plugin/messages.ts";

export async function generate(invocation: Invocation): Promise<Report> {
  const project = await invocation.project();
  return generateCases(
    project,
    measureNamed(project, invocation.operands[0]),
    invocation.has(FLAGS.all),
    invocation.lang,
  );
}

export async function capture(invocation: Invocation): Promise<Report> {
  const command = invocation.value(FLAGS.command), given = invocation.values(FLAGS.with);
  if (command === undefined && given.length === 0) misuse(messages.missing(flagUsage(FLAGS.with), FLAGS.command.about));
  const label = invocation.choice(
    FLAGS.label,
    Object.fromEntries(LABELS.map((each) => [each, [spell("value", each, "en")]])),
  );
  const project = await invocation.project(), inputs = given.length > 0 ? given : ["-"];
  return observe(
    project,
    measureNamed(project, invocation.operands[0]),
    { ...readOptions(invocation), inputs, command },
    label,
    invocation.lang,
  );
}

export async function captureAgain(invocation: Invocation): Promise<Report> {
  return revalidate(await invocation.project(), invocation.operands);
}
