/** The adapters, on events shaped as each agent sends them. `deno task agents` runs the real clients. */
import assert from "node:assert/strict";
import { stateFolder } from "../../../plugins/guard/store/places.ts";
import { HOOK_FILES } from "../../../plugins/guard/mod.ts";
import { ADAPTERS } from "../../../plugins/hooks/agents/mod.ts";
import { answerHook } from "../../../plugins/hooks/answer.ts";
import { install, uninstall } from "../../../plugins/hooks/settings.ts";
import { isInstalled, ORACLE, run } from "../../support/command.ts";
import { commitAll } from "../../support/git.ts";
import { needsShell, saying, textOf, Tree } from "../guard/tree.ts";

const BOX = "bwrap --dev-bind / /".split(" ");
const needsBox = { ignore: needsShell.ignore || !await isInstalled(...BOX, "true") };
const FROZEN = { frozen: [{ path: "t/a.txt", source: "user" }] };

const installFor = (tree, agent) => install(tree.guard, `oracle hook --agent=${agent}`, false, agent);
const send = async (tree, agent, fields) =>
  (await answerHook(JSON.stringify({ cwd: tree.path, ...fields }), "en", {}, agent)).replies;
const tool = (tool_name, tool_input, hook_event_name = "PreToolUse") => ({ hook_event_name, tool_name, tool_input });
const patch = (...lines) => ["*** Begin Patch", ...lines, "*** End Patch"].join("\n");
const isDenied = async (tree, call) => (await send(tree, "claude", call)).length > 0;

Deno.test("each agent's hooks go in once, are protected, and come out again", async () => {
  const theirs = {
    ".cursor/hooks.json": '{"version": 1, "hooks": {"stop": [{"command": "./audit.sh"}]}}',
    ".gemini/settings.json": '{ "ui": {} }',
    ".github/workflows/ci.yml": "",
  };
  using tree = new Tree(theirs);
  for (const [agent, [file]] of Object.entries(HOOK_FILES)) {
    await installFor(tree, agent);
    const once = tree.read(file);
    await installFor(tree, agent);
    assert.equal(tree.read(file), once);
    assert.ok(await isDenied(tree, tool("Bash", { command: `rm ${file}` })), agent);
  }
  assert.match(textOf((await installFor(tree, "codex")).lines), /trust[^]*\/hooks[^]*uninstall --agent codex/);
  const switches = {
    ".codex/config.toml": "[features]\nhooks = false\n",
    ".github/copilot/settings.local.json": '{"disableAllHooks": true}',
    ".gemini/settings.json": tree.read(".gemini/settings.json").replace("{", '{"hooksConfig": {"enabled": false},'),
  };
  for (const [file_path, content] of Object.entries(switches)) {
    assert.ok(await isDenied(tree, tool("Write", { file_path, content })), file_path);
  }
  const other = patch("*** Update File: .gemini/settings.json", "@@", '-"ui"', '+"general"');
  assert.ok(!await isDenied(tree, tool("apply_patch", { command: other })));

  // As on a teammate's machine, which has no record of the install.
  const undoFiles = [...Deno.readDirSync(tree.state)].filter(({ name }) => /^undo-.*(cursor|github)/.test(name));
  for (const { name } of undoFiles) Deno.removeSync(`${tree.state}/${name}`);
  await uninstall(tree.guard, "cursor");
  assert.deepEqual(JSON.parse(tree.read(".cursor/hooks.json")), JSON.parse(theirs[".cursor/hooks.json"]));
  assert.equal((await uninstall(tree.guard)).lines.length, 5);
  const names = (folder) => [...Deno.readDirSync(tree.at(folder))].map(({ name }) => name).sort();
  assert.deepEqual([names("."), names(".github")], [[".cursor", ".gemini", ".github", ".oracle"], ["workflows"]]);
  assert.equal(tree.read(".gemini/settings.json"), theirs[".gemini/settings.json"]);

  tree.write({ ".opencode/plugins/oracle.js": "export const Database = 1;" });
  await assert.rejects(installFor(tree, "opencode"), saying(/did not write this file/));
});

Deno.test("each agent is denied a frozen file, and sent back, in its own words", needsShell, async () => {
  using tree = new Tree({ "t/a.txt": "x" });
  await tree.start("bugfix", "false", FROZEN);
  const moved = patch("*** Add File: b.txt", "+b", "*** Update File: t/a.txt", "*** Move to: c.txt");
  const cursor = { conversation_id: "c", workspace_roots: [tree.path] };
  const cases = [
    ["codex", tool("apply_patch", { command: moved }), (reply) => reply.hookSpecificOutput.permissionDecisionReason],
    ["gemini", tool("run_shell_command", { command: "rm a.txt", dir_path: "t" }, "BeforeTool"), ({ reason }) => reason],
    ["copilot", tool("Edit", { path: "t/a.txt", old_str: "x" }), (reply) => reply.permissionDecisionReason],
    ["opencode", tool("apply_patch", { patchText: moved }), ({ deny }) => deny],
    ["cursor", tool("Delete", { file_path: "t" }, "preToolUse"), ({ agent_message }) => agent_message],
    ["claude", { ...tool("Write", { file_path: "t/a.txt" }, "preToolUse"), ...cursor }, (each) => each.agent_message],
  ];
  for (const [agent, call, reasonIn] of cases) assert.match(reasonIn((await send(tree, agent, call))[0]), /frozen/);

  const stop = { hook_event_name: "stop", status: "completed", ...cursor };
  const [{ followup_message: prompt }] = await send(tree, "claude", stop);
  assert.match(prompt, /criterion unproven/);
  assert.equal((await ADAPTERS.cursor()).read({ prompt }).source, "system");
  assert.deepEqual(await send(tree, "cursor", { ...stop, status: "aborted" }), [{}]);
  await installFor(tree, "cursor");
  assert.deepEqual(await send(tree, "claude", stop), [{}], "Cursor's own hook answers it");
});

Deno.test("the last message is the last one, where it is only in the transcript", async () => {
  const records = {
    gemini: (content) => ({ type: "gemini", content }),
    copilot: (content) => ({ type: "assistant.message", data: { content } }),
    cursor: (text) => ({ role: "assistant", message: { content: [{ type: "text", text }] } }),
  };
  using tree = new Tree();
  for (const [agent, record] of Object.entries(records)) {
    const lines = [record("All pass."), record("One fails."), { $set: {} }].map((each) => JSON.stringify(each));
    tree.write({ log: `${lines.join("\n")}\n{"cut sho` });
    const given = {
      hook_event_name: "Stop",
      transcript_path: tree.at("log"),
      prompt_response: "All pass.\nOne fails.",
    };
    assert.equal((await ADAPTERS[agent]()).read(given).lastMessage, "One fails.", agent);
  }
});

Deno.test("PowerShell and Monitor are read as shells", needsShell, async () => {
  using tree = new Tree({ "t/a.txt": "x" });
  await tree.start("bugfix", "false", FROZEN);
  const denied = [
    String.raw`Remove-Item -Recurse -Force .\t`,
    "Set-Content -Value y -Path t/a.txt",
    String.raw`cd t; "y" | out-file -Encoding utf8 'a.txt'`,
    "Copy-Item -Destination t/a.txt -Path b.txt",
    "del b.txt,t/a.txt",
    "& oracle.exe guard reset --reason x",
  ];
  const allowed = [
    String.raw`Get-Content t\a.txt > b.txt`,
    "Copy-Item -Destination b.txt -Path t/a.txt",
    "Set-Content b.txt t/a.txt",
    "@'\nRemove-Item t\n'@ | Set-Content b.ps1",
  ];
  for (const command of [...denied, ...allowed]) {
    assert.equal(await isDenied(tree, tool("PowerShell", { command })), denied.includes(command), command);
  }
  assert.ok(await isDenied(tree, tool("Monitor", { command: "echo '{}' | oracle hook --agent codex" })));
});

Deno.test("without oracle, the installed hooks exit 0 and give a notice", needsShell, async () => {
  using tree = new Tree();
  await install(tree.guard, "./no-such-program hook", false);
  const { hooks } = JSON.parse(tree.read(".claude/settings.json"));
  const answer = (event) => run(["sh", "-c", hooks[event][0].hooks[0].command], { cwd: tree.path });
  const [before, stop] = [await answer("PreToolUse"), await answer("Stop")];
  assert.deepEqual([before.code, JSON.parse(before.stdout), stop.code], [0, {}, 0]);
  assert.match(JSON.parse(stop.stdout).systemMessage, /not checked/);
});

Deno.test("the hooks follow the session into a worktree, and still hold the first checkout", needsShell, async () => {
  using tree = new Tree({ "t/a.txt": "x", ".gitignore": "fix/\n" });
  await commitAll(tree.path);
  await run(["git", "worktree", "add", "fix"], { cwd: tree.path });
  await tree.start("bugfix", "false", FROZEN);
  const cwd = tree.at("fix");
  const hook = async (fields) =>
    (await tree.oracle("hook --lang en", {
      stdin: JSON.stringify({ cwd, ...fields }),
      env: { CLAUDE_PROJECT_DIR: tree.path },
    })).stdout;
  const [stop, edit] = await Promise.all([
    hook({ hook_event_name: "Stop" }),
    hook(tool("Write", { file_path: "../t/a.txt" })),
  ]);
  Deno.removeSync(stateFolder(cwd), { recursive: true });
  assert.doesNotMatch(stop, /"block"/);
  assert.match(edit, /is frozen/);
});

Deno.test("what the guard records from a sandbox is taken in by the next hook", needsBox, async () => {
  using tree = new Tree({ "t/a.txt": "x" });
  await tree.hook("UserPromptSubmit");
  tree.write({ "new.txt": "frozen from inside" });
  const boxed = (line) =>
    run([...BOX, "--ro-bind", tree.state, tree.state, ...ORACLE, ...line.split(" ")], { cwd: tree.path });
  const started = await boxed("guard start it --type refactor --test false --freeze new.txt");
  assert.equal(started.code, 0, started.output);
  tree.write({ "new.txt": "" });
  assert.equal((await boxed("guard restore")).code, 0);
  assert.equal(tree.read("new.txt"), "frozen from inside");

  await tree.hook("PreToolUse", tool("Bash", { command: "git clean -fdx" }));
  tree.remove(".oracle/guard/inbox");
  tree.write({ "new.txt": "" });
  assert.deepEqual(await tree.rules(), ["congelados_intactos", "criterios_corridos"]);
});
