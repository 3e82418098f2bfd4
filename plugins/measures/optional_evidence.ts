import { givenEvidence, hasSources } from "../../app/evidence/given.ts";
import { EVIDENCE } from "../../app/evidence/input.ts";
import type { Context } from "../../app/plugin/plugin.ts";
import type { Evidence } from "../../core/store/evidence.ts";

/** For a verb that also works without `--con`. Its report has no place for remarks on the reading, so they are said. */
export async function optionalEvidence(context: Context, usesSources = true): Promise<Evidence | undefined> {
  const input = context.given(EVIDENCE);
  const project = await context.project();
  if (usesSources ? !hasSources(input, project) : input.evidence.length === 0) return undefined;
  const { evidence, notes } = await givenEvidence(input, project, context);
  for (const text of notes) context.progress.say({ tone: "warning", text });
  return evidence;
}
