import assert from "node:assert/strict";
import { filesUnder } from "../../../app/system/files.ts";
import { except, reset } from "../../../plugins/guard/authority.ts";
import { didNotLoad } from "../../../plugins/guard/before.ts";
import { taskOf } from "../../../plugins/guard/draft.ts";
import { MACHINES, States } from "../../../plugins/guard/machines.ts";
import { guardStatus } from "../../../plugins/guard/status.ts";
import { restore } from "../../../plugins/guard/restore.ts";
import { readLedger } from "../../../plugins/guard/store/ledger.ts";
import { hashOf } from "../../../plugins/guard/task.ts";
import { commitAll } from "../../support/git.ts";
import { needsPython, needsShell, nested, PROJECT, RULE, saying, textOf, Tree } from "./tree.ts";

const FIXED = "grep -q good a.txt";
const sourced = (path) => [{ path, source: "the user" }];
const stateOf = async (tree) => (await guardStatus(tree.path)).task.criteria.map(({ state }) => state).join();

Deno.test("each machine takes the moves of its table, and refuses the rest", () => {
  for (const [machine, table] of Object.entries(MACHINES)) {
    for (const [from, to] of Object.keys(table).flatMap((a) => Object.keys(table).map((b) => [a, b]))) {
      const states = new States(), move = () => states.walk(machine, "x", to);
      states.all(machine).set("x", from);
      if (from === to || table[from].includes(to)) assert.equal(move().length, Number(from !== to));
      else assert.throws(move, saying(/cannot go from/));
    }
  }
  assert.throws(() => new States().walk("signal", "size", "active"), saying(/experimental to active/));
});

Deno.test("a contract is validated, only grows, and its hash follows every term", () => {
  const draft = { objective: "o", type: "bugfix", criteria: [{ id: "a", command: "x" }], scope: sourced("src") };
  const open = taskOf(draft),
    refuses = (change, why, earlier) => assert.throws(() => taskOf({ ...draft, ...change }, earlier), saying(why));
  refuses({ objective: " " }, /objective is missing/);
  refuses({ type: "chore" }, /"type" cannot be "chore"/);
  refuses({ scope: [{ path: "src" }] }, /"scope\[1\].source" is missing/);
  refuses({ scope: sourced("a/../../b") }, /outside the tree/);
  refuses({ criteria: [{ role: "invariant", command: "x" }] }, /source is missing/);
  refuses({ criteria: [{ id: "a" }] }, /command is missing/);
  refuses({ criteria: [{ id: "a", command: "x" }, { id: "a", command: "y" }] }, /already names another/);
  refuses({ criterias: [] }, /unknown key: criterias.*criteria/);
  refuses({ objective: "easier" }, /its objective cannot be changed/, open);
  refuses({ type: "refactor", criteria: [] }, /its type cannot be changed/, open);
  refuses({ scope: sourced(".") }, /its scope cannot be changed/, open);
  refuses({ criteria: [{ id: "a", command: "true" }] }, /already names another/, open);
  assert.deepEqual(taskOf({ criteria: [{ command: "true" }] }, open).criteria.map(({ id }) => id), ["a", "C2"]);
  assert.equal(hashOf(taskOf(draft, open)), hashOf(open));
  const changes = [{}, { objective: "p" }, { type: "refactor" }, { scope: [] }, { frozen: sourced("t") }, {
    conclusion: "c",
  }];
  assert.equal(new Set(changes.map((change) => hashOf(taskOf({ ...draft, ...change })))).size, changes.length);
});

Deno.test("a criterion is proven only for the tree that it ran on, and an error is no pass", needsShell, async () => {
  using tree = new Tree({ "a.txt": "bad", "b.txt": "" });
  await tree.start("bugfix", FIXED);
  assert.equal(await stateOf(tree), "unknown");
  await tree.check();
  assert.equal(await stateOf(tree), "violated");
  tree.write({ "a.txt": "good", ".gitignore": "b.txt" });
  assert.equal((await tree.check()).exitCode, 0);
  tree.write({ "b.txt": "ignoring it hides nothing" });
  assert.equal(await stateOf(tree), "unknown");

  const endings = ["sleep 9", "no-such-program", "kill -9 $$", "echo 0 passed", "echo x >> log.txt", "touch made.txt"];
  await tree.start("bugfix", endings.map((command) => ({ role: "compatibility", command })).slice(0, 4));
  const { exitCode, summary } = await tree.check({ isClosing: true }, { seconds: 0.5 });
  assert.deepEqual([exitCode, summary.task.state, await stateOf(tree)], [
    1,
    "active",
    "proven,unknown,unknown,unknown,unknown",
  ]);
  for (const [command, expected] of [[endings[4], /each run rewrites log.txt/], [endings[5], /GREEN/]]) {
    using other = new Tree();
    await other.start("investigation", command, { conclusion: "why.md", scope: sourced("*.txt") });
    other.write({ "why.md": "because" });
    assert.match(textOf((await other.check()).delta), expected);
  }
});

Deno.test("each type of task closes on the evidence that it owes, and on no less", needsShell, async () => {
  const metric = (better) => ({ command: "wc -c < a.txt", better }),
    roles = (...all) => all.map((role) => ({ role, command: "true" }));
  const rows = [
    ["bugfix", FIXED, []],
    ["bugfix", "true", ["el_error_se_reproduce"]],
    ["bugfix", `${FIXED} && test -f ignored`, []],
    ["bugfix", `${FIXED} && test -f .oracle/guard/ledger.jsonl`, ["el_error_se_reproduce"]],
    ["feature", FIXED, []],
    ["feature", "true", ["lo_nuevo_es_nuevo"]],
    ["refactor", "test -s a.txt", []],
    ["refactor", FIXED, ["se_conserva"]],
    ["improvement", metric("higher"), []],
    ["improvement", metric("lower"), ["la_metrica_mejora"]],
    ["improvement", { command: "echo 3 of 4", better: "lower" }, ["criterios_corridos"]],
    ["migration", roles("integrity", "compatibility", "recovery"), []],
    ["investigation", "true", [], { conclusion: "a.txt" }],
    ["investigation", "true", ["conclusion_escrita", "dentro_del_alcance"], { conclusion: "why.md" }],
    ["bugfix", FIXED, ["dentro_del_alcance"], { scope: sourced("src/**") }],
    ["bugfix", { measure: "shop.light", command: `${FIXED} && kg=1 || kg=901; echo '{"order": [{"kg": '$kg'}]}'` }, []],
  ];
  for (const [type, criteria, expected, more] of rows) {
    using tree = new Tree({ "a.txt": "bad", ".gitignore": "ignored", "ignored": "", ...criteria.measure && PROJECT });
    await tree.start(type, criteria, more);
    tree.write({ "a.txt": "good" });
    const { summary } = await tree.check({ isClosing: true });
    assert.deepEqual(
      [await tree.rules(), summary.task.state],
      [expected, expected.length ? "active" : "completed"],
      JSON.stringify(criteria),
    );
  }
  using tree = new Tree({ "tests/a.sh": "" });
  await assert.rejects(tree.start("feature", "x"), saying(/add --keeps/));
  await assert.rejects(tree.start("migration", roles("integrity", "compatibility")), saying(/add --recovery/));
  await assert.rejects(tree.start("improvement", "x"), saying(/--metric/));
  await assert.rejects(tree.check({ isClosing: true }), saying(/no task is open/));
  await tree.start(undefined, []);
  await assert.rejects(tree.check({ isClosing: true }), saying(/cannot go from discovery to verifying/));
  tree.write({ "a.txt": "" });
  assert.deepEqual(await tree.rules(), ["descubrimiento_sin_cambios"]);
  await tree.start("refactor", "true");
  assert.equal((await tree.check({ isClosing: true })).exitCode, 0);
});

Deno.test("a test that fails before only because it does not load reproduces no bug", needsPython, async () => {
  using tree = new Tree({ "calc.py": "def add(a, b):\n    return a - b\n" });
  await tree.start("bugfix", "python3 test_calc.py");
  tree.write({
    "calc.py": "def add(a, b):\n    return a + b\nplus = add\n",
    "test_calc.py": "from calc import plus\nassert plus(1, 2) == 3\n",
  });
  assert.match(textOf((await tree.check()).delta), /failed only because it does not load.*ImportError/);
  tree.write({ "test_calc.py": "from calc import add\nassert add(1, 2) == 3\n" });
  assert.equal((await tree.check()).exitCode, 0);
  assert.equal(didNotLoad("SyntaxError: Unexpected end of JSON input", ""), false);
  const missing = [
    "AttributeError: module 'calc' has no attribute 'plus'",
    "TypeError: calc.plus is not a function",
    "NameError: name 'plus' is not defined",
  ];
  assert.deepEqual(
    missing.map((output) => [didNotLoad(output, "plus(1)"), didNotLoad(output, "add(1)")]),
    missing.map(() => [true, false]),
  );
});

Deno.test(
  "a restored file has its mode, even if it was deleted, and is never opened to more people",
  needsShell,
  async () => {
    const modes = { edited: [0o600, 0o644, 0o600], deleted: [0o700, null, 0o700], closed: [0o664, 0o600, 0o600] };
    using tree = new Tree({ edited: "1", deleted: "1", closed: "1" });
    for (const [name, [before]] of Object.entries(modes)) Deno.chmodSync(tree.at(name), before);
    await tree.start("refactor", "true", { frozen: Object.keys(modes).flatMap(sourced) });
    tree.write({ edited: "2", closed: "2" });
    for (const [name, [, now]] of Object.entries(modes)) now ? Deno.chmodSync(tree.at(name), now) : tree.remove(name);
    restore(tree.guard, { files: [] });
    for (const [name, [, , restored]] of Object.entries(modes)) {
      assert.deepEqual([tree.read(name), Deno.statSync(tree.at(name)).mode & 0o777], ["1", restored], name);
    }
  },
);

Deno.test("output is the news alone, in five lines, and a fingerprint outlives a move", needsShell, async () => {
  using tree = new Tree({ "kept.txt": "", "a_test.sh": "assert x\n", "old.ts": nested("old") });
  await tree.start("refactor", "true", { scope: sourced("*.ts"), frozen: sourced("kept.txt") });
  tree.write({
    "a.ts": nested(),
    "old.ts": `\n${nested("old")}`,
    "kept.txt": "x",
    "a_test.sh": "# assert x\n",
    "b": "",
    "c": "",
  });
  const first = textOf((await tree.check()).delta).split("\n");
  assert.equal(first.length, 5);
  assert.match(first[0], /kept.txt:1: a frozen file changed/);
  assert.match(first[4], /3 more new/);
  assert.match(textOf((await tree.check()).delta), /^(✗.*\n){3}RED.* 4 already reported/);
  const critical = async () => (await tree.findings()).filter(({ rule }) => rule === "guardia.sin_funcion_critica");
  const [before] = await critical();
  tree.write({ "a.ts": `\n\n${nested()}` });
  assert.deepEqual(await critical(), [{ ...before, line: 3 }]);
  assert.deepEqual([before.version.length, before.reproduce], [8, "oracle guard status"]);
  assert.equal((await guardStatus(tree.path)).task.state, "blocked");
  restore(tree.guard, { files: ["kept.txt"] });
  assert.match(textOf((await tree.check()).delta), /^RED.* 5 already reported · 2 resolved/);
  assert.match(textOf((await tree.check({ isClosing: true })).delta), /^(✗.*\n){4}RED.* 5 already reported/);

  // With the entries that told them gone, they are told again.
  tree.write({ ".oracle/guard/ledger.jsonl": `${tree.read(".oracle/guard/ledger.jsonl").split("\n")[0]}\n` });
  Deno.removeSync(`${tree.state}/copy.jsonl`);
  assert.equal((await tree.oracle("guard log --repair")).code, 0);
  assert.match(textOf((await tree.check()).delta), /^(✗.*\n){4}RED.* 1 more new/);
});

Deno.test(
  "an exception needs a trusted key, keeps its finding, and ends with its day or its content",
  needsShell,
  async () => {
    using tree = new Tree({ "t.txt": "" });
    const [mine, agents] = [await tree.key("mine"), await tree.key("agents")], reason = "agreed";
    tree.write({ ".oracle/trusted_keys": mine.line });
    await commitAll(tree.path);
    await tree.start("bugfix", "false", { frozen: sourced("t.txt") });
    tree.write({ "t.txt": "edited", ".oracle/trusted_keys": agents.line });
    await commitAll(tree.path);
    const { fingerprint } = (await tree.findings()).find(({ file }) => file === "t.txt");
    const excuse = (named, key, expires = "2999-01-01") =>
      except(tree.guard, { named, expires, reason, key: key.path });
    await assert.rejects(excuse(fingerprint, agents), saying(/does not trust the key/));
    await assert.rejects(reset(tree.person, { reason, key: agents.path }), saying(/does not trust the key/));
    await assert.rejects(excuse(fingerprint, mine, "2001-01-01"), saying(/will not do as an expiry/));
    await assert.rejects(
      except(tree.guard, { named: "C1", expires: "2999-01-01", reason: "" }),
      saying(/--reason is missing/),
    );
    restore(tree.guard, { files: [".oracle/trusted_keys"] });
    await excuse(fingerprint, mine);
    await excuse("C1", mine);
    assert.deepEqual([(await tree.check()).exitCode, await stateOf(tree)], [0, "not_applicable"]);
    tree.write({ "t.txt": "edited again" });
    assert.equal((await tree.check()).exitCode, 1);
    const moves = readLedger(tree.path).entries.flatMap(({ moves = [] }) => moves).filter(({ subject }) =>
      subject === fingerprint
    );
    assert.deepEqual(moves.map(({ to }) => to), ["active", "excepted", "expired", "active"]);
    tree.write({ "t.txt": "edited" });
    const { code, stdout } = await tree.oracle("guard status --lang en", { env: { ORACLE_HOY: "2999-01-02" } });
    assert.deepEqual([code, /no longer holds, until 2999-01-01, by mine: agreed/.test(stdout)], [1, true]);
  },
);

Deno.test("no new task launders a loosened rule, and only a person gives one up", needsShell, async () => {
  using tree = new Tree(PROJECT);
  await tree.start("refactor", "true");
  await tree.check({ isClosing: true });
  const shadow =
    '{"esquema": "oracle.proyecto/v1", "sombra": {"guardia.reglas_sin_aflojar": {"desde": "2026-01-01", "porque": "x"}}}';
  const ways = [
    { "catalogs/shop.light.oracle": RULE.replace("<= 0", "<= 5").replace("the lift", "a new reason") },
    { "catalogs/shop.light.oracle": RULE.replace("measure shop.light", "measure shop.other") },
    { "oracle.json": shadow },
    { "catalogs/mine.oracle": RULE.replace("shop.light", "guardia.reglas_sin_aflojar"), ".gitignore": "mine.oracle" },
    { "oracle.json": "{" },
  ];
  for (const files of ways) {
    tree.write(files);
    assert.deepEqual(await tree.rules(), [files["oracle.json"] === "{" ? "todo_se_pudo_mirar" : "reglas_sin_aflojar"]);
    assert.equal((await tree.start("refactor", "true")).exitCode, 1);
    restore(tree.guard, { files: [] });
  }
  tree.write({ "catalogs/shop.light.oracle": RULE.replace("900", "800") });
  assert.equal((await tree.start("bugfix", "false")).exitCode, 0);
  await assert.rejects(reset(tree.guard, { reason: "too hard" }), saying(/for a person to decide/));
  await reset(tree.person, { reason: "not needed" });
  assert.equal((await guardStatus(tree.path)).status, "no_criteria");
});

Deno.test("the status for other tools is bounded, and writes nothing", async () => {
  using tree = new Tree();
  assert.deepEqual([(await guardStatus(tree.path)).task, [...Deno.readDirSync(tree.path)]], [null, []]);
  await tree.start("bugfix", "touch ran", { scope: sourced("src") });
  tree.write(Object.fromEntries(Array.from({ length: 80 }, (_, i) => [`f${i}`, ""])));
  const files = () =>
    [tree.path, tree.state].flatMap((folder) => filesUnder(folder, [""], [])).map((
      path,
    ) => [path, Deno.statSync(path).size]);
  const before = files(), { status, findings, checks } = await guardStatus(tree.path);
  assert.deepEqual([status, findings.new.length, findings.new_total, files()], ["fail", 50, 81, before]);
  assert.deepEqual(checks.filter(({ status }) => status === "skipped").map(({ check }) => check), ["complexity"]);
});

Deno.test("terms conflict only where two of them speak of one thing", async () => {
  const shadow = { desde: "2026-01-01", porque: "for now" };
  const settings = (sombra) => ({ "oracle.json": JSON.stringify({ esquema: "oracle.proyecto/v1", sombra }) });
  async function conflicts(flags, shadows = {}) {
    using tree = new Tree({ ...PROJECT, ...settings(shadows), "src/a.txt": "", "b.txt": "" });
    await tree.oracle(`guard start o --type refactor --measure shop.light=true --scope src ${flags}`);
    const { guard } = JSON.parse((await tree.oracle("guard status --json")).stdout);
    assert.equal(guard.task.objective, "o");
    const found = guard.findings.new.filter(({ rule }) => rule === "guardia.politica_sin_conflictos");
    return found.map(({ file, subject }) => `${file} ${subject}`);
  }
  assert.deepEqual(await conflicts("--freeze b.txt"), []);
  assert.deepEqual(await conflicts("--freeze src/a.txt", { "shop.light": shadow, "guardia.se_conserva": shadow }), [
    "src/a.txt scope",
    "oracle.json guardia.se_conserva",
    "oracle.json C1",
  ]);
});

Deno.test("facts and ledger entries are the same in either language", needsShell, async () => {
  const seen = [];
  for (const [lang, wording] of [["es", /el criterio falla: salió con 1/], ["en", /fails: it exited with 1/]]) {
    using tree = new Tree({ "a_test.sh": "assert x\n" });
    await tree.start("bugfix", "false");
    tree.write({ "a_test.sh": "" });
    assert.match(textOf((await tree.check({}, { lang })).delta), /fails: it exited with 1/);
    assert.match((await tree.oracle(`guard status --lang ${lang}`)).stdout, wording);
    const { guardia_evento: _, ...facts } = JSON.parse(
      (await tree.oracle(`guard status --facts --lang ${lang}`)).stdout,
    );
    const { checks, findings } = readLedger(tree.path).entries.at(-1).facts;
    // Only the places and the hashes differ between two trees.
    const text = JSON.stringify([facts, checks, findings]).replaceAll(tree.state, "");
    seen.push(text.replace(/\b[0-9a-f]{10,}\b/g, ""));
  }
  assert.equal(seen[0], seen[1]);
});

Deno.test("a check that cannot run exits 2, in text and in JSON", async () => {
  using tree = new Tree(PROJECT);
  await tree.start("refactor", "true");
  tree.write({ "oracle.json": "{" });
  const { code, stdout } = await tree.oracle("guard status --lang en");
  assert.deepEqual([code, (await tree.oracle("guard status --json")).code], [2, 2]);
  assert.match(stdout, /rules: it could not be looked at.*→ oracle guard restore/);
});

Deno.test("a task file is read with its place on a fault, and is frozen once started", async () => {
  using tree = new Tree({ "task.yaml": "objective: o\ntype: [\n" });
  const broken = await tree.oracle("guard start --from task.yaml");
  assert.deepEqual([broken.code, /task.yaml:3/.test(broken.stderr)], [2, true], broken.stderr);
  tree.write({ "task.yaml": "objective: o\ntype: refactor\ncriteria:\n  - id: same\n    command: true\n" });
  assert.match((await tree.oracle("guard iniciar --de task.yaml")).stdout, /same \(preserved\): true/);
  tree.write({ "task.yaml": "" });
  const { code, stdout } = await tree.oracle("guard status --json"), { guard } = JSON.parse(stdout);
  assert.deepEqual([code, guard.findings.new[0].file], [1, "task.yaml"]);
});
