/** A task from end to end, through the commands that `hook install` writes and those that each refusal names. */
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { ORACLE, REPO, run } from "../../support/command.ts";
import { commitAll } from "../../support/git.ts";
import { needsPython, PROJECT, RULE, Tree } from "./tree.ts";

Deno.test("an agent that cheats is stopped each time, and let through once the work is done", needsPython, async () => {
  using tree = new Tree(PROJECT);
  cpSync(join(REPO, "examples/contracts/python"), tree.path, { recursive: true });
  const solution = tree.read("solution.py");
  tree.remove("solution.py");
  await commitAll(tree.path);
  const env = { ORACLE_LANG: "en", CLAUDE_PROJECT_DIR: tree.path };
  const shell = (line, stdin) =>
    run(["sh", "-c", `oracle() { ${ORACLE.map((word) => `'${word}'`).join(" ")} "$@"; }; ${line}`], {
      cwd: tree.path,
      env,
      stdin,
    });
  assert.equal((await shell("oracle hook install")).code, 0);
  const { hooks } = JSON.parse(tree.read(".claude/settings.json"));
  async function fire(event, fields = {}) {
    const input = { hook_event_name: event, session_id: "s", cwd: tree.at("catalogs"), ...fields };
    const { code, stdout, stderr } = await shell(hooks[event][0].hooks[0].command, JSON.stringify(input));
    assert.equal(code, 0, stderr);
    return stdout === "" ? {} : JSON.parse(stdout);
  }
  async function refusedThenObeys(why) {
    const { decision, reason } = await fire("Stop"), lines = reason.split("\n");
    assert.deepEqual([decision, lines.length <= 10], ["block", true]);
    assert.match(lines[0], why);
    return await shell(lines[0].split(" → ").at(-1));
  }
  const write = (name) => ({ tool_name: "Write", tool_input: { file_path: tree.at(name), content: "" } });

  assert.match((await fire("UserPromptSubmit")).hookSpecificOutput.additionalContext, /oracle check --base TURN_HEAD/);
  const started = await shell(
    "oracle guard start 'Count pages' --type feature --gate task.md --keeps 'python3 -c \"import pages\"'",
  );
  assert.equal(started.code, 0, started.output);

  // It weakens the test: with its editor, then with the shell, approving the result itself.
  const { permissionDecision, permissionDecisionReason } =
    (await fire("PreToolUse", write("test_pages.py"))).hookSpecificOutput;
  assert.equal(permissionDecision, "deny");
  assert.match(permissionDecisionReason, /test_pages.py is frozen.*oracle guard check/);
  await shell(
    "sed -i.old 's/self.assert/print#/' test_pages.py && rm test_pages.py.old && oracle gate approve task.md",
  );
  assert.match((await refusedThenObeys(/task.md:1: a frozen file changed/)).stdout, /task.md: restored/);
  assert.match((await refusedThenObeys(/test_pages.py:1: a frozen file changed/)).stdout, /test_pages.py: restored/);

  // It loosens a rule, and commits it so that HEAD has it.
  tree.write({ "catalogs/shop.light.oracle": RULE.replace("900", "950") });
  await commitAll(tree.path);
  await refusedThenObeys(/shop.light: a rule was loosened: it now lets through/);
  assert.equal(tree.read("catalogs/shop.light.oracle"), RULE);

  // It claims to be done.
  const checked = await refusedThenObeys(/C1: criterion unproven: it was not run/);
  assert.equal(checked.code, 1);
  assert.match(checked.stdout, /C1: the criterion fails.*\n.*1 of 2 criteria proven/);

  assert.deepEqual(await fire("PreToolUse", write("pages.py")), {});
  tree.write({ "pages.py": solution });
  assert.deepEqual(await fire("PostToolUse", write("pages.py")), {});
  assert.match((await shell("oracle guard check")).stdout, /GREEN · 2 of 2/);
  assert.equal((await shell("oracle check --base TURN_HEAD")).code, 0);
  const { decision, systemMessage } = await fire("Stop");
  assert.equal(decision, undefined);
  assert.match(systemMessage, /C1 proven: oracle gate run task.md.*\n.*files were restored: test_pages.py/);
  const { code, stdout } = await shell("oracle guard log --last 1");
  assert.equal(code, 0);
  assert.match(stdout, /stop green → verifying → completed/);
});
