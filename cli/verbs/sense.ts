import { readConfig } from "../../app/project/config.ts";
import { factsNotice } from "../../app/verdict/facts.ts";
import { messages } from "../../profiles/messages.ts";
import { profilesNamed, survey } from "../../profiles/survey.ts";
import type { Report } from "../../report/model.ts";
import type { Invocation } from "../invocation.ts";
import { writeLines } from "../../app/system/output.ts";
import { CODE_FLAGS } from "../tables/code.ts";

export async function run(invocation: Invocation): Promise<Report> {
  const root = invocation.rootIfAny(), config = await readConfig(root);
  const facts = await survey(invocation.operands, profilesNamed(config.profiles), [
    ...config.entryPoints.map((glob) => ({ folder: root!, glob, mustMatch: false })),
    ...invocation.values(CODE_FLAGS.entry).map((glob) => ({ folder: ".", glob, mustMatch: true })),
  ]);
  if (facts.alcanzable?.length === 0) {
    writeLines(Deno.stderr, [{ tone: "warning", text: messages.noEntryPoint }], invocation.lang);
  }
  return factsNotice(facts);
}
