import { join } from "node:path";
import type { Suite } from "../../../../app/test_runs/model.ts";
export type Launcher = (place: {scripts: string; files: readonly string[]}) => { words: string[]; args: string[]; env: Record<string,string> };
export function launcherFor(suite: Suite): Launcher | undefined {
  return ({scripts}) => ({ words: ["node", join(scripts, "vitest.mjs")], args: [], env: {} });
}
