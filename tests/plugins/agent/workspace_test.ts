import assert from "node:assert/strict";
import { approveSkill, listSkills } from "../../../plugins/agent/listings.ts";
import { assertEach, call, hasSandbox, Home, py, script, ts } from "./support.ts";

const list = call("list_workspace"), make = ts("Deno.writeTextFileSync('/workspace/made.txt', 'x')");

Deno.test("files last for one execution, one run, or from run to run", async () => {
  using home = new Home();
  const listed = async (workspaceMode, ...actions) =>
    (await home.run(script([...actions, list], "x"), { workspaceMode, attachments: { "in.csv": "a" } })).seen.at(-1);
  assert.equal(await listed("off", make), "ok: in.csv\t1 B");
  assert.equal(await listed("run", make), "ok: in.csv\t1 B\nmade.txt\t1 B");
  assert.equal(await listed("run"), "ok: in.csv\t1 B");
  await listed("persistent", make);
  assert.equal(await listed("persistent"), "ok: in.csv\t1 B\nmade.txt\t1 B");
});

Deno.test("the quota and the time limit hold, and paths stay inside", async () => {
  using home = new Home();
  const run = await home.run(
    script([
      ts("Deno.writeTextFileSync('kept', 'x'.repeat(20000))"),
      call("write_file", { path: "big", content: "x".repeat(20000) }),
      call("write_file", { path: "../out", content: "x" }),
      call("read_file", { path: home.at("config/.keep") }),
      call("read_file", { path: "kept" }),
    ], "x"),
    { quotaMiB: 0.01, attachments: { kept: "before" } },
  );
  assertEach(run.seen, [/^failed.*quota/, /^failed.*quota/, /not a path inside/, /not a path inside/, /^ok: before$/]);
  assertEach((await home.run(script([ts("for (;;);")], "x"), { codeSeconds: 0.3 })).seen, [/^failed.*limit of 0.3 s/]);
  await assert.rejects(home.run([], { attachments: { "../a": "" } }), /no es una ruta/);
});

Deno.test("artifacts are delivered, and replace nothing", async () => {
  using home = new Home({ "out/made.txt": "mine" });
  const deliver = (args) => call("deliver_artifact", args);
  const { artifacts } = await home.run(
    script([make, deliver({ path: "made.txt" }), deliver({ path: "../.envrc", content: "y" })], "x"),
    { deliverTo: home.at("out") },
  );
  assert.deepEqual(artifacts.map(({ path }) => path), [home.at("out/made-2.txt"), home.at("out/_envrc")]);
  assert.deepEqual(["made.txt", "made-2.txt", "_envrc"].map((name) => home.read(`out/${name}`)), ["mine", "x", "y"]);
  await assert.rejects(home.run([], { deliverTo: home.at("config") }), /lo que lo gobierna/);
});

Deno.test(
  "Python and commands run, and no link or pipe that they leave is followed",
  { ignore: !hasSandbox },
  async () => {
    using home = new Home({ "private/secret.txt": "hush" });
    const run = await home.run(
      script([
        py("print(sum(map(int, open('/workspace/n.csv'))))"),
        call("run_command", {
          command: `ln -s ${home.at("private/secret.txt")} file; ln -s ${home.at("private")} folder; mkfifo pipe`,
        }),
        call("read_file", { path: "file" }),
        call("deliver_artifact", { path: "folder/secret.txt" }),
        call("write_file", { path: "folder/secret.txt", content: "mine" }),
        list,
      ], "579"),
      { attachments: { "n.csv": "123\n456\n" } },
    );
    assertEach(run.seen, [/^ok: 579/, /^ok/, /no file/, /no file/, /^ok/, /^ok: folder\/secret.txt\t4 B\nn.csv\t8 B$/]);
    assert.equal(home.read("private/secret.txt"), "hush");
  },
);

const standings = (home) =>
  Object.fromEntries(
    JSON.parse(listSkills({ dataDir: home.at("data"), json: true }).data).items.map((
      item,
    ) => [item.name, item.standing]),
  );

Deno.test("a skill is usable only once its tests pass, as it was tested, and approved if it wants privilege", async () => {
  using home = new Home();
  const code = "export const run = ({ n }: { n: number }) => n * 2;", tests = [{ args: { n: 2 }, expected: 4 }];
  const propose = (name, more) =>
    call("propose_skill", { name, description: "Doubles", language: "typescript", code, tests, ...more });
  const reader = { code: "const run = ({ n }) => n ? 4 : Deno.readTextFileSync('a.txt');", privileges: ["workspace"] };
  const first = await home.run(
    script([
      propose("wrong", { tests: [{ args: { n: 2 }, expected: 5 }] }),
      propose("bare", { tests: [] }),
      propose("reader", reader),
      propose("double"),
      ...["wrong", "reader", "double"].map((name) => call(`skill_${name}`, { n: 210 })),
    ], "420"),
    { learnSkills: true },
  );
  assertEach(first.seen, [
    /failed its tests \(4 ≠ 5\)/,
    /has no tests/,
    /waits for a person/,
    /usable/,
    /no tool/,
    /no tool/,
    /^ok: 420/,
  ]);
  assert.deepEqual([first.failing, standings(home)], [[], {
    wrong: "failed",
    bare: "untested",
    reader: "waiting",
    double: "active",
  }]);

  const hashOf = (name) => JSON.parse(home.read("data/skills.json")).items.find((item) => item.name === name).hash;
  assert.throws(
    () => approveSkill({ dataDir: home.at("data"), name: "reader", hash: hashOf("double") }),
    /no es el hash/,
  );
  assert.throws(
    () => approveSkill({ dataDir: home.at("data"), name: "wrong", hash: hashOf("wrong") }),
    /no se puede aprobar/,
  );
  assert.match(
    (await home.agent(["skills", "reader"])).stdout,
    new RegExp(`readTextFileSync[^]*approve reader ${hashOf("reader").slice(0, 12)}`),
  );
  assert.equal((await home.agent(["approve", "reader", hashOf("reader").slice(0, 12)])).stdout, "reader: approved\n");
  home.write({ "data/skills.json": home.read("data/skills.json").replaceAll("n * 2", "n * 3") });
  const uses = [call("skill_reader", { n: 0 }), call("skill_double", { n: 1 })];
  const second = await home.run(script(uses, "hello"), { learnSkills: true, attachments: { "a.txt": "hello" } });
  assertEach(second.seen, [/^ok: "hello"/, /no tool/]);
  assert.equal(standings(home).double, "changed");
});

Deno.test("modules are harvested by their self-tests, offered to the planner, and lose that when edited", async () => {
  using home = new Home();
  const module = (test, more = "") =>
    `export function half(n) { return n / 2; }\n${more}\nif (import.meta.main) { ${test} }\n`;
  const check = (value) => `if (half(8) !== ${value}) throw new Error("no");`;
  const files = {
    "good.ts": module(check(4), "export const RATE = 4242;"),
    "bad.ts": module(check(5)),
    "mute.ts": module("console.log(half(8))"),
    "online.ts": module(check(4), "export const get = (url) => fetch(url);"),
  };
  const writes = Object.entries(files).map(([path, content]) => call("write_file", { path, content })),
    persistent = { workspaceMode: "persistent" };
  await home.run(script(writes, "x"), { ...persistent, harvest: false });
  assert.deepEqual(standings(home), {});
  await home.run(script([list], "x"), persistent);
  assert.deepEqual(standings(home), {
    "bad.ts": "failed",
    "good.ts": "active",
    "mute.ts": "untested",
    "online.ts": "waiting",
  });

  const reuse = await home.run(
    script([ts("import { half, RATE } from './good.ts'; console.log(half(782), RATE)")], "391 and 4242"),
    persistent,
  );
  assert.match(reuse.requests[0].messages[1].text, /write them again:\n- good.ts: half\(n\), RATE\n\n/);
  assert.match(reuse.report, /^391 and 4242 \[⚠ typed/);
  home.write({ "data/workspace/good.ts": module(check(3)) });
  assert.equal(standings(home)["good.ts"], "changed");
});

Deno.test("skills and modules in Python", { ignore: !hasSandbox }, async () => {
  using home = new Home();
  const skill = {
    name: "pair",
    description: "d",
    code: "def run(s):\n  return {'b': s, 'a': 1.0}",
    tests: [{ args: { s: "ñ'\"\n" }, expected: { a: 1, b: "ñ'\"\n" } }],
  };
  const content = "def one():\n  return 1\nif __name__ == '__main__':\n  assert one() == 1\n";
  await home.run(script([call("propose_skill", skill), call("write_file", { path: "m.py", content })], "x"), {
    learnSkills: true,
    workspaceMode: "persistent",
  });
  assert.deepEqual(standings(home), { pair: "active", "m.py": "active" });
});

Deno.test("a skill's parameter whose example is null takes any value", async () => {
  using home = new Home();
  const proposal = call("propose_skill", {
    name: "square",
    description: "Squares",
    language: "typescript",
    code: "function run({ n }) { return (n ?? 0) ** 2; }",
    tests: [{ args: { n: null }, expected: 0 }],
  });
  const run = await home.run(script([proposal, call("skill_square", { n: 17 })], "289"), { learnSkills: true });
  assertEach(run.seen, [/^ok: .*usable/, /^ok: 289/]);
});
