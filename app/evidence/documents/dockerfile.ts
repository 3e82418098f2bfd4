/** A Dockerfile, as a row for each instruction. */
import {
  DockerfileParser,
  type Instruction,
  Keyword,
  ModifiableInstruction,
  PropertyInstruction,
} from "dockerfile-ast";
import { object } from "../../../core/json/write.ts";
import { didYouMean } from "../../../core/suggest.ts";
import type { Json, JsonObject } from "../../../core/value.ts";
import type { Parsed, Reader } from "../reader.ts";
import { failOn, LineMap } from "./lines.ts";
import { messages } from "./messages.ts";

export const DOCKERFILE_READER: Reader = { parse: parseDockerfile };

const KEYWORDS: readonly string[] = Object.values(Keyword);

function parseDockerfile(text: string): Parsed {
  const instructions = DockerfileParser.parse(text).getInstructions();
  const stageCount = instructions.filter((each) => each.getKeyword() === "FROM").length;
  const lines = new LineMap();
  const rows: Json[] = [];
  const defaults = new Map<string, string>();
  const stageNames: string[] = [];
  for (const instruction of instructions) {
    const line = instruction.getRange().start.line + 1;
    const keyword = instruction.getKeyword();
    if (!KEYWORDS.includes(keyword)) {
      failOn(line, messages.unknownInstruction(instruction.getInstruction(), didYouMean(keyword, KEYWORDS)));
    }
    if (hasOpenHeredoc(instruction)) failOn(line, messages.unclosedHeredoc());
    const value = instruction.getArgumentsContent() ?? "";
    const words = instruction.getArguments().map((argument) => argument.getValue());
    const variables = variablesOf(instruction);
    const base = keyword === "FROM" ? baseOf(withDefaults(words[0] ?? "", defaults), stageNames) : {};
    if (keyword === "FROM") stageNames.push(words[1]?.toUpperCase() === "AS" ? words[2]?.toLowerCase() ?? "" : "");
    if (stageNames.length === 0) variables?.forEach((text, name) => defaults.set(name, withDefaults(text, defaults)));
    const row = object({
      instruction: keyword,
      value,
      stage: BigInt(stageNames.length - 1),
      stage_name: stageNames.at(-1) ?? "",
      is_final_stage: stageNames.length === stageCount,
      ...base,
      args: variables ? undefined : listIn(value) ?? words,
      variables,
      flags: flagsOf(instruction),
    });
    lines.push(rows, row, line);
  }
  return { documents: rows.length === 0 ? [] : [{ value: rows, line: 1 }], lines };
}

/** It would swallow every instruction after it. */
function hasOpenHeredoc(instruction: Instruction): boolean {
  const takesHeredocs = ["RUN", "COPY", "ADD"].includes(instruction.getKeyword());
  return takesHeredocs && instruction["getHeredocs"]().some((heredoc) => heredoc.getDelimiterRange() === null);
}

/** What `ARG`, `ENV` and `LABEL` set. */
function variablesOf(instruction: Instruction): Map<string, string> | undefined {
  if (!(instruction instanceof PropertyInstruction)) return undefined;
  return new Map(instruction.getProperties().map((property) => [property.getName(), property.getValue() ?? ""]));
}

/** A flag that comes twice, as `--mount` may, is a list. */
function flagsOf(instruction: Instruction): JsonObject | undefined {
  const flags = instruction instanceof ModifiableInstruction ? instruction.getFlags() : [];
  const byName = [...Map.groupBy(flags, (flag) => flag.getName())].map(([name, given]): [string, Json] => {
    const values = given.map((flag) => flag.getValue() ?? "true");
    return [name, values.length === 1 ? values[0] : values];
  });
  return flags.length === 0 ? undefined : new Map(byName);
}

/** The exec form. To Docker, what is not a JSON list of texts is a line for the shell. */
function listIn(value: string): string[] | undefined {
  try {
    const parsed = JSON.parse(value);
    return Array.isArray(parsed) && parsed.every((item) => typeof item === "string") ? parsed : undefined;
  } catch {
    return undefined;
  }
}

/** A variable that only the build gives stays as written. */
function withDefaults(text: string, defaults: ReadonlyMap<string, string>): string {
  const variable = /\$(?:(\w+)|\{(\w+)(?::?-([^}]*))?\})/g;
  return text.replace(
    variable,
    (written, bare, braced, fallback) => defaults.get(bare ?? braced) || (fallback ?? written),
  );
}

function baseOf(written: string, stageNames: readonly string[]): Record<string, Json> {
  const [, image, tag = "", digest = ""] = /^(.*?)(?::([^:/@]*))?(?:@(.*))?$/s.exec(written.replace(/["']/g, ""))!;
  return { image, tag, digest, is_from_stage: written !== "" && stageNames.includes(written.toLowerCase()) };
}
