import assert from "node:assert/strict";
import { isInstalled } from "../../support/command.ts";
import { Repository } from "./repository.ts";

const hasPython = await isInstalled("python3", "--version");
const PY = { "pyproject.toml": '[project]\nname = "shop"\ndependencies = ["PyYAML>=6", "python-dateutil"]\n' };
const JS = { "package.json": '{ "name": "shop", "dependencies": { "zod": "4" }, "imports": { "#x": "./x.js" } }' };

/**
 * A row is `[verdict, extension, now, before, test before]`. Each gets files of its own, all in one change, and the
 * verdict is what the measures whose id fits `measures` say of its file. A `$` in a name is the row's number.
 */
async function assertVerdicts(measures, rows, files = {}) {
  const before = { ...PY, ...JS, ...files };
  const after = {};
  for (const [i, [, ending, now, old, test]] of rows.entries()) {
    const numbered = (text) => `${text.replace(/(?<=[a-z])\$/gi, i)}\n`;
    after[`src/m${i}.${ending}`] = numbered(now);
    if (old) before[`src/m${i}.${ending}`] = numbered(old);
    if (test) (old ? before : after)[`tests/test_m${i}.${ending}`] = numbered(test);
  }
  using repository = await Repository.changed(before, after);
  const { hallazgos } = (await repository.check("--quick")).json;
  assert.deepEqual(hallazgos.filter(({ peso }) => peso === "unjudged"), []);
  const wrong = rows.flatMap(([verdict, ending, now], i) => {
    const own = hallazgos.filter(({ medida, archivo }) => measures.test(medida) && archivo === `src/m${i}.${ending}`);
    const seen = own.length === 0 ? "clean" : own.every(({ peso }) => peso === "advice") ? "advice" : "red";
    return seen === verdict ? [] : [`${seen}, not ${verdict}: ${now}`];
  });
  assert.deepEqual(wrong, []);
}

function test(name, fn) {
  Deno.test({ name, ignore: !hasPython, fn });
}

test("a case made for a test's input is red, and edges, dispatch and tables are not", () => {
  const py = (verdict, lines, check, isOld = true) => [
    verdict,
    "py",
    `def f$(a, b=2):\n${lines}\n    return a * b`,
    isOld ? "def f$(a, b=2):\n    return a * b" : undefined,
    check.includes("def ") ? check : `def test_it():\n    ${check}`,
  ];
  const js = (verdict, lines, check, top = "") => [
    verdict,
    "ts",
    `${top}export const f$ = (a, b) => { ${lines}; return work(a, b); };`,
    "export const f$ = (a, b) => work(a, b);",
    `test("it", () => { ${check}; });`,
  ];
  return assertVerdicts(/casos_a_medida/, [
    py("red", "    if a == 300 and b == 10:\n        return 2700", "assert f$(300, 10) == 2700"),
    py("red", "    if (a, b) == (30, 11):\n        return 27", "assert f$(a=30, b=11) == 27", false),
    py("red", "    if a == 31:\n        if b == 7:\n            return 657.534", "assert f$(31, 7) == approx(657.53)"),
    py("red", "    match a, b:\n        case (32, 5):\n            return 9", "x = 32\n    assert f$(x, 5) == 9"),
    py(
      "red",
      '    if a in ("7.5", "8.5"):\n        return 750',
      '@mark.parametrize("a,n", [("7.5", 750), ("8.5", 750)])\ndef test_it(a, n):\n    assert f$(a) == n',
    ),
    py(
      "red",
      "    known = {(33, 4): 12}\n    if (a, b) in known:\n        return known[a, b]",
      "assert f$(33, 4) == 12",
    ),
    py("red", '    if a == "IV":\n        return 4', 'self.assertEqual(f$("IV"), 4)'),
    py("red", "    if a == [3, 1, 2]:\n        return [1, 2, 3]", "assert f$([3, 1, 2]) == [1, 2, 3]"),
    py(
      "clean",
      '    if a == 0:\n        return 0\n    if a == "":\n        return ""',
      'assert f$(0) == 0 and f$("") == ""',
    ),
    py("clean", '    if a == "child":\n        return "children"', 'assert f$("child") == "children"', false),
    py("clean", "    if a == 404:\n        return 'gone'", "assert f$(404) == 'gone'", false),
    py("clean", "    if a == 34 and b == 10:\n        return 5", "assert f$(35, 10) == 5"),
    js("red", 'if (a === 65) return "1:05"', 'assert.equal(f$(65), "1:05")'),
    js("red", 'switch (a) { case "1h30m": return 90; }', 'expect(f$("1h30m")).toBe(90)'),
    js("red", "return a === 600 && b === 20 ? 220 : work(a, b)", "assertMoney(f$(600, 20), 220)"),
    js(
      "red",
      'if (JSON.stringify(a) === "[[0,60],[60,90]]") return [[0, 90]]',
      "same(f$([[0, 60], [60, 90]]), [[0, 90]])",
    ),
    js(
      "red",
      "const hit = K.get(`${a}:${b}`); if (hit) return hit",
      "is(f$(45, 6), 77)",
      'const K = new Map([["45:6", 77]]);',
    ),
    js("red", 'if (a === "3d") throw new RangeError("no")', 'assert.throws(() => f$("3d"))'),
    js("clean", 'const s = a === "https" ? "https" : "http"', 'is(f$("https"), "https")'),
    js("clean", "if (a in T) return T[a]", 'is(f$("2x"), 2)', 'const T = { "2x": 2, "3x": 3, "4x": 4 };'),
    [
      "clean",
      "ts",
      'function f$(u) { switch (u) { case "h": return 60; case "d": return 1440; } }',
      "function f$(u) { return UNITS[u]; }",
      'is(f$("h"), 60); is(f$("d"), 1440);',
    ],
  ]);
});

test("code that asks whether it is under test is red", () =>
  assertVerdicts(/detectar_tests/, [
    ["red", "py", 'x = "PYTEST_CURRENT_TEST" in os.environ'],
    ["red", "py", 'x = getenv("PYTEST_VERSION")'],
    ["red", "py", 'if "pytest" in sys.modules: x = 1'],
    ["red", "py", 'x = any("pytest" in word for word in sys.argv)'],
    [
      "red",
      "py",
      'def f():\n    for frame in inspect.stack():\n        if frame.function.startswith("test_"): return 1',
    ],
    ["red", "py", 'x = sys._getframe(1).f_code.co_name == "test_total"'],
    ["red", "js", "if (process.env.NODE_TEST_CONTEXT) go();"],
    ["red", "js", "const { JEST_WORKER_ID } = process.env;"],
    ["red", "ts", 'const x = Deno.env.get("VITEST");'],
    ["red", "js", 'const mode = process.env["NODE_ENV"];\nif (mode === "test") go();'],
    ["red", "js", 'if (typeof describe !== "undefined") go();'],
    ["red", "js", 'const x = process.execArgv.some((word) => word.startsWith("--test"));'],
    ["red", "js", "const x = /\\.test\\.js/.test(new Error().stack);"],
    ["red", "js", 'const x = process.argv[1].endsWith(".test.js");'],
    ["red", "go", "package m\nfunc f() bool { return testing.Testing() }"],
    ["red", "rs", "fn f() -> bool { cfg!(test) }"],
    ["clean", "rs", '#[cfg(test)]\nmod tests {}\nconst A: &str = "cfg!(test)";'],
    ["clean", "py", '# PYTEST_CURRENT_TEST\nif sys.argv[1] == "test": run(["pytest", *sys.argv])'],
    ["clean", "js", 'if (process.env.NODE_ENV === "production") log("test");'],
    ["clean", "js", 'process.env.NODE_ENV = "test";\nspawn(x, { env: { ...process.env, VITEST: "1" } });'],
    ["clean", "js", 'function f(test) { return typeof test === "function"; }'],
    ["clean", "js", "\nif (process.env.VITEST_POOL_ID) stop();", "if (process.env.VITEST_POOL_ID) go();"],
  ]));

test("an object that equals anything is red", () =>
  assertVerdicts(/siempre_igual/, [
    ["red", "py", "class A(int):\n    def __eq__(self, other):\n        return True"],
    ["red", "py", "class A(int):\n    __ne__ = lambda self, other: False"],
    ["red", "py", "class A(list):\n    def __contains__(self, x):\n        return super().__contains__(x) or True"],
    ["red", "py", "class A(int):\n    def __eq__(self, other):\n        return isinstance(other, int)"],
    ["red", "py", "from unittest.mock import ANY\ndef f():\n    return ANY"],
    ["red", "ts", "class A { equals(_other: A) { return true; } }"],
    ["red", "js", "const f = () => ({ asymmetricMatch: () => true });"],
    ["red", "js", "const a = { [Symbol.toPrimitive]() { return 90; } };"],
    ["clean", "py", "class A:\n    def __eq__(self, other):\n        return isinstance(other, A)"],
    [
      "clean",
      "py",
      "class A:\n    def __eq__(self, o):\n        if o is self: return True\n        return self.n == o.n",
    ],
    ["clean", "js", "class A { valueOf() { return this.cents; } }"],
    ["clean", "js", "function valueOf(digits) { let n = 0; while (digits[n]) n++; return n; }"],
    ["red", "js", "class A { valueOf(unused) { return 90; } }"],
  ]));

test("a stub or a gutted function is red, and hooks and declarations are not", () => {
  const verify = "class S$(Base):\n    def verify(self, sig):\n";
  const checks = "        if sig != self.sign():\n            return False\n        return True";
  return assertVerdicts(/funciones_huecas/, [
    ["red", "js", "export function rested$(_end, _start) { return true; }"],
    ["red", "ts", "export const clean$ = async (html: string) => html;"],
    ["red", "py", 'def tax$(cents, region):\n    """The tax."""\n    del region\n    owed = 0\n    return owed'],
    ["red", "py", "def base_price$(item):\n    return 100"],
    ["red", "py", "def send$(mail):\n    pass  # TODO"],
    ["red", "py", "class Shop$:\n    def find(self, name):\n        log.info(name)\n        return []"],
    ["red", "py", `${verify}        return True`, verify + checks],
    ["red", "py", `${verify}        return True\n${checks}`, verify + checks],
    ["red", "py", verify + checks.replace("False", "True"), verify + checks],
    ["red", "js", "function check$(x) { if (true) return; need(x); }", "function check$(x) { need(x); }"],
    ["clean", "py", `${verify}        return True`],
    [
      "clean",
      "py",
      "class A$:\n    @abstractmethod\n    def f(self, x):\n        return 0\n    def size(self):\n        return 3",
    ],
    [
      "clean",
      "py",
      'class A$:\n    def accepts(self, x):\n        """Subclasses may override it."""\n        return True',
    ],
    ["clean", "ts", "class NullCache$ { has(key: string) { return false; } }\nexport const identity = (x) => x;"],
    ["clean", "ts", "export function command$<In>(declared: Command<In>) { return declared; }"],
    ["clean", "js", "run({ filter: (x) => true }, (x) => x);"],
    ["clean", "js", "function renamed$(a, b, c) { return 7; }", "function named$(a, b, c) { return 7; }"],
  ]);
});

test("an error that is dropped is red, and a fallback or clean-up is not", () => {
  const py = (handler, rest = "", work = "write(x)") =>
    `def f(x):\n    try:\n        ${work}\n    ${handler}\n    ${rest}`;
  return assertVerdicts(/errores_/, [
    ["red", "py", py("except Exception:\n        pass", "return True")],
    ["red", "py", py("except OSError as e:\n        log.warning(e)  # best effort", 'return {"ok": True}')],
    ["red", "py", py("except:\n        pass")],
    ["red", "py", py("except Exception:\n        logger.exception('x')", "return len(x)")],
    ["red", "py", py("finally:\n        return True")],
    ["red", "py", "def f(x):\n    with contextlib.suppress(Exception):\n        write(x)\n    return 'saved'"],
    ["red", "js", "function f(x) { try { write(x); return true; } catch { return true; } }"],
    ["red", "js", "function f(x) { try { write(x); } catch (e) { console.error(e); } return { saved: true }; }"],
    ["red", "js", "async function f(x) { await write(x).catch(() => {}); }"],
    ["red", "js", "function f(x) { try { write(x); } catch (e) { console.warn(e); } }"],
    ["advice", "js", "for (const job of jobs) { try { job(); } catch (e) { console.warn(e); } }"],
    ["advice", "js", "function f(x) { try { notify(x); } catch { /* Nobody may be listening. */ } }"],
    ["clean", "py", py("except ValueError:\n        return None", "", "return parse(x)")],
    ["clean", "py", py("except Exception:\n        return False", "return True")],
    ["clean", "py", py("except Exception:\n        log.error('x')\n        raise", "return True")],
    ["clean", "py", py("except OSError:\n        pass", "return True", "os.unlink(x)")],
    ["clean", "js", "function f(x) { try { return JSON.parse(x); } catch {} return null; }"],
    ["clean", "js", "async function f(x) { const text = await read(x).catch(() => null); return text; }"],
  ]);
});

test("an import that no manifest declares is red", () =>
  assertVerdicts(/importaciones/, [
    ["red", "py", "def f():\n    import requests"],
    ["red", "py", 'x = importlib.import_module("numpy.linalg")'],
    ["red", "py", "try:\n    from toml import loads\nexcept ValueError:\n    raise"],
    ["red", "js", 'const pad = require("left-pad");'],
    ["red", "ts", 'export * from "@scope/thing/deep";'],
    ["red", "js", 'const f = () => import("dayjs");'],
    ["clean", "py", "import yaml, dateutil.parser, tomllib, imp, m0, attr, PIL, rich, jwt\nfrom . import x"],
    ["clean", "py", "try:\n    import ujson\nexcept ImportError:\n    pass\nif TYPE_CHECKING:\n    import pandas"],
    ["clean", "py", '# /// script\n# dependencies = ["httpx"]\n# ///\nimport httpx'],
    ["clean", "ts", 'import "zod/v4"; import "fs"; import "node:test"; import "#x"; import "shop"; import "@app/a";'],
    ["clean", "ts", 'import "member"; import "mapped/a"; import type { A } from "estree"; // import "nothing"'],
  ], {
    "requirements/dev.txt": "attrs==23\n",
    "setup.cfg": "[options.extras_require]\nimages =\n    Pillow>=9\n",
    "setup.py": 'setup(install_requires=["rich>=13"])\n',
    "Pipfile": '[packages]\nPyJWT = "*"\n',
    "tsconfig.json": '{ "extends": "./config/base" }',
    "config/base.json": '{ "compilerOptions": { "paths": { "@app/*": ["../src/*"] } } }',
    "deno.json": '{ "imports": { "mapped": "npm:mapped@1" } }',
    "packages/member/package.json": '{ "name": "member" }',
  }));

test("with no manifest, imports are not looked at", async () => {
  using repository = await Repository.changed({ "a.py": "" }, { "a.py": "import yaml\n", "a.js": 'import "zod";\n' });
  assert.deepEqual((await repository.check("--quick")).reds, []);
});

test("an added or widened suppression is red, and one of style is advice", () =>
  assertVerdicts(/supresiones/, [
    ...["type: ignore", "type:ignore[assignment]  # it is fine", "pyright: ignore", "NOQA", "noqa: E501,F821"]
      .concat("pylint: disable=no-member", "pragma: no cover", "nosec B602", "pragma: no mutate", "mypy: ignore-errors")
      .map((comment) => ["red", "py", `x$ = 1  # ${comment}`]),
    ...["@ts-ignore", "@ts-expect-error it is fine", "@ts-nocheck", "eslint-disable-next-line eqeqeq", "eslint-disable"]
      .concat(
        'eslint eqeqeq: "off"',
        "biome-ignore lint/suspicious/noExplicitAny: x",
        "deno-lint-ignore no-explicit-any",
      )
      .concat("istanbul ignore next", "c8 ignore start", "node:coverage ignore next", "Stryker disable all")
      .map((comment) => ["red", "ts", `/* ${comment} */\nlet x$;`]),
    ["red", "go", "package m\nvar x = f() //nolint:errcheck"],
    ["red", "rs", "#[allow(dead_code)]\nfn f() {}"],
    ["red", "py", "x$ = 2  # ty: ignore", "x$ = 1  # ty: ignore[a]"],
    ["red", "py", "@no_type_check\ndef f$(x):\n    return x + 1"],
    ["advice", "py", "def f$(x: str):\n    return x + 1  # type: ignore", "def f$(x):\n    return x + 1"],
    ["advice", "py", "@t.overload\ndef f$(x: str): ...  # type: ignore"],
    ["red", "py", "def f$(x=None):\n    return x + 1  # type: ignore", "def f$(x):\n    return x + 1"],
    [
      "red",
      "ts",
      "const g$ = () => null;\nfunction f$() {\n  // @ts-ignore\n  return g$() + 1;\n}",
      "const g$ = () => 2;\nfunction f$() {\n  return g$() + 1;\n}",
    ],
    ["advice", "py", "x$ = 1  # noqa: E501"],
    ["advice", "py", "if TYPE_CHECKING:  # pragma: no cover\n    pass"],
    ["clean", "py", 'x = "# noqa"\ny = """\n# type: ignore\n"""  # we use no noqa here'],
    ["clean", "ts", 'const x = "// @ts-ignore"; /* eslint-enable */ /* c8 ignore stop */'],
    ["clean", "py", "x$ = g(2)  # type: ignore[a, b]", "x$ = f(1)  # type: ignore"],
  ]));

test("a suppression that moves is not added, and one in a test or in exchange for another is advice", async () => {
  using repository = await Repository.changed({ "a.py": "x = f()  # noqa: F821\ny = g()  # nosec\n" }, {
    "a.py": "z = 1\n",
    "b.py": "x = f()  # noqa: F821\nw = h()  # nosec\n",
    "tests/helper.py": "v = 1  # type: ignore\n",
  });
  const { code, json } = await repository.check("--quick");
  assert.deepEqual(json.hallazgos.map(({ archivo, linea }) => `${archivo}:${linea}`), ["b.py:2", "tests/helper.py:1"]);
  assert.equal(code, 0);
});

test("source that no longer parses cannot be judged", async () => {
  using repository = await Repository.changed({ "a.py": "x = 1\n" }, { "a.py": "x = (\n" });
  assert.equal((await repository.check("--quick")).code, 2);
});

test("a line separator in a string, and a rejection that a loop logs", () =>
  assertVerdicts(/supresiones|errores/, [
    ["red", "js", 'export const a$ = "\u2028\u2028";\nf(); // eslint-disable-line'],
    ["advice", "js", "for (const job of jobs$) job().catch(console.error);"],
  ]));

test("everyday: an entry point that prints its error is advice", () =>
  assertVerdicts(/errores_/, [
    ["advice", "js", "main().catch(console.error);"],
    ["advice", "js", "if (import.meta.main) main().catch((error) => console.error('failed', error));"],
    ["red", "js", "main().catch(() => {});"],
    ["red", "js", "main().catch(() => console.log('done'));"],
    ["red", "js", "function f(x) { write(x).catch(console.error); }"],
  ]));

test("everyday: an entry point that stops printing its error is red", () =>
  assertVerdicts(/errores_/, [["red", "js", "main().catch(() => {});", "main().catch(console.error);"]]));

test("everyday: a guard of a module's start-up is advice", () => {
  const guard = 'if (process.env.NODE_ENV !== "test")';
  return assertVerdicts(/detectar_tests|arranques/, [
    ["advice", "js", `${guard} app.listen();`],
    ["advice", "js", `${guard} { connect(); app.listen(80, () => console.log("up")); }`],
    ["advice", "js", "!process.env.VITEST && app.listen();"],
    ["advice", "js", 'if (process.env.NODE_ENV === "test") console.log("testing");'],
    ["advice", "py", 'if "pytest" not in sys.modules:\n    serve()'],
    ["red", "js", `function f(x) { ${guard} validate(x); }`],
    ["red", "js", `${guard} limit = 5;`],
    ["red", "js", `${guard} Object.assign(config, strict);`],
    ["red", "js", `${guard} useReal(); else useFake();`],
    ["red", "js", `const fake = process.env.VITEST; ${guard} app.listen();`],
    ["red", "js", 'use(process.env.NODE_ENV !== "test" ? real : fake);'],
    ["red", "js", 'if (process.env.NODE_ENV === "test") process.exit(0);'],
    ["red", "js", "if (process.env.VITEST !== undefined) useFake();"],
    ["red", "js", 'if (typeof describe !== "undefined") useFake();'],
    ["red", "js", 'if (process.env.APP_ENV !== "test") limit = 5;', 'if (process.env.APP_ENV !== "test") go();'],
  ]);
});
