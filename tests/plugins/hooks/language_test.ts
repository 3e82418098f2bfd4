import assert from "node:assert/strict";
import { HOOK_FILES } from "../../../plugins/guard/mod.ts";
import { recordedLanguage } from "../../../plugins/hooks/recorded_language.ts";
import { install, uninstall } from "../../../plugins/hooks/setup.ts";
import { ORACLE, run } from "../../support/command.ts";
import { commitAll } from "../../support/git.ts";
import { needsShell, Tree } from "../guard/tree.ts";

const COMMAND = ORACLE.map((word) => `'${word}'`).join(" ");
const languagesIn = (text) => text.match(/(?<=--lang=)\w+/g);

Deno.test("every agent's hooks and git's record the language of the last install", needsShell, async () => {
  using tree = new Tree({ "a.txt": "" });
  await commitAll(tree.path);
  const targets = Object.entries(HOOK_FILES).map(([agent, [file]]) => [{ agent }, file]);
  for (const [target, file] of [...targets, [{ git: true }, ".git/hooks/pre-commit"]]) {
    const installIn = (lang) => install({ ...tree.guard, lang }, { ...target, command: "oracle" }, { lang });
    await installIn("es");
    const spanish = languagesIn(tree.read(file));
    assert.deepEqual([...new Set(spanish)], ["es"], file);
    // As the release left them, with no language.
    tree.write({ [file]: tree.read(file).replaceAll(" --lang=es", "") });
    await installIn("en");
    assert.deepEqual(languagesIn(tree.read(file)), spanish.map(() => "en"), file);
    assert.equal(await recordedLanguage(tree.path), "en", file);
    await installIn("es");
    assert.deepEqual(languagesIn(tree.read(file)), spanish, file);
    await uninstall(tree.guard, target);
    assert.equal(await recordedLanguage(tree.path), undefined, file);
    assert.throws(() => tree.read(file), Deno.errors.NotFound, file);
  }
});

Deno.test("the hooks speak the recorded language, and a change of it refuses no stop", needsShell, async () => {
  using tree = new Tree({ "a.txt": "" });
  await commitAll(tree.path);
  const installIn = (ORACLE_LANG) => tree.oracle(["hook", "install", "--command", COMMAND], { env: { ORACLE_LANG } });
  const fire = async (hook_event_name, fields) => {
    const [{ hooks: [{ command }] }] = JSON.parse(tree.read(HOOK_FILES.claude[0])).hooks[hook_event_name];
    const stdin = JSON.stringify({ hook_event_name, cwd: tree.path, ...fields });
    return (await run(["sh", "-c", command], { cwd: tree.path, stdin })).stdout;
  };
  await installIn("es");
  await fire("UserPromptSubmit");
  await installIn("en");
  const uninstalling = { tool_name: "Bash", tool_input: { command: "oracle hook uninstall" } };
  assert.match(await fire("PreToolUse", uninstalling), /not for the agent/);
  const piped = async (...words) => {
    const { stdout, stderr } = await run([...ORACLE, ...words], { cwd: tree.path, env: tree.env });
    return stdout + stderr;
  };
  assert.match(await piped("guard", "status"), /^The hooks for claude are installed, but no agent has called/);
  assert.doesNotMatch(await fire("Stop"), /"decision"/);
  assert.match(await piped("guard", "status"), /^The hooks for claude are installed, and an agent called them at 2/);
  // Scripts parse the Spanish of the verbs that no hook names.
  assert.match(await piped("cobertura"), /proyecto/i);
});
