import { expectationsOf } from "../app/evidence/expectations.ts";
import type { ReadOptions } from "../app/evidence/intake.ts";
import { type ReadEvidence, readEvidence } from "../app/evidence/read.ts";
import type { Project } from "../app/project/project.ts";
import { misuse } from "./arguments.ts";
import { FLAGS } from "./flags.ts";
import { flagUsage } from "./help.ts";
import type { Invocation } from "./invocation.ts";
import { messages } from "./messages.ts";
import { Progress } from "./progress.ts";

/** Reads what `--con` names, as the flags beside it say. */
export async function givenEvidence(invocation: Invocation, project: Project): Promise<ReadEvidence> {
  if (!invocation.has(FLAGS.with)) misuse(messages.missing(flagUsage(FLAGS.with), FLAGS.with.about));
  const progress = new Progress(invocation.lang);
  try {
    return await readEvidence(invocation.values(FLAGS.with), {
      limits: project.language.limits,
      ...readOptions(invocation),
      expectations: expectationsOf(project),
      onProgress: (file, bytes, total) => progress.update(file, bytes, total),
    });
  } finally {
    progress.end();
  }
}

export function readOptions(invocation: Invocation): ReadOptions {
  const decimal = invocation.choice(FLAGS.decimal, { ",": ["coma", "comma"], ".": ["punto", "point"] });
  return { nullIsAbsent: invocation.has(FLAGS.nullAbsent), flatten: invocation.has(FLAGS.flatten), decimal };
}
