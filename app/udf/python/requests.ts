/** What `host.py` is asked, as JSON in the frames of `protocol.ts`, and what it answers. */
import type { Place } from "../protocol.ts";

/** `greet` shows that Python started. `more` asks for the results that the last reply to a call left out. */
export function request(what: "greet" | "load" | "more"): Uint8Array {
  return new TextEncoder().encode(JSON.stringify({ do: what }));
}

/** Each row is the JSON of a list of arguments, in which `1` and `1.0` differ. */
export function callRequest(name: string, rows: readonly string[]): Uint8Array {
  return new TextEncoder().encode(`{"do": "call", "name": ${JSON.stringify(name)}, "rows": [${rows.join(",")}]}`);
}

export type DeclarationRule = "bare" | "name" | "unit" | "units" | "keyword" | "taken";

export interface Raised {
  /** The exception or, with a `rule`, the name whose `@escalar` broke it. */
  readonly threw: string;
  readonly rule?: DeclarationRule;
  readonly place: Place | null;
  /** It is of a kind that the sandbox causes. */
  readonly mayBeDenial?: boolean;
}

export interface PythonSignature {
  readonly name: string;
  readonly fewest: number;
  readonly most: number | null;
  readonly unit: string;
  readonly argumentUnits: readonly string[];
  readonly about: string;
}

export type LoadReply = { readonly signatures: readonly PythonSignature[] } | Raised;

/** A failure is that of the first row with no result yet. */
export type CallReply =
  /** The JSON of a list, with the results of the next rows. */
  | { readonly results: string }
  | { readonly returned: string }
  | Raised;
