import { coverage } from "../../app/coverage.ts";
import { givenEvidence } from "../legacy_evidence.ts";
import type { Report } from "../../report/model.ts";
import { FLAGS } from "../flags.ts";
import type { Invocation } from "../invocation.ts";

export async function run(invocation: Invocation): Promise<Report> {
  const project = await invocation.project();
  return coverage(
    project,
    invocation.has(FLAGS.with) ? (await givenEvidence(invocation, project)).evidence : undefined,
  );
}
