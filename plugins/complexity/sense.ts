import type { Context } from "../../app/plugin/plugin.ts";
import { readConfig } from "../../app/project/config.ts";
import { factsNotice } from "../../app/verdict/facts.ts";
import { messages } from "../../profiles/messages.ts";
import { profilesNamed, survey } from "../../profiles/survey.ts";
import type { Report } from "../../report/model.ts";

type Input = Readonly<Record<"paths" | "entries", readonly string[]>>;

export async function senseCode({ paths, entries }: Input, context: Context): Promise<Report> {
  const root = context.projectRootIfAny();
  const config = await readConfig(root);
  const facts = await survey(paths, profilesNamed(config.profiles), [
    ...config.entryPoints.map((glob) => ({ folder: root!, glob, mustMatch: false })),
    ...entries.map((glob) => ({ folder: ".", glob, mustMatch: true })),
  ]);
  if (facts.alcanzable?.length === 0) context.progress.say({ tone: "warning", text: messages.noEntryPoint });
  return factsNotice(facts);
}
