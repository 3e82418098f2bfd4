/** Whether a mail is a request, from its headers alone. */
import PostalMime, { addressParser, type Email } from "postal-mime";
import type { Account } from "./account.ts";

/** `other` is the account's ordinary mail, which is none of our business. */
export type Standing = "request" | "stranger" | "secretless" | "automatic" | "other";

export interface Screened {
  readonly standing: Standing;
  readonly from: string;
  /** With no secret. */
  readonly subject: string;
  readonly messageId?: string;
  /** The thread so far, this mail included. */
  readonly references: readonly string[];
}

/** RFC 3834's header, those of lists and bounces, and what vacation programs write in its place. */
const AUTOMATIC: Readonly<Record<string, RegExp>> = {
  "auto-submitted": /^(?!no\b)/i,
  "precedence": /bulk|junk|list|auto/i,
  "x-precedence": /bulk|junk|list|auto/i,
  "x-autoreply": /^(?!no\b)/i,
  "x-autorespond": /^/,
  "x-auto-response-suppress": /\b(all|autoreply)\b/i,
  "list-id": /^/,
  "return-path": /^<\s*>$/,
  "content-type": /^multipart\/report/i,
  "from": /(^|[<\s])mailer-daemon@/i,
};
const AWAY =
  /^(automatic reply|auto[- ]?(reply|response)|out of (the )?office|respuesta autom[aá]tica|fuera de (la )?oficina)\b[^:]{0,20}:/i;
/** What parted the secret from the rest of the subject. */
export const STRAY_SEPARATOR = /^[:,|–-]( |$)| [:,|–-]$/g;
const MOST_REFERENCES = 20;

export async function screen(headers: Uint8Array, gate: Pick<Account, "secret" | "allowed">): Promise<Screened> {
  const mail = await PostalMime.parse(headers).catch(() => undefined);
  if (!mail) return { standing: "other", from: "", subject: "", references: [] };
  const senders = sendersOf(mail);
  const isAllowed = senders.length === 1 && gate.allowed.includes(senders[0]);
  const subject = mail.subject ?? "";
  const idsIn = (text = ""): string[] => text.match(/<[^<>\s]+>/g) ?? [];
  const [messageId] = idsIn(mail.messageId);
  return {
    standing: standingOf(isAllowed, subject.includes(gate.secret), isAutomatic(mail)),
    from: senders.join(", "),
    subject: withoutSecret(subject, gate.secret).replace(/\s+/g, " ").trim().replace(STRAY_SEPARATOR, ""),
    messageId,
    references: idsIn(`${mail.references ?? mail.inReplyTo ?? ""} ${messageId ?? ""}`).slice(-MOST_REFERENCES),
  };
}

function standingOf(isAllowed: boolean, hasSecret: boolean, isAutomatic: boolean): Standing {
  if (!hasSecret) return isAllowed && !isAutomatic ? "secretless" : "other";
  if (!isAllowed) return "stranger";
  return isAutomatic ? "automatic" : "request";
}

/** Every address of every `From`, and never a display name. */
function sendersOf({ headers }: Email): string[] {
  return headers.filter(({ key }) => key === "from")
    .flatMap(({ value }) => addressParser(value, { flatten: true }))
    .flatMap(({ address }) => address ? [address.toLowerCase()] : []);
}

function isAutomatic({ headers, subject = "" }: Email): boolean {
  return AWAY.test(subject) ||
    headers.some(({ key, value }) => Object.hasOwn(AUTOMATIC, key) && AUTOMATIC[key].test(value.trim()));
}

/** Brackets around the secret go with it. */
export function withoutSecret(text: string, secret: string): string {
  const spellings = [`[${secret}]`, `(${secret})`, `<${secret}>`, secret];
  const left = spellings.reduce((rest, spelling) => rest.replaceAll(spelling, ""), text);
  return left.includes(secret) ? withoutSecret(left, secret) : left;
}
