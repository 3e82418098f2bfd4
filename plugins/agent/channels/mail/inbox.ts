/** The mailbox, over IMAP. Each visit is a connection of its own, since a run outlasts an idle one. */
import { ImapFlow } from "imapflow";
import { Fault } from "../../../../core/diagnostic.ts";
import { shownCause } from "../trouble.ts";
import { type Account, serverName } from "./account.ts";
import { messages } from "./messages.ts";
import { screen, type Screened } from "./screen.ts";

export interface Letter extends Screened {
  readonly uid: number;
  /** A `uid` names a mail only while the mailbox keeps this number. */
  readonly validity: string;
  readonly size: number;
}

export class LoginRefused extends Fault {}

const REPLY_MS = 60_000;
const BATCH = 200;

export class Inbox {
  /** Mail that is no request stays unread for its owner, so it is screened only once. */
  readonly #passedOver = new Set<string>();

  constructor(private readonly account: Account) {}

  /** The unread requests, and whatever other unread mail is new to us. None is marked as read. */
  unread(): Promise<Letter[]> {
    return this.#visit(async (client, validity) => {
      const found = await client.search({ seen: false, deleted: false }, { uid: true });
      if (!found) throw new Error("SEARCH");
      const uids = found.filter((uid) => !this.#passedOver.has(`${validity}/${uid}`));
      const letters: Letter[] = [];
      for (let at = 0; at < uids.length; at += BATCH) {
        const batch = await client.fetchAll(uids.slice(at, at + BATCH), { headers: true, size: true }, { uid: true });
        for (const { uid, headers, size = 0 } of batch) {
          if (headers) letters.push({ ...await screen(headers, this.account), uid, validity, size });
        }
      }
      for (const { standing, uid } of letters) if (standing !== "request") this.#passedOver.add(`${validity}/${uid}`);
      return letters;
    });
  }

  /** Nothing if it has gone. */
  source(letter: Letter): Promise<Uint8Array | undefined> {
    return this.#visit(async (client, validity) => {
      const found = validity === letter.validity && await client.fetchOne(letter.uid, { source: true }, { uid: true });
      return found ? found.source : undefined;
    });
  }

  markAnswered(letter: Letter): Promise<void> {
    return this.#visit(async (client, validity) => {
      if (validity === letter.validity) {
        await client.messageFlagsAdd([letter.uid], ["\\Seen", "\\Answered"], { uid: true });
      }
    });
  }

  async #visit<T>(work: (client: ImapFlow, validity: string) => Promise<T>): Promise<T> {
    const { imap, user, password, mailbox } = this.account;
    const client = new ImapFlow({
      ...imap,
      doSTARTTLS: imap.secure ? undefined : true,
      auth: { user, pass: password },
      logger: false,
      disableAutoIdle: true,
      disableCompression: true,
      connectionTimeout: REPLY_MS,
      socketTimeout: REPLY_MS,
    });
    // The command that is waiting fails too, and an error that nobody hears would end the process.
    client.on("error", () => {});
    try {
      await client.connect();
      const { uidValidity } = await client.mailboxOpen(mailbox);
      const outcome = await work(client, String(uidValidity));
      await client.logout();
      return outcome;
    } catch (error) {
      const { authenticationFailed, responseText, message } = error as Record<string, string | undefined>;
      const cause = shownCause(responseText ?? message ?? "");
      if (authenticationFailed) throw new LoginRefused(messages.loginRefused(serverName(imap), cause));
      throw new Fault(messages.unread(serverName(imap), cause));
    } finally {
      client.close();
    }
  }
}
