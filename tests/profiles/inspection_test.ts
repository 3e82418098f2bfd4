import assert from "node:assert/strict";
import { inspectSources } from "../../profiles/inspection.ts";
import { isInstalled } from "../support/command.ts";

const ignore = !await isInstalled("python3", "--version");
const inspect = (language, ...texts) => inspectSources(texts.map((text) => ({ file: "a", language, text })));
const marks = (holder) => holder.marks.map(({ check, line, detail }) => `${line} ${check} ${detail}`);
const names = (list) => list.map(({ name, line }) => `${name}:${line}`);
const imports = (file) => file.imports.map((it) => `${it.line} ${it.origin} ${it.package}${it.isTypeOnly ? " T" : ""}`);

Deno.test("Python: each function's marks, with those of what it nests", { ignore }, async () => {
  const [file] = await inspect(
    "python",
    `@deco(print(1))
def f(a, b=[], *, c={1: 2}, d=set(), e=(), g=[x for x in y], h=print(2)):
    global X
    import json
    def inner(z=[]):
        assert z
        try: eval("1")
        except: pass
    if None != a or a is None or a == b is None: a.print()
    try: pass
    except BaseException: pass
class K:
    async def f(self): builtins.open("x")
print(1 == None)
`,
  );
  assert.deepEqual(names(file.functions), ["f:2", "inner:5", "f:13"]);
  assert.deepEqual(marks(file.functions[0]), [
    ...["b", "c", "d", "g"].map((name) => `2 mutable_defaults ${name}`),
    "3 purity global",
    "4 purity import",
    "6 assert assert",
    "7 purity eval",
    "8 bare_except except:",
    "9 none_eq != None",
  ]);
  assert.deepEqual(marks(file.functions[2]), ["13 purity open"]);
  assert.equal(file.marks.length, 13);
  assert.deepEqual(file.marks.at(-1), { check: "none_eq", line: 14, detail: "== None", function: "" });
});

Deno.test("Python: imports, annotations, data, assertions and parse errors", { ignore }, async () => {
  const [module, star, data, test, broken, nul] = await inspect(
    "python",
    `\ufeffimport os.path, yaml.nodes as n
from .. import sibling
from typing import TYPE_CHECKING, Literal, Annotated
if TYPE_CHECKING:
    from shapes import Shape
def f(a: Shape, b: "list[Gone]", c: Literal["x"], d: Annotated[int, "why"], Own: Own) -> np.Array:
    importlib.import_module("late.part"); __import__(a)
`,
    "from x import *\ndef f(a: Any): pass",
    "from dataclasses import dataclass\n@dataclass\nclass P:\n    x: int = 0\nN = frozenset([1])",
    "# assert\ndef t(self):\n  assert 1\n  self.assertEqual(1, 1)\n  with pytest.raises(E): mock.patch('a')",
    "x = 1\ndef (",
    "x\0",
  );
  assert.deepEqual(imports(module), [
    "1 standard os",
    "1 third_party yaml",
    "2 relative ",
    "3 standard typing",
    "5 third_party shapes T",
    "7 third_party late",
    "7 computed ",
  ]);
  assert.deepEqual(names(module.undefinedAnnotations).sort(), ["Gone:6", "Own:6", "np:6"]);
  assert.deepEqual(star.undefinedAnnotations, []);
  assert.deepEqual([module.isPureData, data.isPureData, broken.isPureData], [false, true, false]);
  assert.deepEqual(names(test.assertions), ["assert:3", "self.assertEqual:4", "pytest.raises:5"]);
  assert.deepEqual(names(test.mocks), ["mock.patch:5"]);
  assert.equal(broken.error.line, 2);
  assert.ok(nul.error);
});

Deno.test("TypeScript: what a body does, by the checks' names", async () => {
  const table = {
    "console.log(a)": "purity console.log",
    "globalThis.fetch(a)": "purity fetch",
    "Deno.env.get(a)": "purity Deno.env",
    "return process.env.X": "purity process.env",
    "read(a)": "purity read",
    "cp.exec(a)": "purity cp.exec",
    "await import('x')": "purity import",
    "count++": "purity global",
    "[count] = a": "purity global",
    "(seen as any).x = 1": "purity global",
    "seen.add(a)": "purity global",
    "a.map(() => Math.random())": "purity Math.random",
    "new Date()": "purity Date",
    "new Date(a); seen.has(a); let n = 0; a.map(() => n++); const fetch = a; fetch(); join(a)": undefined,
    "try { a() } catch { return 1 }": "bare_except catch {",
    "try { a() } catch (e) {}": "bare_except catch (…) {}",
    "try { a() } catch (e) { throw e }": undefined,
    "assert.ok(a)": "assert assert.ok",
    "return a == null": "none_eq == null",
    "return undefined != a": "none_eq != undefined",
    "return a === null || a == 1": undefined,
  };
  const head = `import { readFileSync as read } from "node:fs"; import { join } from "node:path";
    const cp = require("child_process"), seen = new Set(); let count = 0; console.log(count);`;
  const files = await inspect(
    "typescript",
    ...Object.keys(table).map((body) => `${head}\nexport async function f(a, b = []) { ${body} }`),
  );
  assert.deepEqual(files.map((file) => marks(file)), Object.values(table).map((it) => it ? [`3 ${it}`] : []));
  assert.deepEqual(files.map((file) => marks(file.functions[0])), files.map(marks));
});

Deno.test("TypeScript: functions, imports, annotations, data, assertions and parse errors", async () => {
  const [functions, module, data, test, broken] = await inspect(
    "typescript",
    `const a = () => [1].map(() => 2);
    class K { @dec
      m() {} #p = () => 1; }
    export default function () {}
    exports.e = function () {}; const o = { k() {} };`,
    `import "node:test"; import "fs/promises"; import "test";
    import type { A } from "npm:@s/p@1.2/sub"; import { type B } from "lodash/fp";
    export * from "./x.ts"; import c = require("jsr:@std/assert@1");
    export function f<T>(a: A, b: Gone<T>, c: Record<string, HTMLElement>, d: NodeJS.Timeout): Promise<B> {
      type M = { [K in keyof T]: T[K] extends Array<infer U> ? U : K }; import(\`late\`); require(a as M); }`,
    "export const N = [1] as const; export interface P { f(): void } export enum E { A }",
    `import { equal } from "node:assert"; // assert(x)
    equal(1, 1); expect(1); expect(1).not.toBe(2); console.assert(1); assertEquals(1, 1); vi.mock("./a");`,
    "let a = 1;\nfunction (",
  );
  assert.deepEqual(names(functions.functions), ["a:1", "m:3", "#p:3", "default:4", "e:5", "k:5"]);
  assert.deepEqual(imports(module), [
    "1 standard test",
    "1 standard fs",
    "1 third_party test",
    "2 third_party @s/p T",
    "2 third_party lodash T",
    "3 relative ",
    "3 third_party @std/assert",
    "5 third_party late",
    "5 computed ",
  ]);
  assert.deepEqual(names(module.undefinedAnnotations), ["Gone:4"]);
  assert.deepEqual([module.isPureData, data.isPureData, data.undefinedAnnotations], [false, true, []]);
  assert.deepEqual(names(test.assertions), ["equal:2", "expect().not.toBe:2", "assertEquals:2"]);
  assert.deepEqual(names(test.mocks), ["vi.mock:2"]);
  assert.equal(broken.error.line, 2);
  assert.match((await inspect("go", "package a"))[0].error.message, /go/);
});
