/** What the YAML files that configure a check have in common: lists of entries, whose values are all text. */
import * as v from "valibot";
import { forms } from "../../app/settings/messages.ts";
import { listOf, mapping, type Schema, text } from "../../app/settings/schemas.ts";
import { type WrittenYaml, yamlIn } from "../../app/settings/yaml.ts";
import type { SourceText } from "../../dsl/document.ts";
import { messages } from "./messages.ts";

export function policyIn(source: SourceText): WrittenYaml {
  return yamlIn(source, { merge: true, refusesTags: true });
}

/** A misspelt key would switch something off in silence. Other keys are left to their author. */
export function entriesOf<const Entries extends v.ObjectEntries>(entries: Entries, example: string) {
  const form = messages.entries(example);
  return listOf(mapping(entries, { otherKeys: "refuse near misses", isAbsent: (value) => !value, form }), form);
}

export const trimmed: Schema<string> = v.pipe(text, v.transform((value) => value.trim()));

/** A list of texts. A lone text goes through `split`, which may leave it as it is to have it refused. */
export function texts(split = (lone: string): unknown => [lone]): Schema<string[]> {
  const listed = (value: unknown): unknown => typeof value === "string" ? split(value.trim()) : value;
  return v.pipe(v.unknown(), v.transform(listed), listOf(text, forms.texts));
}
