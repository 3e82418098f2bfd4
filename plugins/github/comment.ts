/** One comment for each purpose, found again by a hidden marker on its first line. */
import { Fault } from "../../core/diagnostic.ts";
import { fenced } from "../../report/formats/markdown.ts";
import { type GitHub, ignoring } from "./client.ts";
import { messages } from "./messages.ts";
import { issuePath, type Reference, referenceText } from "./reference.ts";

const LONGEST_COMMENT = 65_000;

export interface Author {
  readonly login: string;
  readonly type: string;
}

interface Comment {
  readonly id: number;
  readonly body?: string;
  readonly user: Author | null;
}

export function marker(...key: string[]): string {
  return `<!-- oracle:${key.map(encodeURIComponent).join(":").replaceAll("--", "%2D%2D")} -->`;
}

/** A fenced block, an escaped character or a span of code, in which a mention is inert already; or else an `@`. */
const CODE_OR_AT = /^(`{3,})[^`\n]*\n[^]*?^ {0,3}\1`* *$|\\[\\`]|(?<!`)(`+)(?!`)[^\n|]*?(?<!`)\2(?!`)|(@)(?=\w)/gm;

/** Code is left as it is, so that a command in it can be pasted. */
export function withoutMentions(markdown: string): string {
  return markdown.replace(CODE_OR_AT, (whole, _fence, _span, at) => at ? "@\u2060" : whole);
}

export async function keepComment(github: GitHub, on: Reference, mark: string, text: string): Promise<void> {
  if (text.trim() === "") throw new Fault(messages.emptyComment());
  const body = `${mark}\n${fitted(text)}`;
  const where = referenceText(on);
  const comments = `${issuePath(on)}/comments`;
  const marked = (await github.list<Comment>(comments)).filter((each) => each.body?.startsWith(mark));
  const ours = marked.length > 0 ? marked.find(await isOurs(github)) : undefined;
  if (!ours) {
    await github.change(messages.commented(where), "POST", comments, { body });
  } else if (ours.body!.replaceAll("\r\n", "\n").trim() === body.trim()) {
    github.note(messages.commentStands(where));
  } else {
    const path = `repos/${on.repository}/issues/comments/${ours.id}`;
    await github.change(messages.commentUpdated(where), "PATCH", path, { body });
  }
}

/** Anybody can paste the marker. A workflow's token has no user to ask about, and comments as a bot. */
async function isOurs(github: GitHub): Promise<(comment: Comment) => boolean> {
  const self = await github.get<Author>("user").catch(ignoring(403));
  return ({ user }) => self ? user?.login === self.login : user?.type === "Bot";
}

function fitted(text: string): string {
  const whole = text.replaceAll("\r\n", "\n").trim();
  // The cut may fall inside a fence, so what is left goes inside one of its own.
  return whole.length <= LONGEST_COMMENT ? whole : `${fenced(whole.slice(0, LONGEST_COMMENT / 3).toWellFormed())}\n…`;
}
