import assert from "node:assert/strict";
import { basename } from "node:path";
import { approveTests } from "../../../plugins/gate/approval.ts";
import { findContracts, readContract, runGate } from "../../../plugins/gate/mod.ts";
import { Folder, isInstalled } from "../../support/command.ts";
import { commitAll, shell } from "../../support/git.ts";
import { CONTRACT, contract, OLDER, REPOSITORY, TESTS } from "../kdd/base.ts";
import { passing } from "./contracts.ts";

const ignore = !await isInstalled("python3", "--version");

async function gated(folder, options = {}) {
  const { verdict, failed_stages } = await runGate(folder.at(CONTRACT), { runTests: passing, ...options });
  return [verdict, ...failed_stages.flatMap(({ measures }) => measures)].join(" ");
}

Deno.test("a KDD contract runs as it is written, from any folder", { ignore }, async () => {
  using folder = new Folder({
    ...REPOSITORY,
    ...contract({ title: "Sums: the first", budget: "\n  lines_max: '99'" }),
  });
  const loose = await folder.oracle(`gate run ../${CONTRACT} --lang en`, { cwd: folder.at("src") });
  assert.match(loose.stdout, /^PASS[^]*touch_only was not checked/);
  assert.doesNotMatch(loose.stdout, /warning/);
  assert.deepEqual(findContracts(folder.path).map(({ path }) => basename(path)), ["add.md"]);

  await commitAll(folder.path);
  folder.write({ "src/add.py": "def add(a, b):\n    return a - b\n", "notes.txt": "" });
  const { code, stdout } = await folder.oracle(`gate run ${CONTRACT} --lang en`);
  assert.match(stdout, /^FAIL \S+ \(gate-perimeter, gate1-tests\)[^]*→ notes.txt/);
  assert.equal(code, 1);
});

Deno.test("its seal and its terms always hold, and ccdd-gate's nodes run as before", { ignore }, async () => {
  const edited = { "tests/check_add.py": `${TESTS}# a comment\n` };
  for (
    const [files, expected] of [
      [edited, "INVALID gate.pruebas_aprobadas"],
      [{ ...edited, ...contract({ require_test_approval: "false" }) }, "INVALID gate.pruebas_aprobadas"],
      [contract({ tests_sha256: undefined }), "INVALID gate.pruebas_aprobadas"],
      [contract({ touch_only: undefined }), "INVALID gate.claves_obligatorias"],
      [contract({ budget: "{ max_lines: 1 }" }), "INVALID gate.topes_conocidos"],
      [contract({ budget: "{ lines_max: 1 }" }), "FAIL gate.dentro_del_presupuesto"],
      [{ ...OLDER, ...edited }, "PASS"],
    ]
  ) {
    using folder = new Folder({ ...REPOSITORY, ...files });
    assert.equal(await gated(folder), expected, JSON.stringify(files));
  }
});

Deno.test("approving seals a contract whose front matter is no YAML, and changes nothing else", async () => {
  const typed = (changes) => contract({ title: "Sums: the first", ...changes })[CONTRACT].replaceAll("\n", "\r\n");
  using folder = new Folder({ ...REPOSITORY, [CONTRACT]: typed({ tests_sha256: "<hash>" }) });
  await approveTests({ paths: [folder.at(CONTRACT)] });
  assert.equal(folder.read(CONTRACT), typed({}));
  folder.write({ [CONTRACT]: typed({ tests_sha256: undefined }) });
  await approveTests({ paths: [folder.at(CONTRACT)] });
  assert.deepEqual(folder.read(CONTRACT).split("\r\n").sort(), typed({}).split("\r\n").sort());
});

Deno.test("paths start at the root only in a contract that is written that way", () => {
  const kdd = contract()[CONTRACT];
  const beside = contract({ target: "add.py", tests: "check.py", touch_only: undefined })[CONTRACT];
  const script = contract({ target: "src/add.js" })[CONTRACT];
  using folder = new Folder({
    ...REPOSITORY,
    ".git/HEAD": "",
    ...{ "add.gate.md": kdd, "add.md": kdd, "tasks/add.md": script, "old/add.md": beside, "old/check.py": TESTS },
  });
  const read = (name) => {
    const { testCwd, language } = readContract(folder.at(name));
    return `${testCwd.replace(folder.path, ".")} ${language}`;
  };
  assert.deepEqual(
    ["add.gate.md", "add.md", "tasks/add.md", "old/add.md"].map(read),
    ["./src python", ". python", ". javascript", "./old python"],
  );
});

Deno.test("a test_cwd that was written for ccdd-gate stays inside the repository", () => {
  const folders = { "../..": ".", "../../src": "./src", ".": ".", "src": "./src" };
  for (const [written, expected] of Object.entries(folders)) {
    using folder = new Folder({ ...REPOSITORY, ...contract({ test_cwd: written }) });
    assert.equal(readContract(folder.at(CONTRACT)).testCwd.replace(folder.path, "."), expected, written);
  }
});

Deno.test("touch_only bounds what changed since the last commit, or since the base", { ignore }, async () => {
  using folder = new Folder({ ...REPOSITORY, "README.md": "x" });
  await commitAll(folder.path);
  await shell(folder, "git tag start");
  const outside = "FAIL gate.dentro_del_perimetro";
  const bounded = (base) => gated(folder, { isBounded: true, base });

  folder.write({ "src/deep/helper.py": "", "tests/__pycache__/a.pyc": "" });
  assert.equal(await bounded(), "PASS");
  await shell(folder, "git mv README.md src/README.md");
  assert.equal(await bounded(), outside);
  await shell(folder, "git commit -qm moved");
  assert.deepEqual([await bounded(), await bounded("start")], ["PASS", outside]);

  folder.write(contract({ touch_only: "['src/*', '*.md']" }));
  assert.equal(await bounded(), outside);
  folder.write(OLDER);
  assert.equal(await bounded(), outside);
  folder.write(contract());
  folder.write({ "tests/check_add.py": `${TESTS}# resealed\n` });
  await approveTests({ paths: [folder.at(CONTRACT)] });
  assert.equal(await bounded(), `${outside} gate.pruebas_sin_tocar`);

  await shell(folder, `git rm -qf --cached ${CONTRACT} && git commit -qm gone && echo new >> knowledge/index.md`);
  assert.equal(await bounded(), "PASS");
});

Deno.test("a repository that git cannot read stops only a contract with a perimeter", { ignore }, async () => {
  using folder = new Folder(REPOSITORY);
  await commitAll(folder.path);
  folder.write({ ".git/config": "[" });
  await assert.rejects(gated(folder, { isBounded: true }), /git/);
  folder.write(OLDER);
  assert.equal(await gated(folder, { isBounded: true }), "PASS");
});

Deno.test("an exported contract's perimeter starts at KDD's root, below the repository's", { ignore }, async () => {
  const exported = OLDER[CONTRACT].replaceAll("../../", "").replace("---\n", "---\ntouch_only: [src/add.py]\n");
  const files = Object.entries({ ...REPOSITORY, "add.gate.md": exported });
  using folder = new Folder(Object.fromEntries(files.map(([path, text]) => [`app/${path}`, text])));
  await commitAll(folder.path);
  const verdictWith = async (changes) => {
    folder.write(changes);
    return (await runGate(folder.at("app/add.gate.md"), { runTests: passing, isBounded: true })).verdict;
  };
  assert.equal(await verdictWith({ "app/src/add.py": "def add(a, b):\n    return b + a\n" }), "PASS");
  assert.equal(await verdictWith({ "src/add.py": "" }), "FAIL");
});
