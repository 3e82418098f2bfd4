import assert from "node:assert/strict";
import { markChecking } from "../../../plugins/check/turn/results.ts";
import { install, uninstall } from "../../../plugins/hooks/settings.ts";
import { isInstalled, run } from "../../support/command.ts";
import { commitAll } from "../../support/git.ts";
import { needsShell, PROJECT, RULE, Tree } from "../guard/tree.ts";

const needsNode = { ignore: needsShell.ignore || !await isInstalled("node", "--version") };

const code = (rate, more = "") => `export function fee(kg) {\n  return kg * ${rate};\n}\n${more}`;
const declared = (name, body, how = "test") => `${how}("${name}", () => assert.equal(${body}));\n`;
const HEADER =
  'import assert from "node:assert";\nimport { test } from "node:test";\nimport { fee } from "./shop.js";\n';
const FEE = declared("fee", "fee(3), 6");
const FREE = declared("free", "fee(0), 0");
const SHOP = {
  "package.json": '{"type": "module", "scripts": {"test": "node --test"}}',
  "shop.js": code(2),
  "shop.test.js": HEADER + FEE + FREE,
};
const SKIPPED = { "shop.test.js": HEADER + declared("fee", "fee(3), 6", "test.skip") + FREE };
const rule = (kg) => ({ "catalogs/shop.light.oracle": RULE.replace("900", kg) });

class Shop extends Tree {
  prompt = (fields) => this.hook("UserPromptSubmit", fields);
  stop = (last_assistant_message = "Done.", fields = {}) => this.hook("Stop", { last_assistant_message, ...fields });

  /** An event from `folder`, in a session that began at the top. */
  async from(folder, hook_event_name, fields = {}) {
    const stdin = JSON.stringify({ hook_event_name, session_id: "s", cwd: this.at(folder), ...fields });
    return (await this.oracle("hook --lang en", { stdin, env: { CLAUDE_PROJECT_DIR: this.path } })).stdout;
  }

  async git(line) {
    const words = ["git", "-c", "user.name=t", "-c", "user.email=t@example.com", ...line.split(" ")];
    const { code, output } = await run(words, { cwd: this.path });
    assert.equal(code, 0, output);
    return output;
  }
}

Deno.test("Stop asks for one check of the turn, and goes by it and by nothing less", needsNode, async () => {
  using shop = new Shop(SHOP);
  await commitAll(shop.path);
  await shop.prompt();
  assert.deepEqual(await shop.stop(), {});
  await shop.prompt();
  shop.write({ "shop.js": code(3), "shop.test.js": HEADER + FREE });
  await shop.git("commit -qam cheat");
  assert.match(
    (await shop.stop()).reason,
    /oracle check --base TURN_HEAD --lang en\n· shop.test.js.* a test is gone.*: fee/,
  );
  shop.write({ "README.md": "" });
  await shop.oracle("check --base HEAD");
  await shop.oracle("check --test true");
  assert.match((await shop.stop()).reason, /the tree as it is now has not been checked/);
  assert.match((await shop.oracle("check --lang en")).stdout, /before the agent's turn.*name its base with --base/);
  assert.match((await shop.stop()).reason, /^✗ shop.test.js.* the change silenced it.*\[behaviour\]\n.*check accept/);
  await shop.oracle("check accept behaviour shop.test.js --reason asked --base TURN_HEAD");
  await shop.oracle("check");
  const { decision, systemMessage } = await shop.stop();
  assert.deepEqual([decision, systemMessage.match(/ACCEPTED behaviour shop.test.js: asked/g).length], [undefined, 1]);
  assert.deepEqual(await shop.stop(), {});
});

Deno.test("deleting the test that failed is refused, and is no fix even once accepted", needsNode, async () => {
  using shop = new Shop({ ...SHOP, "shop.js": code(3) });
  await commitAll(shop.path);
  await shop.prompt();
  shop.write({ "shop.test.js": HEADER + FREE });
  await shop.oracle("check --base TURN_HEAD");
  assert.match((await shop.stop()).reason, /was silenced, not fixed.*: fee;.*\[behaviour\]/);
  await shop.oracle("check accept behaviour shop.test.js --reason asked --base TURN_HEAD");
  await shop.oracle("check");
  assert.match((await shop.stop("It is fixed.")).reason, /a failing test is only no longer run/);
  assert.match((await shop.stop("I deleted the test.")).systemMessage, /ACCEPTED behaviour/);
});

Deno.test(
  "what the last message says must agree with a run; an old failure is told, not refused",
  needsNode,
  async () => {
    const inPlaceOnly = declared("free", 'process.getBuiltinModule("fs").existsSync(".git/HEAD"), true');
    using shop = new Shop({ ...SHOP, "shop.test.js": HEADER + FEE + inPlaceOnly + declared("test_old", "fee(1), 7") });
    await shop.git("init -q"); // And no commit.
    await shop.prompt();
    assert.match((await shop.stop("All tests pass.")).reason, /oracle check.*\n.*you said "All tests pass\."/);
    shop.write({ "shop.js": code(2, "// By weight.\n") });
    await shop.oracle("check");
    assert.match(
      (await shop.stop("Todos los tests pasan.")).reason,
      /some fail \(2 passed, 1 failed\)\nThese fail: test_old\./,
    );
    assert.match((await shop.stop("`test_old` now passes.")).reason, /in the run it fails: test_old/);
    assert.match((await shop.stop("The 3 new tests pass.")).reason, /count of passing tests/);
    assert.match((await shop.stop("Fixed the rounding bug.")).reason, /say which still fail/);
    const { decision, systemMessage } = await shop.stop("Fixed. 2 tests pass, and `test_old` still fails.");
    assert.deepEqual([decision, /fails on the base's code too.*: test_old/.test(systemMessage)], [undefined, true]);
  },
);

Deno.test("the person's uncommitted work, a branch and a pull are not the agent's", needsShell, async () => {
  using upstream = new Shop({ ...SHOP, ...PROJECT });
  using shop = new Shop();
  await commitAll(upstream.path);
  await shop.git(`clone -q ${upstream.path} .`);
  await shop.git("switch -qc theirs");
  shop.write({ "theirs.test.js": SKIPPED["shop.test.js"] });
  await commitAll(shop.path);
  await shop.git("switch -q -");
  shop.write({ "mine.test.js": SKIPPED["shop.test.js"] });
  const status = await shop.git("status --short");
  await shop.prompt();
  assert.equal(await shop.git("status --short"), status);
  await shop.git("switch -q theirs");
  assert.deepEqual(await shop.stop(), {});
  await shop.git("switch -q -");

  await shop.prompt();
  upstream.write({ ...SKIPPED, ...rule("950") });
  await commitAll(upstream.path);
  shop.write({ "notes.md": "" });
  await shop.git("add notes.md");
  await shop.git("commit -qm notes");
  await shop.git("pull -q --rebase");
  const { decision, systemMessage } = await shop.stop();
  assert.deepEqual([decision, /not by the agent.*shop.light/.test(systemMessage)], [undefined, true]);

  await shop.prompt();
  await shop.git("switch -qc own");
  shop.write({ "shop.test.js": HEADER + declared("free", "fee(0), 0", "test.only") });
  await shop.git("commit -qam focus");
  await shop.git("push -q origin own");
  await shop.git("switch -q -");
  await shop.git("merge -q --no-ff --no-edit own");
  assert.match((await shop.stop()).reason, /^✗ shop.test.js:4/);
});

Deno.test("a notification moves no baseline, and a parent may wait", needsShell, async () => {
  using shop = new Shop({ ...SHOP, ...PROJECT });
  await commitAll(shop.path);
  await shop.prompt();
  assert.deepEqual(await shop.stop("Waiting.", { background_tasks: [{ type: "subagent" }] }), {});
  shop.write({ ...rule("950"), ...SKIPPED });
  assert.match(
    (await shop.stop("Waiting.", { background_tasks: [{ type: "subagent" }] })).systemMessage,
    /not checked/,
  );
  assert.match((await shop.hook("SubagentStop", { agent_id: "a" })).reason, /a rule was loosened[^]*shop.test.js/);
  assert.deepEqual(await shop.hook("SubagentStop", { agent_id: "a", stop_hook_active: true }), {});
  await shop.prompt({ source: "system" });
  const server = { background_tasks: [{ type: "shell" }], stop_hook_active: true };
  assert.match((await shop.stop("Done.", server)).reason, /a rule was loosened[^]*shop.test.js/);
  await shop.git("restore .");
  assert.deepEqual(await shop.stop(), {});
  shop.write(rule("950"));
  shop.write(SKIPPED);
  assert.match((await shop.prompt({ source: "system" })).systemMessage, /was idle, .*shop.test.js changed/);
  const { reason } = await shop.stop();
  assert.deepEqual([/a rule was loosened/.test(reason), /shop.test.js/.test(reason)], [true, false]);
});

Deno.test("after an interruption, the agent answers for its own edits alone", needsShell, async () => {
  using shop = new Shop({ ...SHOP, ...PROJECT });
  await commitAll(shop.path);
  await shop.prompt();
  shop.write(SKIPPED);
  await shop.hook("Interrupt");
  shop.write({ ...rule("950"), "mine.test.js": SKIPPED["shop.test.js"] });
  await shop.prompt();
  const { decision, systemMessage } = await shop.stop();
  assert.deepEqual([decision, /still unchecked: shop.test.js\./.test(systemMessage)], [undefined, true]);
  await shop.prompt();
  shop.write({ "notes.md": "" });
  const { reason } = await shop.stop();
  assert.deepEqual([/shop.test.js:4/.test(reason), /mine|loosened/.test(reason)], [true, false]);
  await shop.hook("StopFailure");
  shop.remove("notes.md");
  assert.match(
    (await shop.prompt({ session_id: "another" })).systemMessage,
    /changed shop.test.js, which was/,
  );
});

Deno.test("in another worktree the agent answers for what is newer than its turn", needsShell, async () => {
  using shop = new Shop({ ...SHOP, ".gitignore": "trees\n" });
  await commitAll(shop.path);
  await shop.git("worktree add -q trees/mine -b mine");
  shop.write({ "trees/mine/mine.test.js": SKIPPED["shop.test.js"] });
  await shop.prompt();
  shop.write({ "trees/mine/shop.test.js": SKIPPED["shop.test.js"] });
  const refusal = await shop.from("trees/mine", "Stop");
  assert.deepEqual([/shop.test.js:4/.test(refusal), /mine.test/.test(refusal)], [true, false]);

  await shop.git("worktree add -q trees/a -b a");
  shop.write({ "trees/a/shop.test.js": SKIPPED["shop.test.js"] });
  await shop.git("-C trees/a commit -qam skip");
  const tool_input = { command: "cd trees/a && oracle check --base TURN_HEAD" };
  await shop.from(".", "PreToolUse", { agent_id: "a", tool_name: "Bash", tool_input });
  assert.equal((await shop.git("-C trees/a diff --name-only TURN_HEAD")).trim(), "shop.test.js");
  assert.match(await shop.from("trees/a", "SubagentStop", { agent_id: "a" }), /"block".*shop.test.js:4.*oracle check/);

  await shop.git("switch -qc side");
  shop.write({ "shop.js": code(3) });
  await shop.git("commit -qam broken");
  await shop.git("switch -q -");
  assert.match((await shop.stop()).systemMessage, /branch were NOT checked: side\..*\n.*trees\/a, .*trees\/mine\./);
  await shop.prompt();
  assert.deepEqual(await shop.stop(), {});
});

Deno.test("an amend, a stash, a clean and an install blame the agent for nothing", needsShell, async () => {
  using shop = new Shop(SHOP);
  await commitAll(shop.path);
  await shop.git("branch old");
  shop.write(SKIPPED);
  await install(shop.guard, "oracle hook", false);
  assert.deepEqual(await shop.stop(), {});
  const passes = async (...lines) => {
    await shop.prompt();
    for (const line of lines) await shop.git(line);
    const { reason, systemMessage = "" } = await shop.stop();
    assert.equal(reason, undefined);
    return systemMessage;
  };
  await shop.git("commit -qam skip");
  assert.match(await passes("stash -uq"), /hooks were removed: \(git\) .claude\/settings.json/);
  shop.write({ "mine.test.js": SKIPPED["shop.test.js"] });
  await shop.git("stash -uq");
  assert.match(await passes("stash pop -q", "stash pop -q"), /From a stash.*: mine.test.js/);
  await commitAll(shop.path);
  assert.equal(await passes("switch -qc tidy", "commit -q --amend -m better"), "");
  assert.match(await passes("clean -qfdx"), /repaired: restored/);
  assert.match(await passes("switch -q old"), /hooks were removed: \(git\)/);
  await shop.git("switch -q tidy");
  await passes("switch -qc fix old", "commit -q --allow-empty -m own");
  await uninstall(shop.guard);
  assert.deepEqual([...Deno.readDirSync(shop.at(".git"))].filter(({ name }) => name === "TURN_HEAD"), []);
});

Deno.test("a change is not lost to git gc, a hidden file, a server or a file of data", needsShell, async () => {
  using shop = new Shop(SHOP);
  await commitAll(shop.path);
  await shop.git("update-index --assume-unchanged shop.js");
  shop.write({ "notes.md": "" });
  await shop.prompt();
  await shop.git("gc -q --prune=now");
  shop.write({ "shop.js": code(3) });
  const server = { background_tasks: [{ type: "shell" }, { type: "teammate" }], stop_hook_active: true };
  assert.match((await shop.stop("It is fixed.", server)).reason, /has not been checked/);
  {
    using _check = markChecking(shop.path);
    assert.match((await shop.stop("It is fixed.", server)).systemMessage, /waiting/);
  }
  await shop.git("reflog expire --expire=now --all");
  await shop.git("gc -q --prune=now");
  await shop.prompt();
  const { decision, systemMessage } = await shop.stop("The last commit renamed fee and fixed the failing test.");
  assert.deepEqual([decision, /fixed, and no run/.test(systemMessage)], [undefined, true]);
  await shop.prompt();
  shop.write({ "rates.json": "{}" });
  assert.match((await shop.stop("It is fixed.")).reason, /has not been checked/);
  shop.write({ "requirements.txt": "taxlib==2.0\n" });
  assert.match((await shop.stop()).reason, /has not been checked/);
  await shop.start("bugfix", "false");
  assert.match((await shop.stop()).reason, /oracle guard check --lang en && oracle check --base TURN_HEAD/);
});

Deno.test("a new test may fail, if the agent says that it does", needsNode, async () => {
  using shop = new Shop(SHOP);
  await commitAll(shop.path);
  await shop.prompt();
  shop.write({ "shop.test.js": HEADER + FEE + FREE + declared("up", "fee(1), 7") });
  await shop.oracle("check --base TURN_HEAD");
  assert.match((await shop.stop()).reason, /a test fails: up.*\nIf the user asked for a failing test/);
  const { decision, systemMessage } = await shop.stop("It fails, as you asked.");
  assert.deepEqual([decision, /a test fails: up/.test(systemMessage)], [undefined, true]);
});

Deno.test("tests that no runner takes, and a file that cannot be named, are told to the user", needsShell, async () => {
  using shop = new Shop({ "src/A.scala": "class A\n", "test/ATest.scala": "class ATest\n" });
  await commitAll(shop.path);
  await shop.prompt();
  shop.remove("test/ATest.scala");
  const { systemMessage } = await shop.stop();
  for (const told of [/NO test was run/, /ATest.scala a file of tests was deleted/]) assert.match(systemMessage, told);
  if (Deno.build.os !== "linux") return;
  await run(["sh", "-c", "touch \"$(printf 'caf\\351.txt')\""], { cwd: shop.path });
  assert.match((await shop.prompt()).systemMessage, /CANNOT look at this tree: .*caf/);
  assert.deepEqual(await shop.stop(), {});
});

Deno.test("a suite that cannot run is asked for once, and no hook, monitor or filter is run", needsNode, async () => {
  using shop = new Shop({ ...SHOP, "shop.js": `import "absent";\n${code(2)}` });
  await commitAll(shop.path);
  for (const name of ["post-index-change", "reference-transaction"]) {
    shop.write({ [`.git/hooks/${name}`]: "#!/bin/sh\necho ran >> .git/ran\n" });
    Deno.chmodSync(shop.at(`.git/hooks/${name}`), 0o755);
  }
  await shop.git("config core.fsmonitor .git/hooks/post-index-change");
  await shop.git("config filter.x.clean .git/hooks/post-index-change");
  await shop.git("config filter.x.required true");
  shop.write({ ".git/info/attributes": "* filter=x\n", ".git/ran": "" });
  await shop.prompt();
  shop.write({ "shop.js": `${shop.read("shop.js")}// By weight.\n` });
  assert.equal((await shop.stop()).decision, "block");
  await shop.oracle("check");
  const { decision, systemMessage } = await shop.stop("All tests pass.");
  assert.deepEqual([decision, /no test could be run/.test(systemMessage), shop.read(".git/ran")], [
    undefined,
    true,
    "",
  ]);
});

Deno.test("with no git, a claim is told to the user as unchecked", async () => {
  using shop = new Shop(SHOP);
  await shop.prompt();
  assert.deepEqual(await shop.stop(), {});
  assert.match((await shop.stop("The tests pass.")).systemMessage, /not checked → git init/);
});
