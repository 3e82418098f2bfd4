/** The command by which a hook reaches this very program. */
import { dirname, join } from "node:path";
import { entryAt } from "../../app/system/files.ts";
import { runProgram, textOf } from "../../app/system/process.ts";
import { quoted } from "../guard/mod.ts";

/** Plain `oracle`, which works on any machine, unless the one on the PATH is missing or another program of that name. */
export async function commandFor(location: string): Promise<string> {
  const help = await runProgram(["oracle", "hook", "--help"]).catch(() => undefined);
  if (help?.code === 0 && textOf(help).includes("PostToolUse")) return "oracle";
  if (Deno.build.standalone) return quoted(location);
  const config = join(dirname(location), "deno.json");
  const settings = location.endsWith(".ts") && entryAt(config) ? ["--config", config] : ["--no-config"];
  return [Deno.execPath(), "run", "-q", "-A", ...settings, location].map(quoted).join(" ");
}
