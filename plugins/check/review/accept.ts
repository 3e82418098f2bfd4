/** `check accept`. */
import { join } from "node:path";
import { type InputOf, misuse } from "../../../app/plugin/params.ts";
import type { Context } from "../../../app/plugin/plugin.ts";
import { physicalPath } from "../../../app/system/containment.ts";
import { entryAt, readSource } from "../../../app/system/files.ts";
import { createFile, replaceFile } from "../../../app/system/writing.ts";
import { tryGit } from "../../../app/system/git.ts";
import { loadSigner, trustedKeys } from "../../../app/system/signing.ts";
import { Fault } from "../../../core/diagnostic.ts";
import type { Notice, TextLine } from "../../../report/model.ts";
import { otherFormatOf } from "../acceptances.ts";
import { linesOf, readChange } from "../change.ts";
import { findFork } from "../../../app/system/fork.ts";
import type { ACCEPT_INPUT } from "./input.ts";
import { ACCEPTED_FILE, ACCEPTED_FORMAT, faultIn, lineText } from "./line.ts";
import { messages, words } from "./messages.ts";
import { covers } from "./scope.ts";
import { sealOf, standingOf } from "./seal.ts";

export async function accept(input: InputOf<typeof ACCEPT_INPUT>, context: Context): Promise<Notice> {
  const terms = { rule: input.rule, files: input.files, reason: input.reason.trim().replace(/\s+/g, " ") };
  const fault = faultIn(terms);
  if (fault) misuse({ message: fault });
  const { root, base, fork } = await findFork(context.root, input.base);
  const change = await readChange(root, base, fork);
  const paths = [...change.files.flatMap(({ path, oldPath }) => [path, oldPath]), ...change.paths];
  if (!paths.some((path) => covers(terms.files, path))) misuse({ message: words.matchesNothing(terms.files) });

  const seal = input.key === undefined ? undefined : await sealOf(terms, change, await loadSigner(input.key, root));
  const { signer, badSignature } = seal
    ? await standingOf(terms, seal, change, await trustedKeys({ root, base: fork }))
    : {};
  const number = await append(root, lineText(terms, seal));
  const lines: TextLine[] = [`${ACCEPTED_FILE}:${number}: ${lineText(terms)}`];
  if (signer) lines.push(words.signedBy(signer));
  if (badSignature) lines.push({ tone: "warning", text: badSignature });
  return { kind: "notice", exitCode: 0, lines };
}

/** Returns the new line's number. */
async function append(root: string, line: string): Promise<number> {
  const path = join(root, ACCEPTED_FILE);
  if (physicalPath(path) !== path) throw new Fault(messages.outside(ACCEPTED_FILE));
  const { code } = await tryGit(root, ["check-ignore", "--quiet", "--", ACCEPTED_FILE]);
  if (code === 0) throw new Fault({ message: words.ignored, file: ACCEPTED_FILE });
  const exists = entryAt(path) !== undefined;
  const text = exists ? readSource(path).text : `# ${ACCEPTED_FORMAT}\n`;
  const format = otherFormatOf(text);
  if (format) throw new Fault({ message: words.otherFormat(format), file: ACCEPTED_FILE });
  const lines = [...linesOf(text), line];
  (exists ? replaceFile : createFile)(path, `${lines.join("\n")}\n`);
  return lines.length;
}
