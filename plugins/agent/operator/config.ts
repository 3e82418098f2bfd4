/** `config.json`, in Moyter's shape. Of it we read the command that must pass before git changes anything. */
import { readSource } from "../../../app/system/files.ts";
import { diagnosticsOf, Fault } from "../../../core/diagnostic.ts";
import { readJson } from "../../../core/json/read.ts";
import { inSource } from "../../../dsl/document.ts";
import { messages } from "../messages.ts";
import { configFiles } from "../store/places.ts";

export function verifyCommand(folders: readonly string[]): string | undefined {
  const [path] = configFiles(folders, ["config.json"]);
  if (!path) return undefined;
  const source = readSource(path);
  try {
    const config = readJson(source.text), git = config instanceof Map && (config.get("git") ?? new Map());
    const command = git instanceof Map && (git.get("verify_command") ?? "");
    if (typeof command !== "string" || command.includes("\0")) throw new Fault(messages.badConfig());
    return command.trim() || undefined;
  } catch (error) {
    throw new Fault(diagnosticsOf(error).map((fault) => inSource(source, fault)));
  }
}
