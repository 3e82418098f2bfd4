/** What a change says that it meant to do: in its commit messages, and on the lines that it adds to a file. */
import { tryGit, withoutFilters } from "../../app/system/git.ts";
import { textOf } from "../../app/system/process.ts";
import type { Message } from "../../core/diagnostic.ts";
import { linesOf } from "./change.ts";
import type { Change } from "./model.ts";
import { ACCEPTED_FILE, ACCEPTED_FORMAT, type Line, lineText, parseLine, type Terms } from "./review/line.ts";
import { words } from "./review/messages.ts";
import { covers } from "./review/scope.ts";
import type { Standing } from "./review/seal.ts";

const TRAILER = /^[ \t]*Oracle-(?:Accept|Acepto)[ \t]*:(.*)$/gim;
const SHORT_ID = 7;

export interface Acceptance extends Terms, Standing {
  /** A short commit id, or `.oracle/accepted:LINE`. */
  readonly source: string;
  /** As git has it, which proves nothing. */
  readonly author: string;
  /** Why it accepts nothing. The terms then hold what could be made out. */
  readonly malformed?: Message;
}

type Written = Line & Pick<Acceptance, "source" | "author">;

/** Those of the commits, oldest first, and then those of the file. */
export async function readAcceptances(change: Change): Promise<Acceptance[]> {
  const written = [...inCommits(change), ...await inFile(change)];
  if (!written.some(({ seal }) => seal)) return written.map(({ seal: _, ...acceptance }) => acceptance);
  const { trustedKeys } = await import("../../app/system/signing.ts");
  const { standingOf } = await import("./review/seal.ts");
  const trusted = await trustedKeys({ root: change.root, base: change.fork });
  return await Promise.all(written.map(async ({ seal, ...acceptance }) => ({
    ...acceptance,
    ...seal && !acceptance.malformed && await standingOf(acceptance, seal, change, trusted),
  })));
}

/** `names` are a measure's rule and its id. Whether a signature is needed too is for the caller to say. */
export function accepts({ rule, files, malformed }: Acceptance, names: readonly string[], path: string): boolean {
  return !malformed && names.includes(rule) && covers(files, path);
}

function inCommits({ commits }: Change): Written[] {
  return commits.flatMap(({ id, author, message }) =>
    [...message.matchAll(TRAILER)].map(([, text]) => ({ ...parseLine(text), source: id.slice(0, SHORT_ID), author }))
  );
}

async function inFile(change: Change): Promise<Written[]> {
  const text = change.read(ACCEPTED_FILE);
  if (text === undefined) return [];
  const unread = (malformed: Message): Written[] => [
    { rule: "", files: "", reason: "", source: ACCEPTED_FILE, author: "", malformed },
  ];
  if (!change.paths.includes(ACCEPTED_FILE)) return unread(words.ignored);
  const added = addedLines(change.readBefore(ACCEPTED_FILE) ?? "", text);
  if (added.length === 0) return [];
  const format = otherFormatOf(text);
  if (format) return unread(words.otherFormat(format));
  const authorOf = await authors(change.root);
  return added.map(({ number, line }) => ({ ...line, source: `${ACCEPTED_FILE}:${number}`, author: authorOf(number) }));
}

/** A file that names no format is read as the first. */
export function otherFormatOf(text: string): string | undefined {
  const format = /^#\s*(oracle\.aceptados\/\S+)/.exec(text)?.[1];
  return format === ACCEPTED_FORMAT ? undefined : format;
}

/** Moving or respacing a line of the base adds nothing; writing it once more does. */
function addedLines(before: string, after: string): { number: number; line: Line }[] {
  const entriesOf = (text: string) =>
    linesOf(text).flatMap((each, i) => /^\s*(#|$)/.test(each) ? [] : [{ number: i + 1, line: parseLine(each) }]);
  const keyOf = ({ line }: { line: Line }): string => lineText(line, line.seal);
  const earlier = Map.groupBy(entriesOf(before), keyOf);
  return entriesOf(after).filter((entry) => earlier.get(keyOf(entry))?.pop() === undefined);
}

/** By line. One that is not committed has none: an agent may have written it. */
async function authors(root: string): Promise<(line: number) => string> {
  const args = [...await withoutFilters(root), "blame", "--no-textconv", "--line-porcelain", "--", ACCEPTED_FILE];
  const blame = textOf(await tryGit(root, args));
  const committed = [...blame.matchAll(/^(?!0+ )\w+ \d+ (\d+)(?: \d+)?\nauthor (.*)$/gm)];
  const byLine = new Map(committed.map(([, line, author]) => [Number(line), author]));
  return (line) => byLine.get(line) ?? "";
}
