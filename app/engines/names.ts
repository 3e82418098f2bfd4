/** The name of a table, as a user writes it. */
import { Fault } from "../../core/diagnostic.ts";
import { messages } from "./messages.ts";

const PART = /"((?:[^"]|"")+)"|`((?:[^`]|``)+)`|([^."`]+)/y;

export interface NamePart {
  readonly text: string;
  readonly isQuoted: boolean;
}

/** `sales.orders`, or `sales."Orders.2024"`. It is never SQL: each part is quoted again before it reaches an engine. */
export function nameParts(written: string): NamePart[] {
  const parts: NamePart[] = [];
  for (let at = 0; at <= written.length; at = PART.lastIndex + 1) {
    PART.lastIndex = at;
    const [, doubled, ticked, plain] = PART.exec(written) ?? [];
    const text = plain ?? doubled?.replaceAll('""', '"') ?? ticked?.replaceAll("``", "`");
    const isEnded = PART.lastIndex === written.length || written[PART.lastIndex] === ".";
    if (text === undefined || !isEnded || parts.length === 3) throw new Fault(messages.badTableName(written));
    parts.push({ text, isQuoted: plain === undefined });
  }
  return parts;
}
