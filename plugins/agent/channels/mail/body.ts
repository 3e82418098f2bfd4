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
const STRUCK = { prefix: "~~", suffix: "~~" };
const SURROUNDED = { sup: { prefix: "^" }, sub: { prefix: "_" }, s: STRUCK, strike: STRUCK, del: STRUCK };
const AS_TEXT: HtmlToTextOptions = {
  wordwrap: false,
  limits: { maxDepth: 200 },
  selectors: [
    ...SKIPPED.map((selector) => ({ selector, format: "skip" })),
    ...HEADINGS.map((selector) => ({ selector, options: { uppercase: false } })),
    // Bare, 10<sup>3</sup> would read 103, and a figure that was struck out would stand.
    ...Object.entries(SURROUNDED).map(([selector, options]) => ({ selector, format: "inlineSurround", options })),
    { selector: "a", options: { hideLinkHrefIfSameAsText: true } },
    { selector: "table", format: "dataTable", options: { uppercaseHeaderCells: false, maxColumnWidth: 10_000 } },
  ],
};

const FORWARD_PREFIX = /^(fwd?|rv|tr|wg|enc)\s?:/i;
const REPLY_PREFIX = /^(re|aw|sv|res)(\[\d+\])?\s?:/i;
const FORWARD_LINE =
  /^[> ]*(-+ ?(forwarded message|mensaje reenviado) ?-+|begin forwarded message:|inicio del mensaje reenviado:)$/im;
/** Outlook quotes with no margin, under this line or under the earlier mail's headers. */
const ORIGINAL_LINE = /^-+ ?(original message|mensaje original) ?-+$/im;
const FROM_AND_DATE =
  /^(?:[_-]{10,}\n+)?\*?(from|de|von) ?:.+\n+\*?(sent|date|enviado|fecha|envoyé|gesendet)\b.*:.+$/im;
/** Yahoo, Samsung and Zoho quote with no margin either: a line with an address and a time, and then our verdict. */
const LINE_BEFORE_VERDICT = /^(?!>)(?=.{0,400}\w@\w)(?=.{0,400}\d:\d\d).{0,400}?\s*[✓⚠]\ufe0f? (?:NOT? )?verifi/im;
/** Three lines or more of the form `Label: value`. */
const LABELLED_LINES = /^(?:[_-]{10,}\n+)?(?:\*?\p{L}[\p{L} ]{0,20}:.+(?:\n{1,2}|$)){3,}/gmu;
/** "On Monday, Ana <ana@example.org> wrote:", just above a quotation: wrapped in two lines, or on one in any language. */
const ATTRIBUTIONS = [
  /^(?:(?:On|El|Le|Am|Em|Il|Op) .{0,200}\d.{0,200}|.{0,200}\d:\d\d.{0,200}<)\n(?!(?:On|El|Le|Am|Em|Il|Op) ).{0,200}:\n+(?=>)/gm,
  /^(?=.{0,400}(?:@|\d:\d\d|wrote|escribió)).{0,400}:\n+(?=>)/gm,
];
/** A few last lines, under the usual dashes. Two dashes with no space count after an empty line. */
const SIGNATURE = /(?:^|\n)(?:-- |\n--)(?:\n.*){0,15}$/;
/** Only as the last line, and with no value in it, since a sender's own line may start the same way. */
const PHONE_LINE =
  /(?:^|\n)(?!.*: *\d)(?:(?:Sent from|Enviado desde) (?:my|mi|Outlook|Yahoo|Mail|Correo)|Get Outlook for|Obtener Outlook para).{0,100}$/;
/** Each reply of ours starts with one of these signs. */
const OUR_VERDICT = /[✓⚠✗]/;

export function bodyOf(mail: Email, subject: string): Body {
  const text = textOf(mail);
  const isForward = FORWARD_PREFIX.test(subject);
  const isReply = !isForward && (mail.inReplyTo !== undefined || REPLY_PREFIX.test(subject));
  const signs = isForward || isReply
    ? [headersAt(text), text.search(FROM_AND_DATE), text.search(LINE_BEFORE_VERDICT)]
    : [];
  const at = Math.min(
    text.length,
    ...[...signs, text.search(FORWARD_LINE), text.search(ORIGINAL_LINE)].filter((at) => at >= 0),
  );
  // Outside a reply, a line that starts with > is the sender's own.
  const own = isReply || /(wrote|escribió):\n+>/.test(text) ? withoutQuotations(text.slice(0, at)) : text.slice(0, at);
  const earlier = text.slice(at).trim();
  // A forward has `In-Reply-To` too, so once the secret has replaced its subject only its text tells it from a reply.
  const isQuoted = isReply && (REPLY_PREFIX.test(subject) || OUR_VERDICT.test(earlier));
  const unsigned = own.replace(/\n{3,}/g, "\n\n").replace(/\n+$/, "").replace(SIGNATURE, "");
  return {
    written: unsigned.trimEnd().replace(PHONE_LINE, "").trim(),
    forwarded: isQuoted ? "" : earlier,
  };
}

/** In any language, a mail's headers have an address and a time of day. */
function headersAt(text: string): number {
  const areHeaders = ([lines]: string[]): boolean => [/\w@\w/, /\d:\d\d/].every((sign) => sign.test(lines));
  return text.matchAll(LABELLED_LINES).find(areHeaders)?.index ?? -1;
}

export function textOf({ text = "", html = "" }: Email): string {
  const plain = text.trim() === "" ? convert(html, AS_TEXT) : text;
  return plain.replace(/\r\n?/g, "\n").replaceAll("\u00a0", " ").replace(
    /\[cid:[^\]\n]*\]|[\ufffc\ufeff\u200e\u200f]/g,
    "",
  );
}

/** A figure in the objective counts as given, so a quoted report would back its own unbacked figures. */
function withoutQuotations(text: string): string {
  return ATTRIBUTIONS.reduce((rest, line) => rest.replace(line, ""), text).replace(/^>.*\n?/gm, "");
}

/** Without the `Re:` and `Fwd:` before it. */
export function topicOf(subject: string): string {
  const shorter = subject.replace(REPLY_PREFIX, "").replace(FORWARD_PREFIX, "").trim().replace(STRAY_SEPARATOR, "");
  return shorter === subject ? subject : topicOf(shorter);
}
