import assert from "node:assert/strict";
import { openProject } from "../../../app/project/project.ts";
import { generateKey } from "../../../app/system/signing.ts";
import { gateChange } from "../../../plugins/gate/mod.ts";
import { attest, signContracts } from "../../../plugins/gate/sign.ts";
import { Folder, isInstalled, run } from "../../support/command.ts";
import { commitAll, shell } from "../../support/git.ts";
import { budget, group, NO_PROJECT, passing, typed, TYPESCRIPT } from "./contracts.ts";

const ignore = !await isInstalled("git", "--version");
const git = (folder, ...words) => run(["git", ...words], { cwd: folder.path });
const config = (...shadowed) => ({
  "oracle.json": JSON.stringify({
    esquema: "oracle.proyecto/v1",
    sombra: Object.fromEntries(shadowed.map((id) => [`gate.${id}`, { desde: "2026-01-01", porque: "later" }])),
  }),
});

// Go has no mutation audit, which keeps these quick.
const inGo = (changes) =>
  typed({
    language: "go",
    target: "add.go",
    signature: "func add(a, b int) int",
    tests: "add_test.go",
    budget: budget(1),
    ...changes,
  });
const GO = {
  ...config(),
  "a/task.md": inGo(),
  "a/add.go": "package m\nfunc add(a, b int) int { return a + b }\n",
  "a/add_test.go": "add",
  "b/task.md": inGo(),
  "b/add.go": "package m\nfunc add(a, b int) int { return b + a }\n",
  "b/add_test.go": "add",
  "group.md": group({ children: "[b/task.md]" }),
};
const BRANCHY = { "a/add.go": "package m\nfunc add(a, b int) int { if a > 0 { return a + b }; return b }\n" };
const LOOSE = { "a/task.md": inGo({ budget: budget(9) }) };

/** What `edit` gets against the last commit; then the tree is put back. */
async function after(tree, edit) {
  await edit();
  const project = await openProject(tree.path, {});
  const { verdict, failed_stages, contracts } = await gateChange({
    root: tree.path,
    base: "HEAD",
    runTests: passing,
    project,
  });
  await git(tree, "checkout", ".");
  await git(tree, "clean", "-fd");
  const names = contracts.map(({ contract }) => contract.slice(tree.path.length + 1));
  return [verdict, ...failed_stages.map(({ stage }) => stage), ...names].join(" ");
}

Deno.test("a change answers for the contracts that it touches or deletes", { ignore }, async () => {
  using tree = new Folder(GO);
  await commitAll(tree.path);
  const write = (...files) => () => tree.write(Object.assign({}, ...files));
  const remove = (...names) => () => names.forEach((name) => tree.remove(name));
  const changes = [
    ["PASS", write({ "README.md": "" })],
    ["FAIL gate2-complexity a/task.md", write(BRANCHY)],
    ["PASS b/task.md group.md", write({ "b/add_test.go": "add add" })],
    ["PASS a/task.md", write(LOOSE)],
    ["FAIL contract-softened a/task.md", write(LOOSE, BRANCHY)],
    ["INVALID contract-signature gate2-complexity a/task.md", write(BRANCHY, config("dentro_del_presupuesto"))],
    ["INVALID contract a/task.md", write({ "a/task.md": inGo({ intent: "a: b: c" }) })],
    ["FAIL contract-deleted", remove("a/task.md")],
    ["FAIL contract-deleted", write({ "a/task.md": "gone" }, config("contratos_conservados"))],
    ["PASS", remove("a")],
    ["PASS a/moved.md", () => Deno.renameSync(tree.at("a/task.md"), tree.at("a/moved.md"))],
    ["INVALID integration-contract group.md", remove("b")],
  ];
  for (const [outcome, edit] of changes) assert.equal(await after(tree, edit), outcome, String(edit));

  tree.write(config("dentro_del_presupuesto"));
  await commitAll(tree.path);
  assert.equal(await after(tree, write(BRANCHY)), "PASS a/task.md");
});

Deno.test("the base's keys decide, and guard themselves", { ignore }, async () => {
  using tree = new Folder(GO), keys = new Folder();
  const [owner, other] = [
    await generateKey(keys.at("owner"), "", tree.path),
    await generateKey(keys.at("other"), "", tree.path),
  ];
  const sign = (key, ...names) =>
    signContracts({ paths: names.map((name) => tree.at(name)), key: keys.at(key) }, NO_PROJECT);
  const excuse = (name, stage, key = "owner") =>
    attest({ path: tree.at(name), stage, reason: "x", expires: "2999-01-01", key: keys.at(key) });
  const addKey = () => tree.write({ ".oracle/trusted_keys": `${owner}\n${other}\n` });
  tree.write({ ".oracle/trusted_keys": owner, ...LOOSE });
  await sign("owner", "a/task.md");
  const earlier = { ...LOOSE, "a/task.md.sig": tree.read("a/task.md.sig") };
  tree.write(GO);
  await sign("owner", "a/task.md", "b/task.md", "group.md");
  await commitAll(tree.path);
  const changes = [
    ["PASS a/task.md", () => (tree.write({ ...LOOSE, ...BRANCHY }), sign("owner", "a/task.md"))],
    [
      "INVALID contract-signature trusted-keys a/task.md",
      () => (addKey(), tree.write(LOOSE), sign("other", "a/task.md")),
    ],
    ["INVALID contract-signature trusted-keys a/task.md", () => (tree.remove(".oracle"), tree.remove("a/task.md.sig"))],
    ["INVALID contract-signature a/task.md", () => tree.write(earlier)],
    [
      "INVALID contract-signature integration-children a/task.md b/task.md group.md",
      () => tree.write(config("sin_assert")),
    ],
    ["FAIL trusted-keys", () => (addKey(), excuse(".oracle/trusted_keys", "trusted-keys", "other"))],
    ["PASS", () => (addKey(), excuse(".oracle/trusted_keys", "trusted-keys"))],
    ["FAIL contract-deleted", () => tree.remove("a")],
    ["PASS", () => (tree.remove("a"), excuse("a/task.md", "contract-deleted"))],
  ];
  for (const [outcome, edit] of changes) assert.equal(await after(tree, edit), outcome, String(edit));
});

Deno.test("it says what no contract covers, and names the check", { ignore }, async () => {
  using tree = new Folder(GO);
  await commitAll(tree.path);
  const said = async (files) => {
    tree.write(files);
    const { report } = await gateChange({ root: tree.path, base: "HEAD", runTests: passing });
    const warnings = report.sensed.lines.map((line) => line.text?.en ?? "").filter((text) => /covers/.test(text));
    return [report.exitCode, report.sensed.json.uncovered.map((path) => path.split("/").at(-1)), warnings.join()];
  };
  assert.deepEqual(await said({}), [0, [], ""]);
  const [code, uncovered, warning] = await said({ "other.go": "package m\n", "other_test.go": "", "README.md": "" });
  assert.deepEqual([code, uncovered], [0, ["other.go"]]);
  assert.match(warning, /no contract covers this change.*`oracle check --base HEAD`/);
  assert.match((await said({ "a/add.go": `${GO["a/add.go"]}\n` }))[2], /covers \S*other.go; `oracle check/);
  tree.remove("other.go");
  assert.deepEqual(await said({}), [0, [], ""]);
});

Deno.test("the verb runs the audits, and needs a base and a contract", { ignore }, async () => {
  using tree = new Folder({ "README.md": "" });
  await commitAll(tree.path);
  const codes = await Promise.all(
    ["", "--base nowhere", "--base HEAD"].map((flags) => tree.oracle(`gate ci ${flags}`)),
  );
  assert.deepEqual(codes.map(({ code }) => code), [2, 2, 1]);
  assert.match(codes[2].output, /oracle comprobar/);
  tree.write({ ...TYPESCRIPT, "add_test.ts": TYPESCRIPT["add_test.ts"].replace("add(1, 2), 3", "add(1, 0), 1") });
  const { code, stdout } = await tree.oracle("gate ci --base HEAD --json"), json = JSON.parse(stdout);
  assert.deepEqual([code, json.stage, json.contracts[0].verdict], [1, "audits", "PASS"]);
  assert.equal(json.audits.mutation.contracts[0].survived.length, 1);
});

Deno.test("a submodule's bump touches the contract whose target it holds", { ignore }, async () => {
  using folder = new Folder({
    "lib/add.go": GO["a/add.go"],
    "top/task.md": inGo({ target: "lib/add.go" }),
    "top/add_test.go": "add",
  });
  await commitAll(folder.at("lib"));
  await shell(folder, "cd top; git init; git submodule add ../lib lib; git add .; git commit -m a");
  folder.write({ "top/lib/add.go": BRANCHY["a/add.go"] });
  await shell(folder, "cd top/lib; git commit -am b; cd ..; git commit -am b");
  const { verdict, contracts } = await gateChange({ root: folder.at("top"), base: "HEAD~", runTests: passing });
  assert.deepEqual([verdict, contracts.length], ["FAIL", 1]);
});
