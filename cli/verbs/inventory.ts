import {
  briefing,
  draftRelations,
  listCases,
  measureLines,
  relationLines,
  seenRelations,
} from "../../app/authoring/inventory.ts";
import { loadStored } from "../../app/test/stored.ts";
import { givenEvidence } from "../legacy_evidence.ts";
import type { Report } from "../../report/model.ts";
import { FLAGS } from "../flags.ts";
import type { Invocation } from "../invocation.ts";

export async function measures(invocation: Invocation): Promise<Report> {
  const project = await invocation.project();
  return { kind: "notice", exitCode: 0, lines: measureLines(project, await loadStored(project)) };
}

export async function cases(invocation: Invocation): Promise<Report> {
  return listCases(await loadStored(await invocation.project({ skipsFaultyFiles: true })));
}

export async function relations(invocation: Invocation): Promise<Report> {
  const project = await invocation.project({ skipsFaultyFiles: true, runScalars: undefined });
  const seen = seenRelations(
    await loadStored(project),
    invocation.has(FLAGS.with) ? (await givenEvidence(invocation, project)).evidence : undefined,
  );
  const drafts = invocation.has(FLAGS.write) ? draftRelations(seen, project, invocation.lang) : [];
  return { kind: "notice", exitCode: 0, lines: [...relationLines(seen, project), ...drafts] };
}

export async function context(invocation: Invocation): Promise<Report> {
  const project = await invocation.project();
  return briefing(project, await loadStored(project), invocation.has(FLAGS.compact));
}
