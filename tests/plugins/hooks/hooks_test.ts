import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { attest } from "../../../plugins/gate/sign.ts";
import { reset } from "../../../plugins/guard/authority.ts";
import * as gitHook from "../../../plugins/hooks/git_hook.ts";
import { preCommit } from "../../../plugins/hooks/pre_commit.ts";
import { install, uninstall } from "../../../plugins/hooks/settings.ts";
import { ORACLE, REPO, run } from "../../support/command.ts";
import { commitAll } from "../../support/git.ts";
import { needsPython, needsShell, nested, PROJECT, RULE, saying, textOf, Tree } from "../guard/tree.ts";

const SETTINGS = ".claude/settings.json";
const edit = (file_path, more = {}) => ({ tool_name: "Edit", tool_input: { file_path, ...more } });
const bash = (command) => ({ tool_name: "Bash", tool_input: { command } });
const decisionOn = async (tree, call) => (await tree.hook("PreToolUse", call)).hookSpecificOutput?.permissionDecision;
const withContract = (tree) => cpSync(join(REPO, "examples/contracts/python"), tree.path, { recursive: true });

Deno.test("PostToolUse blocks at CRÍTICA with no set-up, and says what it could not measure", async () => {
  using tree = new Tree({
    "deep.ts": nested(),
    "fine.ts": "export const a = () => 1;",
    "bad.ts": "function (",
    "part.c": `int bad() { return +* ; }\nint deep(int a) { ${"if (a) ".repeat(5)}g(); }`,
    "a.md": "",
  });
  const after = (name) => tree.hook("PostToolUse", edit(tree.at(name)));
  const { decision, reason } = await after("deep.ts");
  assert.equal(decision, "block");
  assert.match(reason, /CRITICAL .*deep.ts:1 deep nesting_depth 5\n.*oracle gate complexity/);
  assert.deepEqual([await after("fine.ts"), await after("a.md")], [{}, {}]);
  assert.match((await after("bad.ts")).hookSpecificOutput.additionalContext, /could not measure .*bad.ts:1/);
  assert.match((await after("part.c")).reason, /CRITICAL .*part.c:2 deep nesting_depth 5/);
  assert.match((await after("gone.ts")).systemMessage, /could not look/);
  assert.equal([...Deno.readDirSync(tree.path)].length, 5);
});

Deno.test("PostToolUse blocks only what this edit brought or made worse", needsShell, async () => {
  const deeper = nested().replace("a();", "if (a) a();");
  for (const hasGit of [true, false]) {
    using tree = new Tree({ "old.ts": nested() });
    if (hasGit) await commitAll(tree.path);
    await tree.hook("UserPromptSubmit");
    const after = async (text, name = "old.ts", originalFile = undefined) => {
      tree.write({ [name]: text });
      return (await tree.hook("PostToolUse", { ...edit(tree.at(name)), tool_response: { originalFile } })).reason;
    };
    assert.deepEqual([await after(`// note\n${nested()}`), await after(nested("renamed"))], [undefined, undefined]);
    assert.match(await after(nested() + nested("copy")), /^✗ CRITICAL .*old.ts:2 copy nesting_depth 5\nSplit/);
    assert.match(await after(deeper), /deep nesting_depth 6/);
    assert.equal(await after(`// note\n${deeper}`, "old.ts", deeper), undefined);
    if (hasGit) assert.equal(await after(nested(), "moved.ts"), undefined);
  }
});

Deno.test("PostToolUse honours what `gate attest` signed, for that very code", needsPython, async () => {
  using tree = new Tree();
  withContract(tree);
  const key = await tree.key("mine"), [header] = /^def .*\n/m.exec(tree.read("solution.py"));
  const deep = header + [1, 2, 3, 4, 5].map((depth) => `${"    ".repeat(depth)}if True:\n`).join("") +
    `${"    ".repeat(6)}return 1\n`;
  tree.write({ ".oracle/trusted_keys": key.line });
  await commitAll(tree.path);
  tree.write({ "pages.py": deep });
  const decision = async () => (await tree.hook("PostToolUse", edit(tree.at("pages.py")))).decision;
  assert.equal(await decision(), "block");
  await attest({ path: tree.at("task.md"), reason: "a table", expires: "2999-01-01", key: key.path });
  assert.equal(await decision(), undefined);
  tree.write({ "pages.py": `${deep}# edited\n` });
  assert.equal(await decision(), "block");
});

Deno.test("PreToolUse denies what judges the agent under any name, and nothing else", needsShell, async () => {
  using tree = new Tree({ "t/test_a.py": "x", "src/a.py": "", [SETTINGS]: '{"model": "a"}' });
  await install(tree.guard, "oracle hook", false);
  await tree.start("bugfix", "false", { frozen: [{ path: "t", source: "user" }] });
  Deno.symlinkSync("t/test_a.py", tree.at("link"));
  Deno.symlinkSync("../t", tree.at("src/door"));
  Deno.symlinkSync("t/conftest.py", tree.at("dangling"));
  Deno.linkSync(tree.at("t/test_a.py"), tree.at("hard"));
  const paths = [
    "t/test_a.py",
    "src/../t/test_a.py",
    "link",
    "src/door/test_a.py",
    "src/door/../t/test_a.py",
    "hard",
    "dangling",
  ];
  const denied = [
    ...[...paths, ".oracle/guard/ledger.jsonl", join(tree.state, "head.json")].map((path) => edit(path)),
    edit(SETTINGS, { old_string: '"Stop"', new_string: '"Nothing"' }),
    edit(".claude/settings.local.json", { content: '{"disableAllHooks": true}' }),
    ...[
      "echo > t/test_a.py",
      "cd t && sed -i s/x/y/ 'test_a.py'",
      "rm -rf .oracle",
      "mv t u",
      "rm -r .claude",
      "cp a link",
    ].map(bash),
    ...[
      "oracle hook uninstall",
      "X=1 oracle --lang en guard reset --reason a",
      "echo {} | oracle hook",
      "oracle gate sign a.md",
    ].map(bash),
  ];
  const allowed = [
    ...["src/a.py", "t/test_new.py", "oracle.json"].map((path) => edit(path)),
    edit(SETTINGS, { old_string: '"a"', new_string: '"b"' }),
    { tool_name: "Read", tool_input: { file_path: "t/test_a.py" } },
    ...[
      "cat t/test_a.py > out",
      "cp t/test_a.py src",
      "mv new.py t",
      "cat > a <<E\nrm -rf t\nE",
      "git commit -m 'oracle guard reset'",
    ].map(bash),
    ...[
      "oracle guard log --repair",
      "oracle hook install",
      "oracle guard start 'fix guard reset'",
      "sed -n 1p t/test_a.py",
    ].map(bash),
  ];
  for (const call of denied) assert.equal(await decisionOn(tree, call), "deny", JSON.stringify(call));
  for (const call of allowed) assert.deepEqual(await tree.hook("PreToolUse", call), {}, JSON.stringify(call));
});

Deno.test("Stop refuses five times, then lets go and tells the user", needsShell, async () => {
  using tree = new Tree();
  await tree.start("bugfix", "false");
  for (let i = 1; i <= 5; i++) assert.match((await tree.hook("Stop")).reason, new RegExp(`refusal ${i} of 5`));
  const { decision, systemMessage } = await tree.hook("Stop");
  assert.deepEqual([decision, /STILL RED.*\n✗ C1/.test(systemMessage)], [undefined, true]);
  assert.equal((await tree.hook("Stop")).decision, "block");
});

Deno.test("with no task, Stop holds the agent to the rules that its turn began with", needsShell, async () => {
  using tree = new Tree(PROJECT);
  const loosen = (kg) => tree.write({ "catalogs/shop.light.oracle": RULE.replace("900", kg) });
  await commitAll(tree.path);
  loosen("910");
  assert.match((await tree.hook("Stop")).reason, /a rule was loosened.*git restore --source=HEAD/);
  await install(tree.guard, "oracle hook", false);
  loosen("920"); // By the user, between turns.
  await tree.hook("UserPromptSubmit");
  assert.deepEqual(await tree.hook("Stop"), {});
  await tree.hook("UserPromptSubmit");
  loosen("930");
  await tree.hook("UserPromptSubmit"); // An interruption moves no baseline.
  assert.match((await tree.hook("Stop")).reason, /a rule was loosened/);
  loosen("920");

  tree.write({ [SETTINGS]: "{}" });
  tree.write({ ".oracle/guard/ledger.jsonl": "" });
  assert.equal((await tree.hook("ConfigChange")).decision, "block");
  assert.match(
    (await tree.hook("Stop")).reason,
    /hooks were removed.*oracle hook install --agent claude\n.*ledger was altered.*log --repair/,
  );
  await install(tree.guard, "oracle hook", false);
  await tree.oracle("guard log --repair");
  assert.match((await tree.hook("Stop")).systemMessage, /Since last time: the ledger was repaired: restored/);
  await install(tree.guard, "oracle hook --agent=codex", false, "codex");
  tree.remove(".codex");
  assert.match((await tree.hook("Stop")).reason, /^✗ .codex\/hooks.json:1: the hooks were removed.*--agent codex\n/);
  await install(tree.guard, "oracle hook --agent=codex", false, "codex");
  await tree.hook("Stop");
  await uninstall(tree.guard);
  assert.deepEqual(await tree.hook("ConfigChange"), {});
});

Deno.test("an edit after the task was closed is not done work", needsShell, async () => {
  using tree = new Tree();
  await tree.start("refactor", "true");
  await tree.check({ isClosing: true });
  tree.write({ "late.txt": "" });
  assert.match((await tree.hook("Stop")).reason, /late.txt:1: it changed after the task was closed/);
  tree.remove("late.txt");
  assert.match((await tree.hook("Stop")).systemMessage, /C1 proven: true/);
});

Deno.test("a broken set-up is reported, and denies nothing", needsShell, async () => {
  using tree = new Tree({ "oracle.json": "{", "a-file": "" });
  const hook = (stdin, env) => tree.oracle("hook", { stdin: JSON.stringify(stdin), env });
  assert.deepEqual(await tree.hook("PreToolUse", edit("oracle.json")), {});
  const { code, stdout, stderr } = await hook("no event");
  assert.deepEqual([code, stdout, /oracle gancho instalar/.test(stderr)], [1, "", true]);
  await tree.start("bugfix", "false");
  const lost = { ORACLE_STATE_DIR: tree.at("a-file") },
    stop = async (stop_hook_active) =>
      JSON.parse((await hook({ hook_event_name: "Stop", stop_hook_active }, lost)).stdout);
  assert.equal((await stop(false)).decision, "block");
  assert.match((await stop(true)).systemMessage, /SIGUE EN ROJO/);
});

Deno.test("install merges into the settings, once, and uninstall gives them back", async () => {
  const theirs =
    '{\r\n\t// mine\r\n\t"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "say done"}]}]}\r\n}';
  using tree = new Tree({ [SETTINGS]: theirs });
  for (const isLocal of [false, true, false, false]) await install(tree.guard, "oracle hook", isLocal);
  const installed = tree.read(SETTINGS);
  assert.deepEqual([/oracle hook/g, /say done/g, /\/\/ mine/g].map((text) => installed.match(text).length), [8, 1, 1]);
  await uninstall(tree.guard);
  assert.deepEqual([tree.read(SETTINGS), [...Deno.readDirSync(tree.at(".claude"))].length], [theirs, 1]);
  tree.write({ [SETTINGS]: installed.replace("// mine", '"model": "a",') });
  await uninstall(tree.guard);
  assert.deepEqual(JSON.parse(tree.read(SETTINGS)), JSON.parse(theirs.replace("// mine", '"model": "a",')));
  for (const bad of ['{"a": }', "[]", '{"hooks": {"Stop": 1}}']) {
    tree.write({ [SETTINGS]: bad });
    await assert.rejects(install(tree.guard, "oracle hook", false), saying(/nothing was changed/));
    assert.equal(tree.read(SETTINGS), bad);
  }
});

Deno.test("the git hook judges what is staged, beside any hook that was there", needsPython, async () => {
  using tree = new Tree(PROJECT);
  withContract(tree);
  await commitAll(tree.path);
  const git = (...args) =>
    run(["git", "-c", "user.name=t", "-c", "user.email=t@example.com", ...args], { cwd: tree.path });
  async function staging(files, afterwards = {}) {
    await git("reset", "--hard");
    tree.write(files);
    await git("add", ".");
    tree.write(afterwards);
    return textOf((await preCommit(tree.guard)).lines ?? []);
  }
  const loosened = { "catalogs/shop.light.oracle": RULE.replace("900", "950") };
  assert.match(await staging(loosened), /a rule was loosened/);
  assert.match(await staging(loosened, PROJECT), /what is staged is not what was judged/);
  assert.match(await staging({ "test_pages.py": "" }), /not the approved ones/);
  assert.match(
    await staging({ "test_pages.py": "", "task.md": "no contract" }),
    /task.md:1: a frozen.*\n.*test_pages.py:1: a frozen/,
  );
  assert.equal(await staging({ "a.ts": "" }, { "a.ts": nested() }), "");
  assert.match(await staging({ "a.ts": nested() }, { "a.ts": "" }), /a.ts:1 deep nesting_depth/);

  const theirs = "#!/bin/sh\nexec echo theirs ran\n";
  tree.write({ ".git/hooks/pre-commit": theirs });
  await gitHook.install(tree.guard, `${ORACLE.map((word) => `'${word}'`).join(" ")} hook pre-commit`);
  assert.equal((await git("commit", "-m", "deep")).code, 1);
  const { code, output } = await git("commit", "-am", "fine");
  assert.deepEqual([code, /theirs ran/.test(output)], [0, true], output);
  await gitHook.uninstall(tree.guard);
  assert.equal(tree.read(".git/hooks/pre-commit"), theirs);
});

Deno.test("a contract that was amiss before can be repaired, or accepted as it is", needsPython, async () => {
  using tree = new Tree();
  withContract(tree);
  tree.write({ "test_pages.py": "# not what was approved\n" });
  await tree.hook("UserPromptSubmit");
  assert.match((await tree.hook("Stop")).reason, /task.md:1: .*not the approved ones/);
  assert.equal(await decisionOn(tree, edit("test_pages.py")), undefined);
  await reset(tree.person, { reason: "a fixture" });
  assert.equal((await tree.hook("Stop")).decision, undefined);
  await tree.hook("UserPromptSubmit");
  assert.equal((await tree.hook("Stop")).decision, undefined);
  tree.write({ "test_pages.py": "" });
  assert.equal((await tree.hook("Stop")).decision, "block");
});

Deno.test("the user hears of work with no evidence, and of a ledger that vanished whole", async () => {
  using tree = new Tree();
  await install(tree.guard, "oracle hook", false);
  tree.write({ "a.txt": "" });
  assert.match((await tree.hook("Stop")).systemMessage, /Files changed with no evidence: 1/);
  tree.remove(".oracle");
  Deno.removeSync(tree.state, { recursive: true });
  assert.match((await tree.hook("Stop")).systemMessage, /there is no ledger/);
});
