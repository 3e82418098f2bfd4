/** `.env` files. The library reads each value; it would skip a line that it does not understand, and we refuse one. */
import { parse } from "dotenv";
import type { JsonObject } from "../../../core/value.ts";
import type { Parsed, Reader } from "../reader.ts";
import { LineFinder, LineMap } from "./lines.ts";
import { messages } from "./messages.ts";

export const DOTENV_READER: Reader = { parse: parseDotenv, isUntyped: true, holdsSecrets: true };

const QUOTED = ["'", '"', "`"].map((quote) => `${quote}(?:\\\\[^]|[^${quote}\\\\])*${quote}`).join("|");
const ASSIGNMENT = `(?:export[ \\t]+)?([\\w.-]+)[ \\t]*=([ \\t]*)(${QUOTED}|(?![ \\t'"\`]).*)`;

function parseDotenv(text: string): Parsed {
  const finder = new LineFinder(text);
  const lines = new LineMap();
  const variables: JsonObject = new Map();
  const statement = new RegExp(`[ \\t]*(?:${ASSIGNMENT})?[ \\t]*(?:#.*)?(?:\\n|$)`, "y");
  while (statement.lastIndex < text.length) {
    const offset = statement.lastIndex;
    const [, name, gap, written] = statement.exec(text) ??
      finder.failAt(offset, messages.unreadLine(".env", 'NAME=value, NAME="value"'));
    if (name !== undefined) lines.put(variables, name, valueOf(gap, written), finder.lineAt(offset));
  }
  return { documents: [{ value: variables, line: 1 }], lines };
}

/** The library cuts a bare value at any `#`. The shell, Compose and Python cut it only after a space. */
function valueOf(gap: string, written: string): string {
  if (!/^['"`]/.test(written)) return (gap + written).replace(/\s#.*|^#\s.*/, "").trim();
  const value = parse(`NAME=${written}`).NAME;
  // They also take the backslash off a quote, which the library leaves.
  return written.startsWith('"') ? value.replaceAll('\\"', '"') : value;
}
