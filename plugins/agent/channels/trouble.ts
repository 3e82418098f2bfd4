import { keyHider } from "../../../app/providers/mod.ts";
import { oneLine } from "../loose.ts";

/** What a server or a library said, on one line and with no secret. */
export function shownCause(text: string): string {
  return oneLine(keyHider()(text), 300);
}

/** Only the end of what `fetch` says, since the start has the address, and an address may hold a token. */
export function networkCause(error: unknown): string {
  const { message, cause } = error as Error;
  return shownCause((cause instanceof Error ? cause.message : message).split(": ").at(-1)!);
}
