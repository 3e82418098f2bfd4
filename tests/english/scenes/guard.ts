/** The task guard, and what the hooks tell an agent and its user. */
import { TANGLED } from "../../release/inputs.ts";
import { commitAll, shell } from "../../support/git.ts";
import { jsonText } from "../readable.ts";

const TOLD = jsonText("reason", "additionalContext", "permissionDecisionReason", "systemMessage", "stopReason");

function hook(stage, name, event = {}) {
  const stdin = JSON.stringify({ hook_event_name: name, session_id: "s", cwd: stage.tree, ...event });
  return stage.ask(0, "hook", { stdin, readable: TOLD });
}

function writing(stage, name) {
  return { tool_name: "Write", tool_input: { file_path: stage.at(`tree/${name}`) } };
}

export async function task(stage) {
  stage.put({ "add.sh": "echo $(($1 - $2))\n", "check.sh": "test $(sh add.sh 2 1) = 3\n", "frozen.txt": "a\n" });
  await stage.ask(0, "gate keygen --key ../key --name owner");
  stage.put({ ".oracle/trusted_keys": stage.read("key.pub") });
  await shell(stage, "cd tree; git init; git add .; git commit -m all");
  await stage.ask(undefined, "guard status");
  await stage.ask(0, "hook install --command oracle");
  await hook(stage, "UserPromptSubmit", { prompt: "Fix the sum" });
  await stage.ask(0, "guard start 'Fix the sum' --type bugfix --test 'sh check.sh' --freeze frozen.txt --scope '*.sh'");
  await hook(stage, "SessionStart");
  await hook(stage, "PreToolUse", writing(stage, "frozen.txt"));
  stage.put({ "old.js": TANGLED, "frozen.txt": "b\n" });
  await hook(stage, "PostToolUse", writing(stage, "old.js"));
  await stage.ask(1, "guard check");
  await stage.ask(1, "guard status");
  await stage.ask(1, "guard close");
  await stage.ask(1, "guard check --verbose");
  await hook(stage, "Stop");
  await stage.ask(undefined, "guard except nothing --reason why --expires 2027-03-31");
  await stage.ask(0, "guard restore frozen.txt");
  stage.remove("tree/old.js");
  stage.put({ "add.sh": "echo $(($1 + $2))\n" });
  await stage.ask(0, "guard close");
  await hook(stage, "Stop");
  await stage.ask(0, "guard start 'Tidy up' --type refactor --test 'sh check.sh'");
  await stage.ask(0, "guard reset --reason 'not today' --key ../key");
  await stage.ask(0, "guard log");
  await stage.ask(1, "guard signals");
  await stage.ask(0, "hook uninstall");
}

export async function loosenedRules(stage) {
  stage.example("shipping");
  stage.put({ "a.test.js": 'Deno.test("a", () => assertEquals(a(), 1));\n' });
  await commitAll(stage.tree);
  await stage.ask(0, "hook install --command oracle");
  await hook(stage, "UserPromptSubmit");
  stage.edit("catalogs/shipping.lift_load.oracle", "kg > 900", "kg > 950");
  stage.edit("oracle.json", "{", '{"shadows": {"diff.no_secrets": {"since": "2026-12-01", "because": "old"}},');
  stage.edit("a.test.js", "Deno.test", "Deno.test.ignore");
  await hook(stage, "PostToolUse", writing(stage, "a.test.js"));
  await hook(stage, "PreToolUse", { tool_name: "Bash", tool_input: { command: "git commit --no-verify" } });
  await hook(stage, "Stop");
  await stage.ask(1, "guard status");
  await shell(stage, "git -C tree add .");
  await stage.ask(1, "hook pre-commit");
  await stage.ask(0, "hook install --git --command oracle");
}
