/** `config.json`, in Moyter's shape. It may hold tokens, so no error quotes its text. */
import * as v from "valibot";
import { checked, mustBe } from "../../../app/settings/check.ts";
import { jsonIn } from "../../../app/settings/json.ts";
import { forms } from "../../../app/settings/messages.ts";
import { mapping, matching, type Schema, text } from "../../../app/settings/schemas.ts";
import { readSource } from "../../../app/system/files.ts";
import { diagnosticsOf, Fault } from "../../../core/diagnostic.ts";
import type { SourceText } from "../../../dsl/document.ts";
import { messages } from "../messages.ts";
import { configFiles } from "../store/places.ts";

const OPTIONS = { otherKeys: "ignore", form: forms.like('{"git": {"verify_command": "pytest -q"}}') } as const;
const GIT = mapping({
  verify_command: v.nullish(matching(/^[^\0]*$/, forms.text)),
  trust_written_code: v.nullish(v.boolean(mustBe(forms.flag))),
}, OPTIONS);
const API = mapping({ token: v.nullish(text) }, { otherKeys: "ignore" });

/** One member of the file. Nothing, if there is no file or it lacks that member. */
export function configSection<T>(folders: readonly string[], name: string, schema: Schema<T>): T | undefined {
  const [path] = configFiles(folders, ["config.json"]);
  if (!path) return undefined;
  const source = readSource(path);
  const { locate } = jsonWithoutQuoting(source);
  const config = checked(mapping({ [name]: v.nullish(schema) }, OPTIONS), {
    // The schemas take integers as numbers.
    data: JSON.parse(source.text),
    locate: (steps, diagnostic) => ({ ...locate(steps, diagnostic), sourceLine: undefined }),
  });
  return config[name] ?? undefined;
}

/** The reader's own message would quote the word at fault, and its line. */
function jsonWithoutQuoting(source: SourceText): ReturnType<typeof jsonIn> {
  try {
    return jsonIn(source);
  } catch (error) {
    const [{ file, span }] = diagnosticsOf(error);
    throw new Fault({ ...messages.badConfig(), file, span });
  }
}

export interface GitPolicy {
  /** What must pass before git changes anything. */
  readonly verifyCommand?: string;
  /** Whether that command and git's hooks may run what the agent wrote outside the sandbox. */
  readonly trustsWrittenCode?: boolean;
}

export function gitPolicy(folders: readonly string[]): GitPolicy {
  const git = configSection(folders, "git", GIT);
  return {
    verifyCommand: git?.verify_command?.trim() || undefined,
    trustsWrittenCode: git?.trust_written_code === true,
  };
}

export function configuredToken(folders: readonly string[]): string | undefined {
  return configSection(folders, "api", API)?.token?.trim() || undefined;
}
