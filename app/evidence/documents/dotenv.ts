/** `.env` files. The library reads each value; it would skip a line that it does not understand, and we refuse one. */
import { parse } from "dotenv";
import type { JsonObject } from "../../../core/value.ts";
import type { Parsed, Reader } from "../reader.ts";
import { LineFinder, LineMap } from "./lines.ts";
import { messages } from "./messages.ts";

export const DOTENV_READER: Reader = { parse: parseDotenv, isUntyped: true, holdsSecrets: true };

const QUOTED = ["'", '"', "`"].map((quote) => `${quote}(?:\\\\[^]|[^${quote}\\\\])*${quote}`).join("|");
const ASSIGNMENT = `(?:export[ \\t]+)?([\\w.-]+)[ \\t]*=([ \\t]*)(${QUOTED}|(?![ \\t'"\`]).*)`;

const SWITCH = /^(|true|false|yes|no|on|off|0|1)$/i;
const SECRET_NAME = /pass|pw|secret|token|key|auth|cred|salt|seed|sign|private|(^|_)pin|clave|contras/i;
const PLAIN_VALUE = /^(\d{1,5}|\d{1,3}(\.\d{1,3}){1,3}|[a-z]{1,12}|[A-Z]{1,12}|\*)$/;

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
  const secrets = [...variables].flatMap(([name, value]) => mayBeSecret(name, String(value)) ? [String(value)] : []);
  return { documents: [{ value: variables, line: 1 }], lines, secrets };
}

/** All but a switch, and a small number or a plain word under a name that tells of no credential. */
function mayBeSecret(name: string, value: string): boolean {
  if (SWITCH.test(value)) return false;
  return SECRET_NAME.test(name) || !PLAIN_VALUE.test(value);
}

/** The library cuts a bare value at any `#`. The shell, Compose and Python cut it only after a space. */
function valueOf(gap: string, written: string): string {
  if (!/^['"`]/.test(written)) return (gap + written).replace(/\s#.*|^#\s.*/, "").trim();
  const value = parse(`NAME=${written}`).NAME;
  // They also take the backslash off a quote, which the library leaves.
  return written.startsWith('"') ? value.replaceAll('\\"', '"') : value;
}
