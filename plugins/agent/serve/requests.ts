/** What callers send, as JSON or as a multipart form. */
import * as v from "valibot";
import { checked } from "../../../app/settings/check.ts";
import { parsedJson } from "../../../app/settings/json.ts";
import { filled, isMapping, listOf, mapping, type Schema, text } from "../../../app/settings/schemas.ts";
import { decodeText } from "../../../app/system/encoding.ts";
import { collecting } from "../../../core/diagnostic.ts";
import { messages } from "../messages.ts";
import type { RunRequest } from "../service/service.ts";
import { type Exchange, HttpError, refusingWith } from "./http.ts";
import { refusals } from "./messages.ts";

/** Moyter's limit. It bounds a body that can hold no file, and an objective. */
export const SMALL_BODY = 262_144;
const LONGEST_NAME = 255;

type Attachment = readonly [name: string, content: Uint8Array];

const ATTACHMENT = mapping({ nombre: filled, texto: v.optional(text), base64: v.optional(text) });
const FIELDS = { objetivo: filled, adjuntos: v.optional(listOf(ATTACHMENT), []) };
/** Moyter passes over other keys, and a webhook's sender adds its own. */
const ASKED = mapping(FIELDS, { otherKeys: "refuse near misses" });

const encoded = (content: string): Uint8Array => new TextEncoder().encode(content);

export function isForm({ req }: Exchange): boolean {
  return /^multipart\/form-data\b/i.test(req.header("content-type") ?? "");
}

/** Whatever the content type says: `curl -d` calls JSON a form. */
export async function jsonBody<T>({ req }: Exchange, schema: Schema<T>, example: string): Promise<T> {
  const bytes = new Uint8Array(await req.arrayBuffer());
  const data = parsedJson(collecting([], () => decodeText(bytes)) ?? "");
  if (!isMapping(data)) throw new HttpError(400, refusals.notJson(example));
  return refusingWith(400, () => checked(schema, { data }));
}

export async function runRequestOf(exchange: Exchange, quotaMiB: number): Promise<RunRequest> {
  const { objetivo, adjuntos, files = [] } = isForm(exchange)
    ? await formBody(exchange)
    : { ...await jsonBody(exchange, ASKED, '{"objetivo": "…"}'), files: undefined };
  if (encoded(objetivo).length > SMALL_BODY) throw new HttpError(413, refusals.longObjective(SMALL_BODY));
  const attachments = [...adjuntos.map(inlineAttachment), ...files];
  checkAttachments(attachments, quotaMiB);
  return { objective: objetivo.trim(), attachments: Object.fromEntries(attachments), lang: exchange.get("lang") };
}

/** Each file is an attachment, whatever its field is called. */
async function formBody({ req }: Exchange): Promise<v.InferOutput<typeof ASKED> & { files: Attachment[] }> {
  const form = await req.raw.formData().catch(() => Promise.reject(new HttpError(400, refusals.notForm)));
  const fields = new Map<string, string>();
  const files: Attachment[] = [];
  for (const [name, value] of form) {
    if (typeof value !== "string") files.push([value.name, await value.bytes()]);
    else if (fields.has(name)) throw new HttpError(400, refusals.fieldTwice(name));
    else fields.set(name, value.replaceAll("\r\n", "\n"));
  }
  if (fields.has("adjuntos")) throw new HttpError(400, refusals.notFile);
  // Any other field is refused, since it is most likely a file sent with no name.
  const known = mapping({ objetivo: filled });
  return { ...refusingWith(400, () => checked(known, { data: Object.fromEntries(fields) })), adjuntos: [], files };
}

function inlineAttachment({ nombre, texto, base64 }: v.InferOutput<typeof ATTACHMENT>): Attachment {
  if ((texto === undefined) === (base64 === undefined)) throw new HttpError(400, refusals.oneContent(nombre));
  try {
    return [nombre, base64 === undefined ? encoded(texto ?? "") : Uint8Array.fromBase64(base64)];
  } catch {
    throw new HttpError(400, refusals.badBase64(nombre));
  }
}

function checkAttachments(attachments: readonly Attachment[], quotaMiB: number): void {
  const names = new Set<string>();
  for (const [name] of attachments) {
    const isOdd = /^[. ]*$|[\\/\p{Cc}]/u.test(name) || encoded(name).length > LONGEST_NAME;
    if (isOdd) throw new HttpError(400, refusals.badName(name));
    if (names.has(name)) throw new HttpError(400, messages.sameName(name).message);
    names.add(name);
  }
  const bytes = attachments.reduce((sum, [, content]) => sum + content.length, 0);
  if (bytes > quotaMiB * 2 ** 20) throw new HttpError(413, refusals.overQuota(quotaMiB));
}
