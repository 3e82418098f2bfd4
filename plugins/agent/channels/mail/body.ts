/** What the sender wrote, apart from what their mail program added. */
// @ts-types="@types/html-to-text"
import { convert, type HtmlToTextOptions } from "html-to-text";
import type { Email } from "postal-mime";
import { STRAY_SEPARATOR } from "./screen.ts";

export interface Body {
  readonly written: string;
  /** The text of a mail that was passed on. It is data, so it is no part of the objective. */
  readonly forwarded: string;
}

const SKIPPED = ["img", "head", "title", ".gmail_signature", ".moz-signature", "#Signature", "#AppleMailSignature"];
const HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"];
const AS_TEXT: HtmlToTextOptions = {
  wordwrap: false,
  limits: { maxDepth: 200 },
  selectors: [
    ...SKIPPED.map((selector) => ({ selector, format: "skip" })),
    ...HEADINGS.map((selector) => ({ selector, options: { uppercase: false } })),
    { selector: "a", options: { hideLinkHrefIfSameAsText: true } },
    { selector: "table", format: "dataTable", options: { uppercaseHeaderCells: false, maxColumnWidth: 10_000 } },
  ],
};

const FORWARD_PREFIX = /^(fwd?|rv|tr|wg|enc)\s?:/i;
const REPLY_PREFIX = /^(re|aw|sv|res)(\[\d+\])?\s?:/i;
const FORWARD_LINE =
  /^[> ]*(-+ ?(forwarded message|mensaje reenviado) ?-+|begin forwarded message:|inicio del mensaje reenviado:)$/im;
/** Outlook quotes with no margin, under one of these. */
const ORIGINAL_LINE =
  /^(-+ ?(original message|mensaje original) ?-+|(?:[_-]{10,}\n+)?\*?(from|de|von) ?:.+\n+\*?(sent|date|enviado|fecha|envoyé|gesendet)\b.*:.+)$/im;
/** "On Monday, Ana <ana@example.org> wrote:" in any language, on one line or two, just above a quotation. */
const ATTRIBUTION =
  /^(?:(?:On|El|Le|Am|Em|Il|Op) .{0,200}\n.{0,200}|(?=.{0,400}(?:@|\d:\d\d|wrote|escribió)).{0,400}):\n+(?=>)/gm;
/** A few last lines, under the usual dashes or a phone's own line. Two dashes with no space count after an empty line. */
const SIGNATURE =
  /(?:^|\n)(?:-- |\n--|(?:Sent from|Enviado desde) (?:my|mi|Outlook|Yahoo|Mail|Correo).{0,80}|(?:Get|Obtener) Outlook .*)(?:\n.*){0,15}$/;

export function bodyOf(mail: Email, subject: string): Body {
  const text = textOf(mail);
  const isForward = FORWARD_PREFIX.test(subject);
  const isReply = !isForward && (mail.inReplyTo !== undefined || REPLY_PREFIX.test(subject));
  const boundaries = isForward || isReply ? [FORWARD_LINE, ORIGINAL_LINE] : [FORWARD_LINE];
  const at = Math.min(...boundaries.map((line) => line.exec(text)?.index ?? text.length));
  // Outside a reply, a line that starts with > is the sender's own.
  const own = isReply || /(wrote|escribió):\n+>/.test(text) ? withoutQuotations(text.slice(0, at)) : text.slice(0, at);
  return {
    written: own.replace(/\n{3,}/g, "\n\n").replace(/\n+$/, "").replace(SIGNATURE, "").trim(),
    forwarded: isReply ? "" : text.slice(at).trim(),
  };
}

export function textOf({ text = "", html = "" }: Email): string {
  const plain = text.trim() === "" ? convert(html, AS_TEXT) : text;
  return plain.replace(/\r\n?/g, "\n").replaceAll("\u00a0", " ").replace(/\[cid:[^\]\n]*\]|\ufffc|\ufeff/g, "");
}

/** A figure in the objective counts as given, so a quoted report would back its own unbacked figures. */
function withoutQuotations(text: string): string {
  return text.replace(ATTRIBUTION, "").replace(/^>.*\n?/gm, "");
}

/** Without the `Re:` and `Fwd:` before it. */
export function topicOf(subject: string): string {
  const shorter = subject.replace(REPLY_PREFIX, "").replace(FORWARD_PREFIX, "").trim().replace(STRAY_SEPARATOR, "");
  return shorter === subject ? subject : topicOf(shorter);
}
