import assert from "node:assert/strict";
import { readFrontMatter, setKeyInFile, withKey } from "../../../app/contracts/front_matter.ts";
import { Folder } from "../../support/command.ts";

const read = (text) => readFrontMatter({ file: "a.md", text });

Deno.test("front matter reads as PyYAML reads it, with lines", () => {
  const matter = read(
    "\uFEFF---\r\na: yes\r\nb: y\r\nc: 1e3\r\nd: 1\r\nd: 2\r\ne:\r\n  f: 2026-01-02\r\ng: 1.5\r\n---\r\nx\r\n---\r\n",
  );
  assert.deepEqual(matter.data, { a: true, b: "y", c: "1e3", d: 2, e: { f: "2026-01-02" }, g: 1.5 });
  assert.deepEqual([matter.body, matter.bodyLine], ["x\n---\n", 11]);
  assert.deepEqual([["d"], ["e", "f"], ["e", "no"], ["no"]].map((keys) => matter.lineOf(...keys)), [6, 8, 7, 1]);
});

Deno.test("front matter that cannot be read names its line", () => {
  const broken = {
    "x": 1,
    "---\na: 1\n": 1,
    "---\na: 1\nb: c: d\n---\n": 3,
    "---\n- a\n---": 2,
    "---\na: *x\n---": 2,
    "---\na: &x [*x]\n---": 2,
  };
  for (const [text, line] of Object.entries(broken)) {
    assert.throws(() => read(text), ({ diagnostics }) => diagnostics[0].span.line === line, text);
  }
});

Deno.test("setting a key leaves every other byte", () => {
  const heads = {
    "a:   1 # c\n": 'a:   1 # c\nk: "v"\n',
    "k: old  # c\na: 1\n": 'k: "v"  # c\na: 1\n',
    "k:\na: 1\n": 'k: "v"\na: 1\n',
    "k: # c\na: 1\n": 'k: "v" # c\na: 1\n',
    "k: >\n  old\na: 1\n": 'k: "v"\na: 1\n',
    "k: 1\nk: 2\n": 'k: 1\nk: "v"\n',
    "  a:\n    k: 1\n": '  a:\n    k: 1\n  k: "v"\n',
    "k: v\n": "k: v\n",
  };
  for (const [before, after] of Object.entries(heads)) {
    for (const lineEnd of ["\n", "\r\n", "\r"]) {
      const whole = (head) => `\uFEFF---\n${head}---\nk: body`.replaceAll("\n", lineEnd);
      assert.equal(withKey({ file: "a.md", text: whole(before) }, "k", "v"), whole(after));
    }
  }
  assert.throws(() => withKey({ file: "a.md", text: "---\n{a: 1}\n---\n" }, "k", "v"), /no se puede escribir/);
  using folder = new Folder({
    "a.md": "\uFEFF---\n---\n",
    "b.md": Uint8Array.from("---\n---\n\xf1", (c) => c.charCodeAt(0)),
  });
  assert.deepEqual([1, 2].map(() => setKeyInFile(folder.at("a.md"), "k", "v")), [true, false]);
  assert.deepEqual(Deno.readFileSync(folder.at("a.md")), new TextEncoder().encode('\uFEFF---\nk: "v"\n---\n'));
  assert.throws(() => setKeyInFile(folder.at("b.md"), "k", "v"), /UTF-8/);
});
