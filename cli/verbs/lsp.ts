import { serve } from "../../plugins/lsp/mod.ts";
import { FLAGS } from "../flags.ts";
import type { Invocation } from "../invocation.ts";

export function run(invocation: Invocation): Promise<never> {
  const root = invocation.has(FLAGS.project) ? invocation.root() : undefined;
  return serve({ ...invocation.openOptions(), root, lang: invocation.lang });
}
