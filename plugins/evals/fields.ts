/** The kinds of value that contracts and cases hold. Each may be left out, and a null is as good as absent. */
import * as v from "valibot";
import { checked, mustBe, type Path } from "../../app/settings/check.ts";
import { parsedJson } from "../../app/settings/json.ts";
import { forms } from "../../app/settings/messages.ts";
import { atLeast, isMapping, listOf, type Mapping, mapping } from "../../app/settings/schemas.ts";
import { type Diagnostic, Fault } from "../../core/diagnostic.ts";
import { kinds } from "./messages.ts";

export { isMapping, type Mapping, parsedJson };

export function faultAt(file: string, line: number, diagnostic: Diagnostic): Fault {
  return new Fault({ ...diagnostic, file, span: { line, column: 1, length: 1 } });
}

const SCALAR = v.pipe(
  v.custom((value) => ["string", "number"].includes(typeof value), mustBe(forms.text)),
  v.transform(String),
);
export const text = v.optional(v.pipe(SCALAR, v.transform((value) => value || undefined)));
/** One text stands for a list of one. */
export const texts = v.optional(v.pipe(v.unknown(), v.transform((value) => [value].flat()), listOf(SCALAR)), []);
export const flag = v.optional(
  v.pipe(v.custom((value) => [true, false, 0, 1].includes(value as boolean), mustBe(forms.flag)), v.transform(Boolean)),
  false,
);
export const number = v.optional(atLeast(0));
export const numberOr = (usual: number) => v.optional(atLeast(0), usual);
const SHARE = v.custom<number>((value) => typeof value === "number" && value >= 0 && value <= 1, mustBe(kinds.share));
export const shareOr = (usual: number) => v.optional(SHARE, usual);

export function group<const Entries extends v.ObjectEntries>(entries: Entries) {
  return v.optional(mapping(entries, { otherKeys: "ignore", isAbsent: (value) => value === null }), {});
}

/** A mapping that a user wrote. Each use checks the keys that it needs, and no others. */
export class Fields {
  constructor(readonly data: Mapping, readonly file: string, readonly lineOf: (...keys: string[]) => number) {}

  fault(path: Path, diagnostic: Diagnostic): Fault {
    return faultAt(this.file, this.lineOf(...path.map(String)), diagnostic);
  }

  read<const Entries extends v.ObjectEntries>(entries: Entries) {
    const locate = (path: Path, diagnostic: Diagnostic): Diagnostic => this.fault(path, diagnostic).diagnostics[0];
    return checked(group(entries), { data: this.data, locate });
  }
}
