/** Every plugin, for tests that call the command line's modules in this process. */
import { join } from "node:path";
import { commandsOf } from "../../app/plugin/help.ts";
import { REPO } from "../support/command.ts";

const names = [...Deno.readTextFileSync(join(REPO, "main.ts")).matchAll(/^ {2}(\w+),$/gm)].map(([, name]) => name);
const load = async (name) => (await import(`../../plugins/${name}/plugin.ts`))[name];
const served = await Promise.all(names.map(load));

export const TOOLCHAIN = { plugins: [...served, (await load("mcp"))(served)] };
export const COMMANDS = commandsOf(TOOLCHAIN);
