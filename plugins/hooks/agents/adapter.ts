/** What each agent's file provides. */
import type { Message } from "../../../core/diagnostic.ts";
import type { Answer, Event, Fields } from "../protocol.ts";

export interface Adapter {
  read(given: Fields): Event;
  /** For standard output, a line of JSON each. */
  reply(answer: Answer, event: Event): Fields[];
  /** `command` runs `oracle hook`, and `notice` is for whoever does not have it. */
  setup(command: string, notice: string): Setup;
  /** What the user must still do, or know. */
  readonly advice?: Message;
  /** It has no way to show `toUser`, which then goes to its log. */
  readonly hidesNotes?: boolean;
}

/** Entries for a settings file, by event; or a whole file of our own. */
export type Setup = { readonly hooks: Readonly<Record<string, Fields>>; readonly version?: number } | string;
