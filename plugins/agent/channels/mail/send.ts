/** A reply, over SMTP. */
import { Buffer } from "node:buffer";
import { basename } from "node:path";
import { createTransport, type NodemailerError } from "nodemailer";
import { entryAt } from "../../../../app/system/files.ts";
import { Fault, type Lang } from "../../../../core/diagnostic.ts";
import { words } from "../messages.ts";
import { shownCause } from "../trouble.ts";
import { type Account, serverName } from "./account.ts";
import type { Reply } from "./journal.ts";
import { messages } from "./messages.ts";

const REPLY_MS = 60_000;
/** In base64 they grow by a third, and most servers stop at 20 or 25 MB. */
const MOST_ATTACHED_BYTES = 14_000_000;

export async function send(reply: Reply, account: Account, lang: Lang): Promise<void> {
  const files = fitting(reply.files);
  try {
    await transmit(reply, files, account, lang).catch((error: NodemailerError) => {
      // A server that refuses the files, for their size or their kind, may still take the report.
      const refusesContent = error.code === "EMESSAGE" && !(Number(error.responseCode) < 500) ||
        error.responseCode === 552;
      if (files.length === 0 || !refusesContent) throw error;
      return transmit(reply, [], account, lang);
    });
  } catch (error) {
    throw new Fault(messages.unsent(serverName(account.smtp), reply.to, shownCause((error as Error).message)));
  }
}

function fitting(paths: readonly string[]): string[] {
  const kept: string[] = [];
  let room = MOST_ATTACHED_BYTES;
  for (const path of paths) {
    const size = entryAt(path)?.size ?? Infinity;
    if (size > room) continue;
    kept.push(path);
    room -= size;
  }
  return kept;
}

async function transmit(reply: Reply, files: readonly string[], account: Account, lang: Lang): Promise<void> {
  const transport = createTransport({
    ...account.smtp,
    requireTLS: true,
    auth: { user: account.user, pass: account.password },
    connectionTimeout: REPLY_MS,
    socketTimeout: REPLY_MS,
  });
  const unsent = reply.files.filter((path) => !files.includes(path)).map((path) => words.unsent(path)[lang]);
  try {
    await transport.sendMail({
      from: { name: "", address: account.from },
      to: { name: "", address: reply.to },
      subject: reply.subject,
      messageId: reply.id,
      inReplyTo: reply.in_reply_to,
      references: reply.references,
      // The first is RFC 3834's, and the second Exchange's: no program should answer this.
      headers: { "Auto-Submitted": "auto-replied", "X-Auto-Response-Suppress": "All" },
      text: `${[reply.text, ...unsent].join("\n\n")}\n`,
      attachments: files.map((path) => ({ filename: basename(path), content: Buffer.from(Deno.readFileSync(path)) })),
    });
  } finally {
    transport.close();
  }
}
