/** What became of each request, so that none runs twice and no reply is lost. */
import { join } from "node:path";
import * as v from "valibot";
import { sha256 } from "../../../../app/system/hash.ts";
import { Fault } from "../../../../core/diagnostic.ts";
import { messages } from "../messages.ts";
import { StoredFile } from "../stored.ts";
import type { Account } from "./account.ts";

const REPLY = v.object({
  /** Its own `Message-ID`, the same at each try. */
  id: v.string(),
  to: v.string(),
  subject: v.string(),
  in_reply_to: v.optional(v.string()),
  references: v.array(v.string()),
  text: v.string(),
  files: v.array(v.string()),
});

const JOURNAL = v.object({
  /** A request with no `reply` has been answered. */
  requests: v.record(v.string(), v.object({ at: v.number(), reply: v.optional(REPLY) })),
});

export type Reply = v.InferOutput<typeof REPLY>;
type State = v.InferOutput<typeof JOURNAL>;

const REMEMBERED_MS = 90 * 86_400_000;

export class Journal implements Disposable {
  readonly #file: StoredFile<State>;
  readonly #lock: Disposable;
  readonly #requests: State["requests"];

  constructor(data: string, { user, imap, mailbox }: Account) {
    const name = sha256(`${user.toLowerCase()}\n${imap.host}\n${mailbox}`).slice(0, 16);
    this.#file = new StoredFile(join(data, "mail", `${name}.json`), "oracle.correo/v1", JOURNAL);
    const lock = this.#file.tryLock();
    if (!lock) throw new Fault(messages.alreadyOn(user));
    this.#lock = lock;
    const known = Object.entries(this.#file.read()?.requests ?? {});
    this.#requests = Object.fromEntries(known.filter(([, { at, reply }]) => reply || at > Date.now() - REMEMBERED_MS));
  }

  has(key: string): boolean {
    return key in this.#requests;
  }

  isAnswered(key: string): boolean {
    return this.has(key) && !this.#requests[key].reply;
  }

  owed(): [string, Reply][] {
    return Object.entries(this.#requests).flatMap(([key, { reply }]) => reply ? [[key, reply]] : []);
  }

  /** With no `reply`, none is owed any more. */
  note(key: string, reply?: Reply): void {
    this.#requests[key] = { at: Date.now(), reply };
    this.#file.write({ requests: this.#requests });
  }

  [Symbol.dispose](): void {
    this.#lock[Symbol.dispose]();
  }
}
