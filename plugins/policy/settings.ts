/** What the YAML files that configure a check have in common: lists of entries, whose values are all text. */
import { join } from "node:path";
import * as v from "valibot";
import type { Context } from "../../app/plugin/plugin.ts";
import { forms } from "../../app/settings/messages.ts";
import { listOf, mapping, type Schema, text } from "../../app/settings/schemas.ts";
import { type WrittenYaml, yamlIn } from "../../app/settings/yaml.ts";
import { entryAt, readSource } from "../../app/system/files.ts";
import type { SourceText } from "../../dsl/document.ts";
import { messages } from "./messages.ts";

export interface Operands {
  /** The settings, or the folder that holds them. */
  readonly file?: string;
  readonly folder?: string;
}

/** The settings and the folder that they apply to. They are its `name.yaml` or `name.yml`, unless given. */
export function settingsAndRoot(
  name: string,
  { file, folder }: Operands,
  context: Pick<Context, "inside">,
): [SourceText, string] {
  if (file !== undefined && !entryAt(file, true)?.isDirectory) return [readSource(file), folder ?? "."];
  const home = file ?? folder ?? ".";
  const spellings = ["yaml", "yml"].map((ending) => join(home, `${name}.${ending}`));
  return [readSource(context.inside(spellings.find((path) => entryAt(path)) ?? spellings[0])), folder ?? home];
}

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
