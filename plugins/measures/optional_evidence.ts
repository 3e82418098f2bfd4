import { givenEvidence } from "../../app/evidence/given.ts";
import { EVIDENCE } from "../../app/evidence/input.ts";
import type { Context } from "../../app/plugin/plugin.ts";
import type { Evidence } from "../../core/store/evidence.ts";

/** For a verb that also works without `--con`. Its report has no place for remarks on the reading, so they are said. */
export async function optionalEvidence(context: Context): Promise<Evidence | undefined> {
  const input = context.given(EVIDENCE);
  if (input.evidence.length === 0) return undefined;
  const { evidence, notes } = await givenEvidence(input, await context.project(), context);
  for (const text of notes) context.progress.say({ tone: "warning", text });
  return evidence;
}
