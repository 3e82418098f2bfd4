/** `config.json`, in Moyter's shape. Of it we read what must pass before git changes anything, and the API's token. */
import * as v from "valibot";
import { checked } from "../../../app/settings/check.ts";
import { jsonIn } from "../../../app/settings/json.ts";
import { forms } from "../../../app/settings/messages.ts";
import { mapping, matching, text } from "../../../app/settings/schemas.ts";
import { readSource } from "../../../app/system/files.ts";
import { diagnosticsOf, Fault } from "../../../core/diagnostic.ts";
import { messages } from "../messages.ts";
import { configFiles } from "../store/places.ts";

const OPTIONS = { otherKeys: "ignore", form: forms.like('{"git": {"verify_command": "pytest -q"}}') } as const;
const GIT = mapping({ verify_command: v.nullish(matching(/^[^\0]*$/, forms.like('"pytest -q"'))) }, {
  otherKeys: "ignore",
});
const CONFIG = mapping({ git: v.nullish(GIT) }, OPTIONS);

export function verifyCommand(folders: readonly string[]): string | undefined {
  const [path] = configFiles(folders, ["config.json"]);
  if (!path) return undefined;
  return checked(CONFIG, jsonIn(readSource(path))).git?.verify_command?.trim() || undefined;
}

const SERVED = mapping({ api: v.nullish(mapping({ token: v.nullish(text) }, { otherKeys: "ignore" })) }, OPTIONS);

export function configuredToken(folders: readonly string[]): string | undefined {
  const [path] = configFiles(folders, ["config.json"]);
  if (!path) return undefined;
  try {
    return checked(SERVED, { data: jsonIn(readSource(path)).data }).api?.token?.trim() || undefined;
  } catch (error) {
    // A diagnostic would quote the line, which may hold the token.
    const [{ file = path }] = diagnosticsOf(error);
    throw new Fault({ ...messages.badConfig(), file });
  }
}
