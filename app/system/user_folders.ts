/** The user's own folders, outside any project. Each is missing where the environment names none. */
import { join } from "node:path";
import { environmentVariable } from "./environment.ts";
import { absolute } from "./files.ts";

function userFolder(variables: readonly string[], underHome: string): string | undefined {
  const home = environmentVariable("HOME");
  return variables.map(environmentVariable).find(Boolean) ?? (home && join(home, underHome));
}

/** Where every program keeps its settings. */
export function userConfigFolder(): string | undefined {
  return userFolder(["XDG_CONFIG_HOME", "APPDATA"], ".config");
}

export function oracleStateFolder(): string | undefined {
  const named = environmentVariable("ORACLE_STATE_DIR");
  if (named) return absolute(named);
  const folder = userFolder(["XDG_STATE_HOME", "LOCALAPPDATA"], ".local/state");
  return folder && join(folder, "oracle");
}
