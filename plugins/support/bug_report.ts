import { messages as evidenceMessages } from "../../app/evidence/messages.ts";
import { type InputOf, missingFlag } from "../../app/plugin/params.ts";
import type { Context } from "../../app/plugin/plugin.ts";
import { idMeant } from "../../app/project/naming.ts";
import { Transcoder } from "../../app/system/encoding.ts";
import { fromRoot, relativePath, shownPath, usingFile } from "../../app/system/files.ts";
import { createFile } from "../../app/system/writing.ts";
import { Fault, type Message } from "../../core/diagnostic.ts";
import { fenced } from "../../report/formats/markdown.ts";
import type { Notice } from "../../report/model.ts";
import { diagnostic, masked } from "./diagnostic.ts";
import { BUG_REPORT } from "./input.ts";
import { words } from "./messages.ts";

export async function draftBugReport(input: InputOf<typeof BUG_REPORT>, context: Context): Promise<Notice> {
  const { measure, evidence, output } = input;
  const { lang } = context;
  const root = context.projectRootIfAny();
  if (root && output && relativePath(root, output).startsWith("corpus/")) throw new Fault(words.notInCorpus());
  const parts = [words.title[lang]];
  const addSection = (heading: Message, body: string) => parts.push(`## ${heading[lang]}`, body);
  for (const key of ["expected", "happened", "detected"] as const) {
    addSection(words[key], input[key] ?? prompt(`${words[key][lang]}:`) ?? missingFlag(BUG_REPORT[key]));
  }
  if (measure !== undefined) {
    const project = root ? await context.project({ skipsFaultyFiles: true }) : undefined;
    addSection(words.measure, fenced(project?.measures.get(idMeant(project, measure))?.document.text ?? measure));
  }
  if (evidence) addSection(words.evidence, fenced(evidenceText(evidence, input.encoding, context)));
  addSection(words.diagnostic, fenced(JSON.stringify(await diagnostic(root), null, 2)));
  const data = masked(`${parts.join("\n\n")}\n`, root);
  if (output !== undefined) createFile(output, data);
  return { kind: "notice", exitCode: 0, data };
}

/** A guess at the encoding is said apart, since the result is the report alone. */
function evidenceText(path: string, encoding: string | undefined, { progress }: Context): string {
  const transcoder = new Transcoder(encoding);
  const bytes = usingFile(path, () => transcoder.convert(Deno.readFileSync(fromRoot(path)), true));
  if (transcoder.hasGuessed) progress.say(evidenceMessages.guessedEncoding(shownPath(path)));
  return new TextDecoder().decode(bytes);
}
