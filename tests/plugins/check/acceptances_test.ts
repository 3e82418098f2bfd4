import assert from "node:assert/strict";
import { accepts, readAcceptances } from "../../../plugins/check/acceptances.ts";
import { readChange } from "../../../plugins/check/change.ts";
import { lineText, parseLine } from "../../../plugins/check/review/line.ts";
import { generateKey } from "../../../app/system/signing.ts";
import { Folder } from "../../support/command.ts";
import { Repository } from "./repository.ts";

const FILE = ".oracle/accepted";

async function acceptancesOf(repository) {
  return await readAcceptances(await readChange(repository.path, "main", await repository.git("rev-parse", "main")));
}

const accept = (repository, ...args) =>
  repository.oracle(["check", "accept", ...args, "--base", "main", "--lang", "en"]);

Deno.test("a line is a rule, a file that may be quoted, and a reason", () => {
  for (
    const [text, files, reason] of [
      ["unreadable a.py it is a template", "a.py", "it is a template"],
      [' unreadable\t"my docs/a.py"  two  spaces ', "my docs/a.py", "two spaces"],
      ["unreadable 'my docs/*' it's fine", "my docs/*", "it's fine"],
      ['equipo.propia "a\\"b.py" "quoted"', 'a"b.py', '"quoted"'],
    ]
  ) {
    const line = parseLine(text);
    assert.deepEqual([line.files, line.reason, line.malformed], [files, reason, undefined]);
    assert.deepEqual(parseLine(lineText(line)), line);
  }
  for (
    const [text, why] of [
      ["", /file is missing/],
      ["unreadable", /file is missing/],
      ["unreadable a.py", /reason is missing/],
      ["unreadable a.py oracle.firma/v1:a:b:c", /reason is missing/],
      ['unreadable "a b.py because', /quotes/],
      ["unreadabel a.py because", /no rule.*unreadable/],
      ["* * everything", /no rule/],
    ]
  ) assert.match(parseLine(text).malformed.en, why);
});

Deno.test("an acceptance covers a path, a folder or a glob, and a malformed one nothing", () => {
  const covered = (files, path, more) => accepts({ rule: "skip", files, ...more }, ["skip"], path);
  for (const files of ["app/[id]/a.ts", "./app/", "app", "**/*.ts", "."]) assert.ok(covered(files, "app/[id]/a.ts"));
  for (const files of ["ap", "*.ts", "!other"]) assert.ok(!covered(files, "app/[id]/a.ts"));
  assert.ok(!covered("a.ts", "a.ts", { malformed: {} }));
  assert.ok(!covered("a.ts", "a.ts", { rule: "secret" }));
});

Deno.test("they are read from the commits since the fork, and from the lines that the change adds", async () => {
  const old = ["unreadable old.py from the base", "unreadable twice.py again"];
  using repository = await Repository.changed({ [FILE]: `${old.join("\n")}\n` });
  repository.write({ [FILE]: `${old[1]}\n\n# a note\n  ${old[0]}\nunreadable c.py committed\n` });
  await repository.commit(
    "Fix\n\nOracle-Accept: unreadable a.py one\nText, not Oracle-Accept: x\n  oracle-acepto: unreadable b.py",
  );
  repository.write({ [FILE]: `${repository.read(FILE)}${old[1]}` });
  const id = (await repository.git("rev-parse", "HEAD")).slice(0, 7);
  const read = (await acceptancesOf(repository)).map((each) => [each.files, each.source, each.author, !each.malformed]);
  assert.deepEqual(read, [
    ["a.py", id, "t", true],
    ["b.py", id, "t", false],
    ["c.py", `${FILE}:5`, "t", true],
    ["twice.py", `${FILE}:6`, "", true],
  ]);
});

Deno.test("a file that git ignores, or of a later format, is reported and never written", async () => {
  for (
    const [before, text, why] of [
      [{ ".gitignore": ".oracle/\n" }, "", /git ignores/],
      [{}, "# oracle.aceptados/v2\n", /oracle.aceptados\/v2/],
    ]
  ) {
    using repository = await Repository.changed({ ...before, "a.py": "" }, { [FILE]: `${text}unreadable a.py why\n` });
    const [{ malformed }] = await acceptancesOf(repository);
    assert.match(malformed.en, why);
    const { code, output } = await accept(repository, "unreadable", "a.py", "--reason", "why");
    assert.equal(code, 2);
    assert.match(output, why);
  }
});

Deno.test("`check accept` appends one line, and refuses what would accept nothing", async () => {
  using repository = await Repository.changed({ "a b.py": "" });
  for (const [rule, file, reason] of [["nope", "a b.py", "x"], ["unreadable", "c.py", "x"], ["unreadable", ".", " "]]) {
    assert.equal((await accept(repository, rule, file, "--reason", reason)).code, 2);
  }
  assert.equal((await accept(repository, "unreadable", "a b.py", "--reason", "one\nunreadable . two")).code, 0);
  assert.equal(repository.read(FILE), '# oracle.aceptados/v1\nunreadable "a b.py" one unreadable . two\n');
});

Deno.test("a signature holds for a key of the fork, and for the edit that was signed", async () => {
  using keys = new Folder();
  const trusted = await generateKey(keys.at("key"), "reviewer", undefined);
  const stranger = await generateKey(keys.at("other"), "stranger", undefined);
  using repository = await Repository.changed(
    { ".oracle/trusted_keys": `${trusted}\n`, "a.py": "1\n", "b.py": "1\n", "same.py": "", "a.bin": "\0a" },
    { ".oracle/trusted_keys": `${trusted}\n${stranger}\n`, "a.py": "2\n", "a.bin": "\0b" },
  );
  const sign = (files, key) => accept(repository, "unreadable", files, "--reason", "why", "--key", keys.at(key));
  assert.match((await sign("a.*", "key")).output, /signed by reviewer/);
  await sign("same.py", "key");
  assert.match((await sign("a.py", "other")).output, /does not trust/);
  const standings = async () => (await acceptancesOf(repository)).map((each) => each.signer ?? each.badSignature.en);
  const [stale, untrusted] = [
    "the files changed after it was signed",
    "it is signed by a key that the base does not trust",
  ];
  await repository.commit("Work");
  assert.deepEqual(await standings(), ["reviewer", "reviewer", untrusted]);

  repository.write({ "b.py": "2\n" });
  assert.deepEqual(await standings(), ["reviewer", stale, untrusted]);
  for (const edit of [{ "a.py": "3\n" }, { "a.bin": "\0c" }, { "a.txt": "" }]) {
    repository.write(edit);
    assert.equal((await standings())[0], stale);
    await repository.git("checkout", ".");
  }
  repository.remove("a.txt");
  repository.edit({ [FILE]: ["a.* why", "a.* another"] });
  assert.equal((await standings())[0], "its signature does not verify");
});

Deno.test("a signature for a finding from runs holds for the whole change", async () => {
  using keys = new Folder();
  const trusted = await generateKey(keys.at("key"), "reviewer", undefined);
  using repository = await Repository.changed(
    { ".oracle/trusted_keys": `${trusted}\n`, "a.py": "1\n", "test_a.py": "1\n" },
    { "a.py": "2\n", "test_a.py": "2\n" },
  );
  for (const rule of ["behaviour", "diff.toda_suite_informo", "unreadable"]) {
    await accept(repository, rule, "test_a.py", "--reason", "why", "--key", keys.at("key"));
  }
  const signers = async () => (await acceptancesOf(repository)).map(({ signer }) => signer);
  assert.deepEqual(await signers(), ["reviewer", "reviewer", "reviewer"]);
  repository.write({ "a.py": "3\n" });
  assert.deepEqual(await signers(), [undefined, undefined, "reviewer"]);
});
