/** How an operator names a database: a path, or an address as libpq or SQLAlchemy write one. No error repeats it. */
import { dialectOfAddress } from "../../../../app/engines/address.ts";
import { misuse } from "../../../../app/plugin/params.ts";
import { messages } from "./messages.ts";

export type Place =
  | { readonly kind: "sqlite"; readonly path: string }
  | { readonly kind: "postgresql"; readonly address: string; readonly password?: string };

/** The password runs to the last `@`, since people leave its own unescaped. */
const WITH_PASSWORD = /^([^:/?@[]*):(.*)@([^@]*)$/s;
const PORT_THEN_PATH = /^\d+[/?].*=/;

export function placeOf(written: string): Place {
  const [, scheme, rest] = /^([a-z][a-z\d]+)(?:\+\w+)?:\/\/(.*)$/is.exec(written.trim()) ?? [];
  if (scheme === undefined) {
    // A string of libpq's keywords would be shown whole, as a file that is missing.
    return /\b(?:host|dbname|password)\s*=/i.test(written)
      ? misuse(messages.unknownAddress())
      : { kind: "sqlite", path: written.trim() };
  }
  if (/^sqlite3?$/i.test(scheme) && /^\/./.test(rest)) return { kind: "sqlite", path: rest.slice(1).split("?")[0] };
  if (!/^postgres(ql)?$/i.test(scheme)) misuse(messages.unknownAddress());
  const [, user, password, server] = WITH_PASSWORD.exec(rest) ?? [];
  const hasPassword = password !== undefined && !PORT_THEN_PATH.test(password);
  const address = `postgresql://${hasPassword ? `${user}@${server}` : rest}`;
  // Refuses a secret among the parameters.
  dialectOfAddress(address);
  return { kind: "postgresql", address, password: hasPassword ? unescaped(password) : undefined };
}

/** For an address on the command line, which other users can see. */
export function refusePassword(written: string): void {
  const place = placeOf(written);
  if (place.kind === "postgresql" && place.password !== undefined) misuse(messages.passwordInFlag());
}

function unescaped(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
