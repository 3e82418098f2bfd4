/**
 * Plays the scenes that are named, or all of them, and writes what was said to FILE as JSON.
 *
 *     deno run -A tests/english/run_scenes.ts FILE [SCENE...]
 */
import { resolve } from "node:path";
import * as agent from "./scenes/agent.ts";
import * as answers from "./scenes/answers.ts";
import * as code from "./scenes/code.ts";
import * as guard from "./scenes/guard.ts";
import * as rules from "./scenes/rules.ts";
import * as usage from "./scenes/usage.ts";
import { Stage } from "./stage.ts";

const SCENES = { ...usage, ...rules, ...code, ...guard, ...answers, ...agent };

const file = resolve(Deno.args[0]);
const asked = Deno.args.slice(1);
const environment = Deno.env.toObject();
const said = [];
for (const name of asked.length > 0 ? asked : Object.keys(SCENES)) {
  using stage = new Stage();
  await SCENES[name](stage).catch((error) => stage.hear(name, "", { problem: error.stack }));
  said.push(...stage.said.map((each) => ({ scene: name, ...each })));
  for (const variable of Object.keys(stage.env)) {
    if (variable in environment) Deno.env.set(variable, environment[variable]);
    else Deno.env.delete(variable);
  }
}
Deno.writeTextFileSync(file, JSON.stringify(said));
Deno.exit();
