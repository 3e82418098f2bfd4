/** The signature of an acceptance, which holds for one edit of its files and no other. */
import { join } from "node:path";
import { fileSha256, sha256 } from "../../../app/system/hash.ts";
import { type Signer, type TrustedKeys, verify } from "../../../app/system/signing.ts";
import { notesById } from "../../../app/verdict/measures.ts";
import { CATALOG } from "../../../catalogs/check/embedded.ts";
import type { Message } from "../../../core/diagnostic.ts";
import { canonicalMeasure } from "../../../core/names.ts";
import { compareText } from "../../../core/value.ts";
import type { Change } from "../model.ts";
import { ACCEPTED_FILE, type Seal, type Terms } from "./line.ts";
import { words } from "./messages.ts";
import { covers } from "./scope.ts";

const PURPOSE = "check-acceptance";
const STAGES_OF_RUNS = ["failing", "hiding", "holding", "unjudged"];

export interface Standing {
  /** The name of the trusted key that signed it, for these files as they are now. */
  readonly signer?: string;
  /** Why the signature that it carries does not count. */
  readonly badSignature?: Message;
}

export async function sealOf({ rule, files, reason }: Terms, change: Change, signer: Signer): Promise<Seal> {
  const content = contentOf(rule, files, change);
  const { format, key, signature } = await signer.sign(PURPOSE, { rule, files, reason, content });
  return { format, content, key, signature };
}

export async function standingOf(
  { rule, files, reason }: Terms,
  { content, ...signed }: Seal,
  change: Change,
  trusted: TrustedKeys,
): Promise<Standing> {
  const statement = { rule, files, reason, content };
  const { state, signer } = await verify({ ...signed, purpose: PURPOSE, statement }, PURPOSE, trusted);
  if (state !== "confiable") return { badSignature: state === "ajena" ? words.untrusted : words.forged };
  return content === contentOf(rule, files, change) ? { signer } : { badSignature: words.stale };
}

/**
 * Both sides of each changed file, by path alone, since git sees a rename only once it is staged. A finding in a file
 * that did not change comes from the rest of the change, and so does one from a run: then all of it is signed.
 */
function contentOf(rule: string, files: string, change: Change): string {
  const all = change.files.flatMap(({ path, oldPath, before, after, kind }) => {
    const now = kind === "binary" && after !== undefined ? fileSha256(join(change.root, path)) : after;
    const sides = [{ path: oldPath, side: "before", text: before }, { path, side: "after", text: now }];
    return sides.filter((each) => each.text !== undefined && each.path !== ACCEPTED_FILE);
  });
  const matching = comesFromRuns(rule) ? [] : all.filter(({ path }) => covers(files, path));
  const entries = (matching.length > 0 ? matching : all).map((each) => JSON.stringify(each));
  return sha256(entries.sort(compareText).join("\n"));
}

/** `name` is a rule or a measure's id. An unreadable file is unjudged too, but through its own text alone. */
function comesFromRuns(name: string): boolean {
  return [...notesById(CATALOG)].some(([id, { rule, stage = "" }]) =>
    (canonicalMeasure(name) === id || name === rule) && STAGES_OF_RUNS.includes(stage) && rule !== "unreadable"
  );
}
