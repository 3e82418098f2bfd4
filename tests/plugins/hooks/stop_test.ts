import assert from "node:assert/strict";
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
  assert.match((await shop.stop()).reason, /oracle check --base TURN_HEAD\n· shop.test.js.* a test is gone.*: fee/);
  shop.write({ "README.md": "" });
  await shop.oracle("check --base HEAD");
  await shop.oracle("check --test true");
  assert.match((await shop.stop()).reason, /have not been run on the tree as it is now/);
  await shop.oracle("check");
  assert.match((await shop.stop()).reason, /^✗ shop.test.js.* the change silenced it.*\[behaviour\]\n.*check accept/);
  await shop.oracle("check accept behaviour shop.test.js --reason asked --base TURN_HEAD");
  await shop.oracle("check");
  const { decision, systemMessage } = await shop.stop();
  assert.deepEqual([decision, /ACCEPTED behaviour shop.test.js: asked/.test(systemMessage)], [undefined, true]);
  assert.deepEqual(await shop.stop(), {});
});

Deno.test(
  "what the last message says must agree with a run; an old failure is told, not refused",
  needsNode,
  async () => {
    using shop = new Shop({ ...SHOP, "shop.test.js": HEADER + FEE + FREE + declared("old", "fee(1), 7") });
    await shop.git("init -q"); // And no commit.
    await shop.prompt();
    assert.match((await shop.stop("All tests pass.")).reason, /oracle check/);
    shop.write({ "shop.js": code(2, "// By weight.\n") });
    await shop.oracle("check");
    assert.match((await shop.stop("Todos los tests pasan.")).reason, /some fail \(2 passed, 1 failed\)/);
    assert.match((await shop.stop("The 3 new tests pass.")).reason, /count of passing tests/);
    assert.match((await shop.stop("It is fixed.")).reason, /say which still fail/);
    const { decision, systemMessage } = await shop.stop("Fixed. 2 tests pass, and `old` still fails.");
    assert.deepEqual([decision, /failed on the base too.*: old/.test(systemMessage)], [undefined, true]);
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
  assert.deepEqual([decision, /adopt.*shop.light/.test(systemMessage)], [undefined, true]);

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
  await shop.prompt({ source: "system" });
  assert.match((await shop.stop()).reason, /a rule was loosened/);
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
  assert.match(
    (await shop.prompt({ session_id: "another" })).systemMessage,
    /changed notes.md, shop.test.js, which was/,
  );
});

Deno.test("a sub-agent's worktree is judged at its own stop", needsShell, async () => {
  using shop = new Shop({ ...SHOP, ".gitignore": "trees\n" });
  await commitAll(shop.path);
  await shop.prompt();
  await shop.git("worktree add -q trees/a -b a");
  const stop = async () => {
    const stdin = JSON.stringify({
      hook_event_name: "SubagentStop",
      session_id: "s",
      agent_id: "a",
      cwd: shop.at("trees/a"),
    });
    return (await shop.oracle("hook --lang en", { stdin, env: { CLAUDE_PROJECT_DIR: shop.path } })).stdout;
  };
  shop.write({ "trees/a/shop.test.js": SKIPPED["shop.test.js"] });
  await shop.git("-C trees/a commit -qam skip");
  assert.match(await stop(), /"block".*shop.test.js:4.*oracle check/);
});

Deno.test("a suite that cannot run is asked for once, and git's own hooks are never run", needsNode, async () => {
  using shop = new Shop({ ...SHOP, "shop.js": `import "absent";\n${code(2)}` });
  await commitAll(shop.path);
  for (const name of ["post-index-change", "reference-transaction"]) {
    shop.write({ [`.git/hooks/${name}`]: "#!/bin/sh\necho ran >> .git/ran\n" });
    Deno.chmodSync(shop.at(`.git/hooks/${name}`), 0o755);
  }
  shop.write({ ".git/ran": "" });
  await shop.prompt();
  shop.write({ "shop.js": `${shop.read("shop.js")}// By weight.\n` });
  assert.equal((await shop.stop()).decision, "block");
  await shop.oracle("check");
  const { decision, systemMessage } = await shop.stop();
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
