/** `config.json`, in Moyter's shape. Of it we read the command that must pass before git changes anything. */
import * as v from "valibot";
import { checked } from "../../../app/settings/check.ts";
import { jsonIn } from "../../../app/settings/json.ts";
import { forms } from "../../../app/settings/messages.ts";
import { mapping, matching } from "../../../app/settings/schemas.ts";
import { readSource } from "../../../app/system/files.ts";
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
