/** `hook install` and `hook uninstall`. */
import { dirname, join } from "node:path";
import type { Context } from "../../app/plugin/plugin.ts";
import { LANG } from "../../app/plugin/shared_params.ts";
import { entryAt } from "../../app/system/files.ts";
import { runProgram, textOf } from "../../app/system/process.ts";
import { quoted } from "../../app/system/quote.ts";
import type { Notice } from "../../report/model.ts";
import type { Guard } from "../guard/mod.ts";
import * as gitHook from "./git_hook.ts";
import * as settings from "./settings.ts";

export async function install(
  guard: Guard,
  { git, local, trust, command }: { git: boolean; local: boolean; trust: boolean; command?: string },
  context: Context,
): Promise<Notice> {
  const oracle = command ?? await commandFor(context.toolchain.location);
  const { lang } = context.given({ lang: LANG });
  const line = [oracle, "hook", git && "pre-commit", lang && `--lang=${lang}`, trust && "--trust-scalars"]
    .filter(Boolean).join(" ");
  return git ? gitHook.install(guard, line) : settings.install(guard, line, local);
}

export function uninstall(guard: Guard, { git }: { git: boolean }): Promise<Notice> {
  return git ? gitHook.uninstall(guard) : settings.uninstall(guard);
}

/** Plain `oracle`, which works on any machine, unless the one on the PATH is missing or another program of that name. */
async function commandFor(location: string): Promise<string> {
  const help = await runProgram(["oracle", "hook", "--help"]).catch(() => undefined);
  if (help?.code === 0 && textOf(help).includes("PostToolUse")) return "oracle";
  if (Deno.build.standalone) return quoted(location);
  const config = join(dirname(location), "deno.json");
  const flags = location.endsWith(".ts") && entryAt(config) ? ["--config", config] : ["--no-config"];
  return [Deno.execPath(), "run", "-q", "-A", ...flags, location].map(quoted).join(" ");
}
