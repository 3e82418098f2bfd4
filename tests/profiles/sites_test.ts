import assert from "node:assert/strict";
import { Source } from "../../plugins/mutation/source.ts";
import { mutantsOf } from "../../plugins/mutation/targets.ts";
import { parseProgram } from "../../profiles/typescript/syntax.ts";
import { Folder, isInstalled, run } from "../support/command.ts";
import { targetsOf } from "./mutants.ts";

const ignore = !await isInstalled("python3", "--version");
const decoded = (bytes) => new TextDecoder().decode(bytes);

/** Each mutant of each snippet, as the text that it makes. */
async function assertMutants(ending, table) {
  const targets = await targetsOf(Object.fromEntries(table.map(([text], i) => [`${100 + i}${ending}`, text])));
  for (const [i, [text, ...expected]] of table.entries()) {
    assert.deepEqual(
      mutantsOf(targets[i]).map(({ site }) => decoded(targets[i].source.edited([site]))),
      expected,
      text,
    );
  }
}

Deno.test("TypeScript's operators", () =>
  assertMutants(".ts", [
    ["let v = a < b", "let v = a <= b"],
    ["let v = (a) /* >= */ >= b", "let v = (a) /* >= */ > b"],
    [
      "let v = a === b || c != d",
      "let v = a !== b || c != d",
      "let v = a === b && c != d",
      "let v = a === b || c == d",
    ],
    ["let v = a in b", "let v = !(a in b)"],
    ["let v = a+-b", "let v = a- -b"],
    ["let v = a % b ** c", "let v = a * b ** c", "let v = a % b * c"],
    ['let v = "a" + b, w = a ?? b'],
    [
      "let v = [0x10, 1.5, 7n, 1e99, true]",
      ...[
        "17, 1.5, 7n, 1e99, true",
        "0x10, 2.5, 7n, 1e99, true",
        "0x10, 1.5, 8n, 1e99, true",
        "0x10, 1.5, 7n, 1e99, false",
      ].map((items) => `let v = [${items}]`),
    ],
    ["let v = 1..toFixed(), w = { 3: a }", "let v = (2).toFixed(), w = { 3: a }"],
    ["() => { return!a }", "() => { return undefined }", "() => { return a }"].map((text) => `let f = ${text}`),
    ["function f() { return undefined; return }"],
    ["if (a) b++; else throw c", "if (a) ; else throw c", "if (a) b--; else throw c", "if (a) b++; else ;"],
    ["for (;; i++) {}"],
    ["class A extends B { constructor() { super(); } }"],
    ["type A = 1 | true; declare const b = 2; interface C { d: 3 }; let e: 4; function f<T = 5>(): 6 {}"],
    ['"use strict"; if (require.main === module) {}'],
  ]));

Deno.test("Python's operators", { ignore }, () =>
  assertMutants(".py", [
    ["v = a < b >= c", "v = a <= b >= c", "v = a < b > c"],
    ["v = (a  # is\n  is  not (b))", "v = (a  # is\n  is (b))"],
    ["v = a in b", "v = a not in b"],
    ["v = a and '😀' and c", "v = a or '😀' or c"],
    ["v = '😀', not a", "v = '😀', a"],
    [
      "v = [0x10, 1.5, True, 1e99, 2j, None]",
      ...["17, 1.5, True", "0x10, 2.5, True", "0x10, 1.5, False"].map((items) => `v = [${items}, 1e99, 2j, None]`),
    ],
    ["v = a // b - c", "v = a * b - c", "v = a // b + c"],
    ["v = '%s' % a + f'{b}'"],
    ["v = f'{a < b}'", "v = f'{a <= b}'"],
    ["a *= b", "pass", "a /= b"],
    ["a.b = c; d = e; raise f", "pass; d = e; raise f", "a.b = c; d = e; pass"],
    ["def f(a: L[1]) -> L[2]:\n    'doc'\n    return(a)", "def f(a: L[1]) -> L[2]:\n    'doc'\n    return None"],
    ["def f():\n    ...\n    return None"],
    ["if __name__ == '__main__':\n    pass"],
  ]));

Deno.test("ids count columns in bytes from 0, whatever the line ends and byte order mark", { ignore }, async () => {
  const python = 'def f(a):\n    s = "ñ" if a < 2 else not a and a or a\n    return s\n';
  const latin1 = Uint8Array.from(`# coding: latin-1\ns = "ñ" * a, a + b\n`, (letter) => letter.charCodeAt(0));
  const [plain, windows, old, script] = await targetsOf({
    "a.py": python,
    "b.py": `\ufeff${python.replaceAll("\n", "\r\n")}`,
    "c.py": latin1,
    "d.ts": '\ufeff// a\r\nlet s = ["😀", a < b];\r\n',
  });
  const ids = (target) => mutantsOf(target).map(({ id }) => id.slice(5));
  assert.deepEqual(ids(plain), [
    "2:16:comparador",
    "2:20:constante",
    "2:27:booleano",
    "2:27:negacion",
    "2:33:booleano",
    "3:4:retorno",
  ]);
  assert.deepEqual([ids(windows), ids(script)], [ids(plain), ["2:19:comparador"]]);
  const mutated = ({ source, found }) => source.edited([found.sites.find(({ set }) => !set)]);
  assert.deepEqual(mutated(script), new TextEncoder().encode('\ufeff// a\r\nlet s = ["😀", a <= b];\r\n'));
  assert.deepEqual(mutated(old), latin1.map((byte, i) => i === latin1.length - 4 ? 0x2d : byte));
  assert.equal(
    script.source.hunk(script.found.sites[0]),
    '@@ -2,1 +2,1 @@\n-let s = ["😀", a < b];\n+let s = ["😀", a <= b];',
  );
  assert.equal(
    new Source(new TextEncoder().encode("a(\n  b);\n")).hunk({ start: 0, end: 8, text: ";" }),
    "@@ -1,2 +1,1 @@\n-a(\n-  b);\n+;",
  );
});

const AWKWARD_TYPESCRIPT = `#!/usr/bin/env node
/** @jest-environment node */ "use strict"
import assert from "node:assert"
let seen = early(), f
function early(a = 1) { if (a) f2(); else if (!a) return 0; return [a] }
function f2() {}
outer: for (const i of [1, 2]) for (let j = 0; j < 2; j++) if (j) continue outer; else f = () => ({ i })
do seen.push(f().i)
while (seen.length < 2)
switch (seen.length) { case 2: seen.push(3); break; default: throw 4 }
class A extends Array { static { seen.push(5) } constructor(public b = 6) { super(); seen.push(b) } }
new A
console.log(seen.join()) // end`;

const AWKWARD_PYTHON = `"""Doc."""
from __future__ import annotations
import functools
@functools.lru_cache(1)
def f(a):
\t"""Kept."""
\tif a > 1: return 1
\telif a: a += 1; return a
\telse:
\t\tif not a: raise ValueError(a)
class A:
    b = [x * 2 for x in (1, 2)]
    @staticmethod
    def c(): return lambda: 3
print(f(1), f(2), A.b, A.c()(), __doc__, f.__doc__)  # end`;

for (
  const [file, text, command, printed] of [
    ["a.ts", AWKWARD_TYPESCRIPT, [Deno.execPath(), "run", "-A", "--no-config"], "1,2,3,5,6\n"],
    ["a.py", AWKWARD_PYTHON, ["python3"], "2 1 [2, 4] 3 Doc. Kept.\n"],
  ]
) {
  Deno.test(
    `probes leave ${file} doing the same, and say what it reached`,
    { ignore: ignore && file === "a.py" },
    async () => {
      const [target] = await targetsOf({ [file]: text }), { source, mutator, found } = target;
      using folder = new Folder();
      folder.write({
        [file]: source.edited([...mutator.reporting(found, source.text, folder.at("sink ñ"), "p"), ...found.probes]),
      });
      assert.equal((await run([...command, folder.at(file)])).output, printed);
      const passed = folder.read("sink ñ").split("\n");
      const unreached = found.sites.filter(({ probe, set }) => !set && !passed.includes(`p${probe}`)).map((
        { start, end },
      ) => text.slice(start, end));
      assert.deepEqual(unreached, file === "a.ts" ? ["!", "0", "0", "throw 4", "4"] : ["not ", "raise ValueError(a)"]);
      for (const site of file === "a.ts" ? found.sites : []) {
        assert.equal(
          parseProgram({ file, language: "typescript", text: decoded(source.edited([site])) }).error,
          undefined,
        );
      }
    },
  );
}
