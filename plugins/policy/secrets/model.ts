/** A credential as it was found. Its `value` never enters a row. */
export interface Match {
  readonly kind: string;
  /** As its format has it: unquoted, unescaped, and decoded. */
  readonly value: string;
  readonly line: number;
}

/**
 * What kind of text a value stands in. In `code`, one with no quotes is a variable; in `prose`, it may be any word; and
 * what `translations` give to a name is its label.
 */
export type Setting = "code" | "settings" | "prose" | "translations";

/** It is known by what stands around it, and not by a form of its own. */
export function isToldByContext({ kind }: Match): boolean {
  return ["assignment", "url-password", "authorization"].includes(kind);
}
