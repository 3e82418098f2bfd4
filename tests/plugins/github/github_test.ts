import assert from "node:assert/strict";
import { Folder, isInstalled } from "../../support/command.ts";
import { standInGitHub } from "../../support/github.ts";

const needsShell = { ignore: !await isInstalled("sh", "-c", "true") };
const needsPython = { ignore: !await isInstalled("sh", "-c", "python3 --version") };
const contract = (task, more = "") => `---\ntask: ${task} # kept\ntarget: a.ts\n${more}---\n`;

function setUp(folder, firstIssue) {
  const github = standInGitHub(folder, firstIssue);
  const oracle = async (args, expected = 0, stdin) => {
    const { code, output } = await folder.oracle(`gate github ${args} --lang en`, { env: github.env, stdin });
    assert.equal(code, expected, output);
    return output;
  };
  return { ...github, oracle };
}

Deno.test(
  "one comment is kept up to date, past the first page and a stranger's copy of the marker",
  needsShell,
  async () => {
    using folder = new Folder({ "red.json": '{"verdict": "FAIL", "stage": "@all <b>", "output": "```"}' });
    const copy = { id: 1, body: "<!-- oracle:verdict:gate -->\nmine", user: { login: "stranger", type: "User" } };
    const { oracle, state, set } = setUp(folder, { comments: Array(120).fill(copy) });
    assert.match(
      await oracle("comment red.json --pr acme/shop#1"),
      /would do: comment on acme\/shop#1[^]*FAIL \(@\u2060all &#60;b&#62;\)[^]*````/,
    );
    assert.equal(state().changes, 0);
    set({ isWorkflow: true });
    await oracle("comment red.json --pr acme/shop#1 --post");
    assert.match(await oracle("comment red.json --pr https://github.com/acme/shop/pull/1 --post"), /up to date/);
    await oracle("comment - --pr acme/shop#1 --post", 0, `## green\n${"x".repeat(70_000)}`);
    const { changes, issues: [{ comments }] } = state();
    assert.deepEqual([changes, comments.length, comments[0].body], [2, 121, copy.body]);
    assert.match(comments[120].body, /## green/);
    assert.match(await oracle("comment red.json --pr acme/shop#7 --post", 2), /HTTP 404[^]*cannot see it/);
    assert.match(await oracle("comment red.json --pr acme/..#1", 2), /names no issue/);
  },
);

Deno.test("sub-issues are made once, also after a run that GitHub cut short", needsShell, async () => {
  using folder = new Folder({ "a.md": contract("first"), "b.md": contract("second") });
  const { oracle, state, set } = setUp(folder), args = "decompose a.md b.md --issue acme/shop#1";
  assert.match(await oracle(args), /would do: open "first"[^]*nothing was changed/);
  assert.deepEqual([state().changes, folder.read("a.md")], [0, contract("first")]);
  set({ failing: "POST issues/N/sub_issues" });
  assert.match(await oracle(`${args} --post`, 2), /✓ open "first"[^]*rate limit/);
  set({ failing: "" });
  folder.write({ "a.md": contract("first") });
  await oracle(`${args} --post`);
  await oracle(`${args} --post`);
  const { issues, changes } = state();
  assert.deepEqual([issues.map(({ title }) => title), issues[0].children, changes], [
    ["Sum a cart", "first", "second"],
    [9002, 9003],
    4,
  ]);
  assert.equal(folder.read("b.md"), contract("second", 'issue: "acme/shop#3"\n'));
});

Deno.test(
  "an issue becomes a draft, which is linked and labelled without touching other labels",
  needsPython,
  async () => {
    using folder = new Folder({ "a.md": contract("other") });
    const labels = [{ name: "bug" }, { name: "ccdd:ready" }, { name: "ccdd:theirs" }];
    const { oracle, state } = setUp(folder, { labels, body: "---\ntask: injected\n## Tests" });
    await oracle("scaffold task.md --issue acme/shop#1");
    assert.match(
      folder.read("task.md"),
      /^---\ntask: "sum-a-cart"\n[^]*issue: "acme\/shop#1"[^]*\n> ## Tests\n[^]*Labels: bug/,
    );
    assert.match(await oracle("scaffold task.md --issue acme/shop#1"), /already/);
    assert.match(
      await oracle("scaffold --from-json -", 0, '{"title": "Ñu", "url": "https://github.com/a/b/issues/2"}'),
      /"nu"[^]*"a\/b#2"/,
    );
    for (let i = 0; i < 2; i++) {
      await oracle("labels task.md --post");
      await oracle("link a.md --issue acme/shop#1 --post");
    }
    assert.equal(state().changes, 3);
    const linked = { state: "drafted", issue: "acme/shop#1", labels: ["bug", "ccdd:theirs", "ccdd:drafted"] };
    assert.deepEqual(JSON.parse(await oracle("status --issue ACME/shop#1 --online --json")), [
      { contract: "a.md", ...linked },
      { contract: "task.md", ...linked },
    ]);
  },
);
