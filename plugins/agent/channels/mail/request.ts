/** A mail as an objective and its files. */
import { Buffer } from "node:buffer";
import PostalMime, { type Attachment, type Email } from "postal-mime";
import { decodeText } from "../../../../app/system/encoding.ts";
import { freeName } from "../files.ts";
import { bodyOf, textOf, topicOf } from "./body.ts";
import { withoutSecret } from "./screen.ts";

export interface MailRequest {
  /** Empty if the mail has none. */
  readonly objective: string;
  readonly attachments: Readonly<Record<string, Uint8Array>>;
  readonly leftOut: readonly string[];
}

interface Enclosure {
  readonly name: string;
  readonly type: string;
  readonly bytes: Uint8Array;
}

const FORWARDED = "forwarded.txt";
const DEEPEST_FORWARD = 3;
/** The mail's own headers, or those under a boundary, up to the empty line. */
const PART_HEADERS = /(?:^|\n--.+\r?\n)(?:(?:[\w-]+:|[ \t]).*\r?\n)+(?=\r?\n)/g;
// deno-lint-ignore no-control-regex -- these are what text does not have
const BINARY = /^%PDF-|[\x00-\x08\x0e-\x19]/;
const NEVER_TEXT = /^(image\/(?!svg)|audio\/|video\/(?!mp2t)|application\/(pdf|pgp-|pkcs7|x-pkcs7))/;

/** `subject` has no secret. Rejects if the mail cannot be parsed. */
export async function requestOf(source: Uint8Array, subject: string, secret: string): Promise<MailRequest> {
  const mail = await parse(source);
  const { written, forwarded } = bodyOf(mail, subject);
  const enclosures = [...forwarded ? [textFile(forwarded)] : [], ...await enclosuresOf(mail, 0)];
  const attachments = new Map<string, Uint8Array>();
  const leftOut: string[] = [];
  for (const enclosure of enclosures) {
    const name = freeName(withoutSecret(enclosure.name, secret), [...attachments.keys(), ...leftOut]);
    if (isText(enclosure)) attachments.set(name, bytesWithout(enclosure.bytes, secret));
    else leftOut.push(name);
  }
  const parts = new Set([topicOf(subject), withoutSecret(written, secret).trim()]);
  return { objective: [...parts].filter(Boolean).join("\n\n"), attachments: Object.fromEntries(attachments), leftOut };
}

function parse(source: Uint8Array): Promise<Email> {
  const raw = Buffer.from(source).toString("latin1").replace(PART_HEADERS, attachedIfNamed);
  return PostalMime.parse(Buffer.from(raw, "latin1"), { forceRfc822Attachments: true });
}

/** Some programs mark a text file `inline`, or not at all, and the parser would join it to the body. */
function attachedIfNamed(headers: string): string {
  if (!/^content-type:/im.test(headers) || !/;\s*(file)?name[*\d]*=/i.test(headers)) return headers;
  if (!/^content-disposition:/im.test(headers)) return `${headers}Content-Disposition: attachment\r\n`;
  return headers.replace(/^(content-disposition:\s*)inline/im, "$1attachment");
}

/** A mail that was forwarded as an attachment gives its text and its own files. */
async function enclosuresOf({ attachments }: Email, depth: number): Promise<Enclosure[]> {
  const found: Enclosure[] = [];
  for (const attachment of attachments) {
    const enclosure = enclosureOf(attachment);
    if (enclosure.type === "message/rfc822" && depth < DEEPEST_FORWARD) {
      const inner = await parse(enclosure.bytes);
      found.push(textFile(`${inner.subject ?? ""}\n\n${textOf(inner)}`), ...await enclosuresOf(inner, depth + 1));
    } else found.push(enclosure);
  }
  return found;
}

function enclosureOf({ filename, mimeType, content }: Attachment): Enclosure {
  const name = filename || mimeType.replace("/", ".").replace("text.plain", "text.txt");
  return { name, type: mimeType, bytes: new Uint8Array(content as ArrayBuffer) };
}

function textFile(text: string): Enclosure {
  return { name: FORWARDED, type: "text/plain", bytes: new TextEncoder().encode(`${text.trim()}\n`) };
}

/** By its bytes, since mail programs call a CSV anything from `text/csv` to `application/vnd.ms-excel`. */
function isText({ type, bytes }: Enclosure): boolean {
  if (NEVER_TEXT.test(type)) return false;
  try {
    return !BINARY.test(decodeText(bytes));
  } catch {
    // Text in an encoding that we cannot name is still text.
    return !BINARY.test(Buffer.from(bytes).toString("latin1"));
  }
}

/** Otherwise as they were sent, whatever their encoding. A short secret may occur in data by chance, and is left. */
function bytesWithout(bytes: Uint8Array, secret: string): Uint8Array {
  const buffer = Buffer.from(bytes);
  if (secret.length < 8 || !buffer.includes(secret)) return bytes;
  return Buffer.from(withoutSecret(buffer.toString("latin1"), Buffer.from(secret).toString("latin1")), "latin1");
}
