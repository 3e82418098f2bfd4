/** Every plugin that has a folder, so that a new one is swept without being listed. */
import { join } from "node:path";
import { mcp } from "../../plugins/mcp/plugin.ts";
import { REPO } from "../support/command.ts";

const folders = [...Deno.readDirSync(join(REPO, "plugins"))].filter(({ isDirectory }) => isDirectory);
const served = await Promise.all(
  folders.map(({ name }) => name).filter((name) => name !== "mcp").sort()
    .map(async (name) => (await import(`../../plugins/${name}/plugin.ts`))[name]),
);

export const PLUGINS = [...served, mcp(served)];
export const COMMANDS = PLUGINS.flatMap(({ commands }) => commands);
