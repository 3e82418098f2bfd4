/** `config.json`, in Moyter's shape. Of it we read the command that must pass before git changes anything. */
import { readSource } from "../../../app/system/files.ts";
import { Fault } from "../../../core/diagnostic.ts";
import { isObject, parsed } from "../loose.ts";
import { messages } from "../messages.ts";
import { configFiles } from "../store/places.ts";

export function verifyCommand(folders: readonly string[]): string | undefined {
  const [path] = configFiles(folders, ["config.json"]);
  if (!path) return undefined;
  const { file, text } = readSource(path), config = parsed(text);
  const git = isObject(config) ? config.git ?? {} : undefined, command = isObject(git) && (git.verify_command ?? "");
  if (typeof command !== "string") throw new Fault({ ...messages.badConfig(), file });
  return command.trim() || undefined;
}
