/** One pass over the mailbox: what is owed is sent, and each new request is run and answered. */
import type { Context } from "../../../../app/plugin/plugin.ts";
import { keyHider } from "../../../../app/providers/mod.ts";
import { sha256 } from "../../../../app/system/hash.ts";
import { type Diagnostic, diagnosticsOf } from "../../../../core/diagnostic.ts";
import type { RunService } from "../../service/service.ts";
import { words as channelWords } from "../messages.ts";
import { shownCause } from "../trouble.ts";
import { verdictText } from "../verdict.ts";
import type { Account } from "./account.ts";
import { Inbox, type Letter } from "./inbox.ts";
import type { Journal, Reply } from "./journal.ts";
import { replies, words } from "./messages.ts";
import { type MailRequest, requestOf } from "./request.ts";
import { withoutSecret } from "./screen.ts";
import { send } from "./send.ts";

export interface Pass {
  sent: number;
  /** Of the replies that are still owed. */
  readonly faults: Diagnostic[];
}

const LARGEST_MIB = 50;

export class MailDesk {
  readonly #inbox: Inbox;

  constructor(
    private readonly account: Account,
    private readonly journal: Journal,
    private readonly service: RunService,
    private readonly context: Context,
  ) {
    this.#inbox = new Inbox(account);
  }

  /** Rejects with a `Fault` if the mailbox cannot be read. */
  async pass(): Promise<Pass> {
    const { progress, signal } = this.context;
    const pass: Pass = { sent: 0, faults: [] };
    for (const [key, reply] of this.journal.owed()) await this.#deliver(key, reply, pass);
    for (const letter of await this.#inbox.unread()) {
      if (signal.aborted) break;
      if (letter.standing === "request") await this.#attend(letter, pass);
      else if (letter.standing !== "other") progress.say(words.ignored[letter.standing](shownCause(letter.from)));
    }
    return pass;
  }

  async #attend(letter: Letter, pass: Pass): Promise<void> {
    const isTooLarge = letter.size > LARGEST_MIB * 2 ** 20;
    const source = isTooLarge ? undefined : await this.#inbox.source(letter);
    if (!source && !isTooLarge) return;
    const request = source && await requestOf(source, letter.subject, this.account.secret).catch(() => undefined);
    const key = keyOf(letter, request);
    if (!this.journal.has(key)) {
      this.context.progress.say(words.request(letter.from));
      const refusal = isTooLarge ? replies.tooLarge(LARGEST_MIB) : request ? replies.noObjective : replies.unreadable;
      const reply = request?.objective
        ? await this.#run(key, letter, request)
        : this.#replyTo(letter, [refusal[this.context.lang], this.#leftOutOf(request)]);
      this.journal.note(key, reply);
      await this.#deliver(key, reply, pass);
    }
    if (this.journal.isAnswered(key)) await this.#inbox.markAnswered(letter);
  }

  async #run(key: string, letter: Letter, request: MailRequest): Promise<Reply> {
    // If the process dies now, this is what the next one sends, in place of running the task again.
    this.journal.note(key, this.#replyTo(letter, [channelWords.cutShort[this.context.lang]]));
    const result = await this.service.run(request);
    return {
      ...this.#replyTo(letter, [verdictText(result), this.#leftOutOf(request), result.report]),
      files: result.artifacts.map(({ path }) => path),
    };
  }

  #leftOutOf(request: MailRequest | undefined): string {
    return request?.leftOut.length ? replies.leftOut(request.leftOut.join(", "))[this.context.lang] : "";
  }

  /** It goes to the allowed address and never to `Reply-To`, so a forger who has the secret still reads nothing. */
  #replyTo({ from, subject, messageId, references }: Letter, paragraphs: readonly string[]): Reply {
    const { from: ours, secret } = this.account;
    return {
      id: `<${crypto.randomUUID()}@${ours.split("@")[1]}>`,
      to: from,
      subject: `Re: ${subject.replace(/^(re\s?:\s*)+/i, "") || replies.subject[this.context.lang]}`,
      in_reply_to: messageId,
      references: [...references],
      text: withoutSecret(keyHider()(paragraphs.filter(Boolean).join("\n\n")), secret),
      files: [],
    };
  }

  async #deliver(key: string, reply: Reply, pass: Pass): Promise<void> {
    try {
      await send(reply, this.account, this.context.lang);
    } catch (error) {
      pass.faults.push(...diagnosticsOf(error));
      return;
    }
    this.journal.note(key);
    pass.sent++;
    this.context.progress.say(words.answered(reply.to, reply.text.split("\n", 1)[0]));
  }
}

/** The same for two copies of one mail, and different for two mails that a script gave one `Message-ID`, or none. */
function keyOf({ messageId, validity, uid, from }: Letter, request: MailRequest | undefined): string {
  const files = Object.values(request?.attachments ?? {}).map(sha256);
  return sha256(JSON.stringify([messageId ?? `${validity}/${uid}`, from, request?.objective, files]));
}
