import assert from "node:assert/strict";
import { join } from "node:path";
import { showLog } from "../../../plugins/guard/log.ts";
import { append } from "../../../plugins/guard/store/append.ts";
import { lineOf, readLedger } from "../../../plugins/guard/store/ledger.ts";
import { LEDGER_FILE } from "../../../plugins/guard/store/places.ts";
import { ORACLE, REPO, run } from "../../support/command.ts";
import { needsShell, PROJECT, saying, Tree } from "./tree.ts";

const writer = (
  tree,
  count,
) => [...ORACLE.slice(0, -1), join(REPO, "tests/plugins/guard/ledger_writer.ts"), tree.path, String(count)];
const hashesIn = (text) => text.match(/^[0-9a-f]{64}$/gm) ?? [];
const note = (tree, reason = "") => append(tree.path, () => ({ action: "check", facts: { reason } }));
const exitOf = async (tree, options = {}) => (await showLog(tree.guard, options)).exitCode;

async function assertKept(tree, acknowledged) {
  const kept = new Set(readLedger(tree.path).entries.map(({ hash }) => hash));
  assert.ok(acknowledged.length > 0);
  assert.deepEqual([acknowledged.filter((hash) => !kept.has(hash)), await exitOf(tree)], [[], 0]);
}

Deno.test("eight writers at once lose nothing", async () => {
  using tree = new Tree();
  const results = await Promise.all(Array.from({ length: 8 }, () => run(writer(tree, 8))));
  await assertKept(tree, results.flatMap(({ stdout }) => hashesIn(stdout)));
  assert.deepEqual(readLedger(tree.path).entries.map(({ seq }) => seq), Array.from({ length: 64 }, (_, i) => i + 1));
});

Deno.test("a writer that is killed loses nothing acknowledged, and leaves no lock or false alarm", async () => {
  using tree = new Tree();
  for (let round = 0; round < 6; round++) {
    const [program, ...args] = writer(tree, 1e6), child = new Deno.Command(program, { args, stdout: "piped" }).spawn();
    let printed = "";
    for await (const text of child.stdout.pipeThrough(new TextDecoderStream())) {
      if (printed === "") setTimeout(() => child.kill("SIGKILL"), round * 3);
      printed += text;
    }
    assert.equal((await child.status).success, false);
    await assertKept(tree, hashesIn(printed));
  }
});

Deno.test("a write cut short at any of its steps is dropped by the next", async () => {
  for (const [inCopy, inTree] of [[1, 0], [Infinity, 0], [Infinity, 20], [Infinity, Infinity]]) {
    using tree = new Tree();
    const { hash, ...first } = note(tree), { line } = lineOf({ ...first, seq: 2, prev: hash });
    Deno.writeTextFileSync(join(tree.state, "copy.jsonl"), line.slice(0, inCopy), { append: true });
    Deno.writeTextFileSync(tree.at(LEDGER_FILE), line.slice(0, inTree), { append: true });
    await assertKept(tree, [hash]);
    await assertKept(tree, [hash, note(tree, "next").hash]);
    assert.equal(tree.read(LEDGER_FILE).split("\n").length, 3);
  }
});

Deno.test("with no room left, a write fails aloud, and what came before stands", needsShell, async () => {
  using tree = new Tree();
  await run(writer(tree, 1));
  const { code, stdout, stderr } = await run([
    "sh",
    "-c",
    `trap '' XFSZ; ulimit -f 40; exec "$@"`,
    "sh",
    ...writer(tree, 99),
  ]);
  assert.notEqual(code, 0);
  assert.match(stderr, /copy\.jsonl.*os error/);
  await assertKept(tree, hashesIn(stdout));
  await assertKept(tree, [...hashesIn(stdout), note(tree).hash]);
});

Deno.test("each way to tamper shows, hides no entry, and is repaired on the record", async () => {
  const rechained = (text) => {
    let prev = "0".repeat(64);
    return text.trim().split("\n").map((line) => {
      const { hash: _, ...body } = JSON.parse(line.replace("second", "forged")), made = lineOf({ ...body, prev });
      prev = made.hash;
      return made.line;
    }).join("");
  };
  const editing = (change) => (tree) => tree.write({ [LEDGER_FILE]: change(tree.read(LEDGER_FILE), tree) });
  const ways = {
    edited: editing((text) => text.replace("second", "forged")),
    rechained: editing(rechained),
    truncated: editing((text) => text.replace(/[^\n]+\n$/, "")),
    reordered: editing((text) => `${text.trim().split("\n").reverse().join("\n")}\n`),
    extended: editing((text, tree) =>
      text + lineOf({ format: "oracle.registro/v1", prev: readLedger(tree.path).head.hash }).line
    ),
    deleted: (tree) => tree.remove(".oracle"),
    headless: (tree) => Deno.removeSync(tree.state, { recursive: true }),
    copyless: (tree) => Deno.removeSync(join(tree.state, "copy.jsonl")),
  };
  for (const [name, tamper] of Object.entries(ways)) {
    using tree = new Tree();
    const hashes = ["first", "second", "third"].map((reason) => note(tree, reason).hash);
    tamper(tree);
    assert.equal(await exitOf(tree), 1, name);
    if (name === "headless") assert.throws(() => note(tree), saying(/oracle guard log --repair/));
    else hashes.push(note(tree).hash);
    assert.deepEqual([await exitOf(tree), await exitOf(tree, { repair: true })], [1, 0], name);
    await assertKept(tree, hashes);
    assert.equal(readLedger(tree.path).entries.at(-1).facts.result, name === "headless" ? "unverified" : "restored");
  }
});

Deno.test("a project's measure can judge the ledger, and a later format is refused", async () => {
  using tree = new Tree({
    ...PROJECT,
    "catalogs/team.no_checks.oracle":
      'none team.no_checks:\n    from guardia_evento e\n    where e.accion == "check"\n    threshold <= 0 by convention\n    blind_spot "x"\n',
  });
  note(tree);
  const { code, stdout } = await tree.oracle("guard log");
  assert.deepEqual([code, /✗ team.no_checks/.test(stdout)], [1, true], stdout);
  Deno.writeTextFileSync(join(tree.state, "head.json"), '{"format": "oracle.registro/v2"}');
  await assert.rejects(exitOf(tree, { repair: true }), saying(/update Oracle/));
});
