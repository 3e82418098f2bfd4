/** What a library's adapter does for us. */
import type { ChatRequest, FallbackKind } from "./chat.ts";
import type { Connection } from "./connection.ts";
import type { Said } from "./wire.ts";

/** A change to the request. `max_tokens` and `effort` only respell it or take back another, and are not announced. */
export type Change = Exclude<FallbackKind, "other" | "tools" | "context" | "spent"> | "max_tokens" | "effort";

/** Each with the server's words that led to it. */
export type Changes = ReadonlyMap<Change, string>;

export interface Answer extends Said {
  /** As the server names it. */
  readonly model?: string;
  /** Why it ended, in the API's own word. */
  readonly reason?: string;
  readonly hasThought: boolean;
  /** What the library left out or altered, knowing that the model does not take it. */
  readonly omissions: readonly { readonly kind: FallbackKind; readonly why: string }[];
}

/** Each makes one try, through `send`. */
export interface Client {
  chat(connection: Connection, request: ChatRequest, changes: Changes, send: typeof fetch): Promise<Answer>;
  embed(connection: Connection, texts: string[], send: typeof fetch): Promise<unknown>;
}
