import { split } from "shlex";

/** A contract's command, which runs with no shell. With an open quote it has no words. */
export function commandWords(command: string): string[] {
  try {
    return split(Deno.build.os === "windows" ? command.replaceAll("\\", "\\\\") : command);
  } catch {
    return [];
  }
}
