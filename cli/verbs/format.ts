import { formatPaths } from "../../app/format.ts";
import type { Report } from "../../report/model.ts";
import { FLAGS } from "../flags.ts";
import type { Invocation } from "../invocation.ts";

export async function run(invocation: Invocation): Promise<Report> {
  const { macros } = await invocation.workspaceFor(invocation.operands[0]);
  // Only the flag changes a file's keywords: a language set for output must not rewrite sources.
  const surface = invocation.has(FLAGS.lang) ? invocation.lang : undefined;
  return formatPaths(invocation.operands, { macros, surface, write: invocation.has(FLAGS.write) });
}
