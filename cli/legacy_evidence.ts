import { givenEvidence as read } from "../app/evidence/given.ts";
import { EVIDENCE } from "../app/evidence/input.ts";
import type { ReadOptions } from "../app/evidence/intake.ts";
import type { ReadEvidence } from "../app/evidence/read.ts";
import type { Project } from "../app/project/project.ts";
import type { Invocation } from "./invocation.ts";

export function givenEvidence({ context }: Invocation, project: Project): Promise<ReadEvidence> {
  return read(context.given(EVIDENCE), project, context);
}

export function readOptions({ context }: Invocation): ReadOptions {
  const { nullIsAbsent, flatten, decimal } = context.given(EVIDENCE);
  return { nullIsAbsent, flatten, decimal };
}
