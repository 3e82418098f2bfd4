/** The `telegram` object of `config.json`, as `moyter-tui --configure` writes it. */
import * as v from "valibot";
import type { InputOf } from "../../../../app/plugin/params.ts";
import type { Context } from "../../../../app/plugin/plugin.ts";
import { mustBe } from "../../../../app/settings/check.ts";
import { forms } from "../../../../app/settings/messages.ts";
import { integer, mapOf, mapping, oneOf, text } from "../../../../app/settings/schemas.ts";
import { configSection } from "../../operator/config.ts";
import { modelNamed } from "../../options.ts";
import { PRESETS } from "../../settings.ts";
import { Repository } from "../../tools/repository.ts";
import type { TELEGRAM } from "../input.ts";
import { words } from "./messages.ts";

type Input = InputOf<typeof TELEGRAM>;

const CHAT = v.union([v.number(), v.string()]);
const SWITCH = v.nullish(v.boolean(mustBe(forms.like("true | false"))));
const KEYS = {
  token: v.nullish(text),
  allowed: v.nullish(v.union([CHAT, v.array(CHAT)], mustBe(forms.like("[123456789]")))),
  model: v.nullish(text),
  agent: v.nullish(oneOf(["coder", "analyst", "researcher", "solver"])),
  num_ctx: v.nullish(integer(1024)),
  workspace_mode: v.nullish(oneOf(["off", "run", "persistent"])),
  use_learned_skills: SWITCH,
  harvest_modules: SWITCH,
  force_skill_for_reusable: SWITCH,
  delegate_subagents: SWITCH,
  git_tools: SWITCH,
  serve_public: SWITCH,
  // Figures are always compared by value.
  grounding_normalize_notation: SWITCH,
};
const BOT = mapping(KEYS, { otherKeys: "ignore" });

export type BotConfig = Partial<v.InferOutput<typeof BOT>>;

export function botConfigIn(folders: readonly string[]): BotConfig {
  return configSection(folders, "telegram", BOT) ?? {};
}

/** The keys that ask for something, and that we do not read. */
export function unreadKeysIn(folders: readonly string[]): string[] {
  const members = configSection(folders, "telegram", mapOf(v.unknown())) ?? [];
  return [...members].filter(([key, value]) => value && !Object.hasOwn(KEYS, key)).map(([key]) => key);
}

/** A flag or a variable comes before the file. */
export function withConfig(input: Input, config: BotConfig): Input {
  return {
    ...input,
    model: modelNamed(input) ?? (config.model || undefined),
    preset: input.preset ?? config.agent ?? undefined,
    contextSize: input.contextSize ?? config.num_ctx ?? undefined,
    workspaceMode: input.workspaceMode ?? config.workspace_mode ?? undefined,
    learnSkills: input.learnSkills || config.use_learned_skills === true,
    forceSkill: input.forceSkill || config.force_skill_for_reusable === true,
    delegate: input.delegate || config.delegate_subagents === true,
    servePublic: input.servePublic || config.serve_public === true,
    noHarvest: input.noHarvest || config.harvest_modules === false,
  };
}

/** Unlike `--git`, `git_tools` stands for every start of the bot, so where it cannot hold it only warns. */
export async function withGit(input: Input, config: BotConfig, { root, progress }: Context): Promise<Input> {
  if (input.git || !config.git_tools) return input;
  const preset = input.preset ?? "coder";
  const isPossible = PRESETS[preset].git !== undefined &&
    await Repository.around(root, {}).then(() => true, () => false);
  if (!isPossible) progress.say({ tone: "warning", text: words.noGit });
  return { ...input, git: isPossible };
}
