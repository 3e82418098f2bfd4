import { factsNotice } from "../../app/sensed.ts";
import { docsFacts, judgeDocs } from "../../plugins/docs/mod.ts";
import type { Report } from "../../report/model.ts";
import { FLAGS } from "../flags.ts";
import type { Invocation } from "../invocation.ts";
import { DOCS_FLAGS } from "../tables/docs.ts";

export async function run(invocation: Invocation): Promise<Report> {
  const demands = { files: invocation.values(DOCS_FLAGS.file), fields: invocation.values(DOCS_FLAGS.field) };
  const facts = docsFacts(invocation.operands.length > 0 ? invocation.operands : ["."], demands);
  return invocation.has(FLAGS.sensedFacts) ? factsNotice(facts) : judgeDocs(facts, await invocation.projectIfAny());
}
