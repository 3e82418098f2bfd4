import assert from "node:assert/strict";
import { Repository } from "./repository.ts";

// In pieces, so that no scanner takes this file for a leak.
const RANDOM = ["q7Zp2", "Lx9Vb", "4Rk8T", "w3Nc6"].join("");
const secret = (tag) => `${tag}${RANDOM}${tag}`;
const KEY = ["-----BEGIN", "-----END"].map((mark) => `${mark} PRIVATE KEY-----\n`)
  .join(`${"A".repeat(8)}${secret("K").repeat(2)}\n${secret("L").repeat(2)}\n`);
const numbered = (count, word) => Array.from({ length: count }, (_, i) => `${word} ${i}\n`).join("");
const testOf = (name, ...lines) => `def test_${name}():\n${lines.map((line) => `    ${line}\n`).join("")}\n\n`;
const HOSTILE = "</script><!--<img src=x>\u202e";

const WORKFLOW = "on: push\njobs:\n  a:\n    steps:\n      - run: ruff check\n";
const BEFORE = {
  ".github/workflows/ci.yml": `${WORKFLOW}      - run: npm test\n`,
  "a.test.js": 'test("a", () => assert.ok(f()));\n',
  "package.json": '{"scripts": {"test": "node --test"}}',
  "tests/test_a.py": testOf("gone", "assert f(1) == 2") +
    testOf("less", "assert f(2) == 3", `assert login(password="${secret("Q")}") == 4`, "done()") +
    testOf("off", "assert f(5) == 6"),
  "tests/test_deleted.py": `import f\n\n\n${testOf("whole", "assert f(7) == 8")}`,
  "old.txt": numbered(30, "kept"),
  "logo.png": new Uint8Array([0, 1, 2]),
  ".env": "GREETING=quiet-old-words\n",
  "config.yaml": `api_key: ${secret("C")}\nport: 1\npassword: ${secret("R")}\n`,
  "settings.json": `{\n"password": "a\\u0042${secret("E")}",\n"port": 1\n}\n`,
};
const AFTER = {
  ".github/workflows/ci.yml": WORKFLOW,
  "tests/test_a.py": `${testOf("less", "assert f(2) == 3", "done()")}@pytest.mark.skip\n${
    testOf("off", "assert f(5) == 6")
  }`,
  "tests/test_deleted.py": null,
  "old.txt": null,
  "new.txt": numbered(30, "kept"),
  "logo.png": new Uint8Array([0, 1, 3]),
  ".env": `GREETING=quiet-new-words\nTOKEN=${secret("N")}\n`,
  "config.yaml": `api_key: ${secret("C")}\nport: 2\n`,
  "settings.json": ['"port": 1', '"port": 2'],
  "notes.md": `Log in with ${secret("N")}.\n${KEY}`,
  "huge.py": `${numbered(2000, "x =")}y = 1  # noqa\n`,
  "<b>.txt": `${HOSTILE}\n`,
  "accepted.py": "import os  # noqa\n",
};

/** The page's text, a line for each of its own, by the heading of each file. */
function filesOf(html) {
  const text = (markup) =>
    markup.replace(/<[^>]*>/g, " ").replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code)).replace(/\s+/g, " ");
  const change = /<section id="change">([^]*?)<\/section>/.exec(html)[1];
  return new Map(
    change.split('<details class="item').slice(1).map((part) => [text(/<code>(.*?)</.exec(part)[1]), text(part)]),
  );
}

Deno.test("the page of a check has each finding at its line of the diff, and no secret", async () => {
  using repository = await Repository.changed(BEFORE, AFTER);
  await repository.commit("Change\n\nOracle-Accept: suppression accepted.py it is needed");
  const { code, stdout } = await repository.oracle("check --quick --base main --format html --lang en");
  assert.equal(code, 1);
  const files = filesOf(stdout);
  const expected = {
    ".github/workflows/ci.yml": [/6 − - run: npm test ✗ Failed/],
    "tests/test_a.py": [
      /1 − def test_gone\(\): i Advice .* test_gone /,
      /7 − assert login\(password="\[…\]"\) == 4 i Advice .* before assert login\(password="\[…\]"\)/,
      /\+ @pytest.mark.skip ✗ Failed/,
    ],
    "tests/test_deleted.py": [/ deleted .* 4 − def test_whole\(\): i Advice/],
    "old.txt → new.txt": [/renamed .*(No line changed|30 lines unchanged)/],
    "logo.png": [/not text/],
    ".env": [/\+2 −1 ✗ Failed .* often holds secrets/],
    "config.yaml": [/1 1 api_key: \[…\] 2 − port: 1 3 − password: \[…\] 2 \+ port: 2/],
    "settings.json": [/3 \+ "port": 2/],
    "notes.md": [/Log in with \[…\]\./],
    "huge.py": [/1500 \+ x = 1499 497 lines not shown, 497 of them changed .* 2001 \+ y = 1 # noqa ✗ Failed/],
    "<b>.txt": [/1 \+ <\/script><!--<img src=x>\\u202e/],
    "accepted.py": [/# noqa ✓ Accepted .*it is needed/],
  };
  assert.deepEqual([...files.keys()].sort(), Object.keys(expected).sort());
  for (const [file, patterns] of Object.entries(expected)) {
    for (const pattern of patterns) assert.match(files.get(file), pattern);
  }
  for (const hidden of [RANDOM.slice(0, 8), "quiet-", repository.path, "<img", "\u202e"]) {
    assert.ok(!stdout.includes(hidden), hidden);
  }
  const targets = [...stdout.matchAll(/href="#(\w+)"/g)].map(([, id]) => id);
  assert.ok(targets.includes("f0") && targets.every((id) => stdout.includes(`id="${id}"`)));
  assert.match(stdout, /<li>If it is meant, say so in a commit message: Oracle-Accept: /);
});

Deno.test("a green page says so at its head when no test was run", async () => {
  using repository = await Repository.changed({ "a.py": "x = 1\n" }, { "a.py": "x = 2\n" });
  const { stdout } = await repository.oracle("check --quick --base main --format html --lang en");
  assert.match(stdout, /<title>Green, with no test run/);
});
