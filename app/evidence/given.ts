import { missingFlag } from "../plugin/params.ts";
import type { Context } from "../plugin/plugin.ts";
import type { Project } from "../project/project.ts";
import { expectationsOf } from "./expectations.ts";
import { EVIDENCE, type EvidenceInput } from "./input.ts";
import { messages } from "./messages.ts";
import { type ReadEvidence, readEvidence } from "./read.ts";

const FIRST_STATUS_AT_BYTES = 32 << 20;
const STATUS_EVERY_BYTES = 8 << 20;

/** Reads what `--con` names, as the flags beside it say. */
export function givenEvidence(input: EvidenceInput, project: Project, context: Context): Promise<ReadEvidence> {
  const { evidence, nullIsAbsent, flatten, decimal, encoding } = input;
  if (evidence.length === 0) missingFlag(EVIDENCE.evidence);
  let shownAt = 0;
  return readEvidence(evidence, {
    ...{ nullIsAbsent, flatten, decimal, encoding },
    limits: project.language.limits,
    expectations: expectationsOf(project),
    onProgress(file, bytes, total) {
      if (bytes < FIRST_STATUS_AT_BYTES || Math.abs(bytes - shownAt) < STATUS_EVERY_BYTES) return;
      shownAt = bytes;
      const share = total > 0 ? ` (${Math.floor(100 * bytes / total)}%)` : "";
      const mebibytes = Math.round(bytes / 2 ** 20);
      context.progress.status(`${messages.reading[context.lang]} ${file.slice(-50)}: ${mebibytes} MiB${share}`);
    },
  });
}
