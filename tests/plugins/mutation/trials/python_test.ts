import assert from "node:assert/strict";
import { join } from "node:path";
import { supervise } from "../../../../app/system/supervise.ts";
import { Folder, isInstalled } from "../../../support/command.ts";
import { fates, tried } from "./support.ts";

const suiteOf = (runner: "pytest" | "unittest", python = "python3") => ({
  runner,
  folder: "",
  words: [python, "-m", runner],
});
const hasPython = await isInstalled("python3", "--version");
const hasPytest = await isInstalled("python3", "-m", "pytest", "--version");
const env = { PYTEST_DISABLE_PLUGIN_AUTOLOAD: "1" };

const SHOP = `import functools, os
LAST = "a"[0]
def rate():
    return 3
RATE = rate()
@functools.cache
def table():
    return [7]
class Box(list):
    def __init__(self, items):
        super().__init__(items)
def scaled(factor):
    def scale(n):
        return n * factor
    return scale
double = scaled(len("ab"))
def numbers():
    yield 5
NUMBERS = numbers()
def leave(code):
    if code is None: os._exit(len("abc"))
def unused(a):
    return a
def apart():
    return "child"
`;
const TESTS = `import subprocess, sys, unittest, shop
class T(unittest.TestCase):
    def test_a_fills_the_cache(self):
        shop.table(), shop.leave("")
    def test_b_checks_the_cache(self):
        self.assertEqual(shop.table(), [7])
    def test_box(self):
        self.assertEqual(shop.Box("a"), ["a"])
    def test_closure(self):
        self.assertEqual([shop.double(3), next(shop.NUMBERS)], [6, 5])
    def test_process(self):
        subprocess.run([sys.executable, "-S", "-c", "import shop; assert shop.apart()"], check=True)
    def test_rate(self):
        self.assertTrue(shop.RATE)
`;

for (const [runner, isThere] of [["pytest", hasPytest], ["unittest", hasPython]] as const) {
  Deno.test(`${runner}: a fork gives each mutant the fate that a new process does`, { ignore: !isThere }, async () => {
    using root = new Folder({ "shop.py": SHOP, "test_shop.py": TESTS });
    const suite = { ...suiteOf(runner), env };
    const warm = await tried(root.path, suite, "shop.py");
    const fresh = await tried(root.path, suite, "shop.py", { isFresh: true });
    assert.deepEqual(fates(warm), fates(fresh));
    assert.deepEqual(Object.entries(fates(warm)).filter(([, fate]) => fate !== "killed"), [
      ["2:constante", "does_not_load"],
      ["4:constante", "survived"],
      ["21:comparador", "crashed"],
      ["21:sentencia", "unreached"],
      ["23:retorno", "unreached"],
    ]);
    const { by, reaching, output } = warm["11:sentencia"];
    assert.deepEqual([by.name, reaching], ["T::test_box", ["T::test_box"]]);
    assert.equal(by.message, fresh["11:sentencia"].by.message);
    assert.match(output, /test_shop\.py", line 8,/);
    assert.match(fresh["2:constante"].output, /\bshop\.py(", line |:)2\b/);
  });
}

const WORDS = {
  "shop.py": "SIZES = [\n    1,\n    2,\n    3,\n]\ndef size(n):\n    return SIZES[n]\nLAST = 9\n",
  "test_shop.py": `import pytest, shop
@pytest.mark.parametrize("n", [0] * 25 + [1, 0, 0])
def test_size(n): assert shop.size(n) == n + 1
def test_last(): assert shop.size(2)
`,
};
const WORDS_FATES = {
  "2:constante": "killed",
  "3:constante": "killed",
  "4:constante": "survived",
  "7:retorno": "killed",
  "8:constante": "survived",
};

Deno.test("plain tests that share a set-up are each reported by name", { ignore: !hasPytest }, async () => {
  using root = new Folder(WORDS);
  const trials = await tried(root.path, { ...suiteOf("pytest"), env }, "shop.py", { jobs: 1 });
  assert.deepEqual(fates(trials), WORDS_FATES);
  const { by, output } = trials["3:constante"];
  assert.deepEqual([by.name, by.message.split("\n")[0]], ["test_size[1]", "AssertionError: assert 3 == (1 + 1)"]);
  assert.match(output, /^FAILED test_size\[1\]/);
});

Deno.test("forks warn of nothing, so warnings as errors kill nothing", { ignore: !hasPytest }, async () => {
  using root = new Folder({ ...WORDS, "pytest.ini": "[pytest]\nfilterwarnings = error\n" });
  const trials = await tried(root.path, { ...suiteOf("pytest"), env }, "shop.py", { jobs: 1, lines: [7, 8] });
  assert.deepEqual(fates(trials), { "7:retorno": "killed", "8:constante": "survived" });
});

Deno.test("a test that fails only when it runs alone kills nothing", { ignore: !hasPython }, async () => {
  using root = new Folder({
    "shop.py": "def one():\n    return 1\n",
    "test_shop.py": `import unittest, shop
seen = []
class T(unittest.TestCase):
    def test_a(self): seen.append(1)
    def test_b(self): shop.one(), seen.pop()
`,
  });
  const trials = await tried(root.path, suiteOf("unittest"), "shop.py");
  assert.deepEqual(fates(trials), { "2:retorno": "survived", "2:constante": "survived" });
});

Deno.test("with every operator, a fork gives the fate that a new process does", { ignore: !hasPython }, async () => {
  using root = new Folder({
    "shop.py": `def codes(words, sep="-"):
    found = []
    for word in sorted(words,
                       key=len):
        if word.startswith("#") or not word: continue
        found += [word.strip()]
    return sep.join(found)
`,
    "test_shop.py": `import unittest, shop
class T(unittest.TestCase):
    def test(self): self.assertEqual(shop.codes(["bcd", "#", "e"]), "e-bcd")
`,
  });
  const all = async (isFresh) =>
    fates(await tried(root.path, suiteOf("unittest"), "shop.py", { operators: "all", isFresh }));
  const warm = await all(false);
  assert.deepEqual(warm, await all(true));
  assert.deepEqual([warm["1:texto"], warm["4:argumento_omitido"], warm["6:metodo"]], ["killed", "killed", "survived"]);
});

Deno.test("a process that a failed test leaves in its own session kills no later mutant", {
  ignore: !hasPython || Deno.build.os !== "linux",
}, async () => {
  using outside = new Folder({ lock: "" });
  using root = new Folder({
    "shop.py": "def strict(a):\n    return a\ndef loose(a):\n    return a\n",
    "test_shop.py": `import fcntl, subprocess, unittest, shop
class T(unittest.TestCase):
    def test(self):
        with open(${JSON.stringify(outside.at("lock"))}) as lock:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            server = subprocess.Popen(["sleep", "60"], stdin=lock, start_new_session=True)
        shop.loose(1), self.assertTrue(shop.strict(1)), server.kill(), server.wait()
`,
  });
  const trials = await tried(root.path, suiteOf("unittest"), "shop.py", { jobs: 1, checksKillersLater: true });
  assert.deepEqual(fates(trials), { "2:retorno": "killed", "4:retorno": "survived" });
});

Deno.test("an endless loop is a time-out, and the next mutant is still tried", { ignore: !hasPython }, async () => {
  using root = new Folder({
    "shop.py": "def wait(items):\n    while items:\n        items.pop()\n    return items\n",
    "test_shop.py": `import unittest, shop
class T(unittest.TestCase):
    def test(self): self.assertEqual(shop.wait([1]), [])
`,
  });
  const trials = await tried(root.path, suiteOf("unittest"), "shop.py", { jobs: 1 });
  assert.deepEqual(fates(trials), { "3:sentencia": "timeout", "4:retorno": "killed" });
});

Deno.test(
  "code that a child imports from the user's tree is not called unreached",
  { ignore: !hasPython },
  async () => {
    using root = new Folder({
      "src/shop.py": "def one():\n    return 1\n",
      "test_shop.py": `import subprocess, sys, unittest
class T(unittest.TestCase):
    def test(self): subprocess.run([sys.executable, "-B", "-c", "import shop; assert shop.one()"], env={}, check=True)
`,
    });
    await supervise(["python3", "-m", "venv", "--without-pip", root.at(".venv")], { seconds: 60 });
    const [{ name }] = Deno.readDirSync(root.at(".venv/lib"));
    Deno.writeTextFileSync(join(root.at(".venv/lib"), name, "site-packages/shop.pth"), root.at("src"));
    const trials = await tried(root.path, suiteOf("unittest", root.at(".venv/bin/python")), "src/shop.py");
    assert.deepEqual(fates(trials), { "2:retorno": "crashed", "2:constante": "crashed" });
  },
);
