import { type InputOf, misuse } from "../../app/plugin/params.ts";
import type { Context, Outcome } from "../../app/plugin/plugin.ts";
import { entryAt } from "../../app/system/files.ts";
import { defaultKeyPath, loadSigner, trustedKeys } from "../../app/system/signing.ts";
import { foldersUp } from "../../app/system/tree.ts";
import type { Lang } from "../../core/diagnostic.ts";
import { severityName } from "../../core/names.ts";
import { messages } from "./messages.ts";
import type { RUBRIC_INPUT } from "./input.ts";
import {
  agentNamed,
  AGENTS,
  observeRubrics,
  type Rubric,
  rubricJson,
  rubricOf,
  rubricText,
  signRubric,
} from "./rubric.ts";

export async function gateRubric(input: InputOf<typeof RUBRIC_INPUT>, context: Context): Promise<Outcome> {
  const { agents, signs, checks, key, keysFile, base, facts, json, format = json ? "json" : "text" } = input;
  const { lang } = context;
  const root = foldersUp(context.root).find((each) => entryAt(`${each}/.git`)) ?? context.projectRootIfAny() ??
    context.root;
  const rubrics = (agents.length > 0 ? agents.map(agentNamed) : AGENTS).map((agent) => rubricOf(agent, root));
  const isJudging = checks || facts || (keysFile ?? base) !== undefined ||
    !["text", "markdown", "json"].includes(format);
  if (signs) {
    if (isJudging) misuse(messages.signOrCheck());
    const signer = await loadSigner(key ?? defaultKeyPath(), root);
    const paths = await Promise.all(rubrics.map((rubric) => signRubric(rubric, root, signer)));
    return { kind: "notice", exitCode: 0, lines: paths.map(messages.signed) };
  }
  if (isJudging) return observeRubrics(rubrics, root, await trustedKeys({ root, keysFile, base }));
  if (format === "json") {
    const all = rubrics.map((rubric) => rubricJson(rubric, lang));
    return { kind: "notice", exitCode: 0, data: `${JSON.stringify(agents.length === 1 ? all[0] : all)}\n` };
  }
  const texts = rubrics.map((each) => `<!-- ${messages.digest(each.sha256)[lang]} -->\n${shownText(each, lang)}`);
  return { kind: "notice", exitCode: 0, data: texts.join("\n") };
}

/** A built-in rubric names the severities as JSON does, and its digest is signed, so they are respelt only here. */
function shownText(rubric: Rubric, lang: Lang): string {
  const text = rubricText(rubric, lang);
  return rubric.file === "" ? text.replace(/\p{Lu}{4,}/gu, (word) => severityName(word)[lang]) : text;
}
