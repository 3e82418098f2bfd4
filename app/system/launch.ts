import { dirname, join } from "node:path";
import { entryAt } from "./files.ts";

/** The words that start this very Oracle from any folder. `location` is the file or binary that is running. */
export function launchWords(location: string): string[] {
  if (Deno.build.standalone) return [location];
  const config = join(dirname(location), "deno.json");
  const flags = location.endsWith(".ts") && entryAt(config) ? ["--config", config] : ["--no-config"];
  return [Deno.execPath(), "run", "-q", "-A", ...flags, location];
}
