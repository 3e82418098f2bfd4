import assert from "node:assert/strict";
import { languageOfFile, senseSources } from "../../profiles/mod.ts";
import { isInstalled } from "../support/command.ts";
import { SAMPLES } from "./samples.ts";

const hasPython = await isInstalled("python3", "--version");
const sense = async (file, text) => (await senseSources([{ file, text, language: languageOfFile(file) }]))[0];
const figures = ({ functions }) =>
  Object.fromEntries(functions.map((each) => [each.name, [each.cyclomatic, each.nesting_depth, each.parameter_count]]));

for (const [file, text] of Object.entries(SAMPLES)) {
  Deno.test(`the same shapes measure the same in ${file}`, { ignore: file.endsWith(".py") && !hasPython }, async () => {
    const sensed = await sense(file, text), { flat, deep, chain, pick, rest, bound, declared } = figures(sensed);
    assert.equal(sensed.error, undefined);
    assert.deepEqual({ flat, deep, chain, pick, rest, bound, declared }, {
      flat: [1, 0, 2],
      deep: [4, 4, 1],
      chain: [5, 2, 2],
      pick: [/\.(go|php|rb)$/.test(file) ? 3 : 4, 0, 1],
      rest: [3, file.endsWith(".rb") ? 0 : 1, 2],
      bound: /\.(py|c)$/.test(file) ? undefined : [1, 0, 1],
      declared: undefined,
    });
    const { line, function_length, parameters } = sensed.functions[0];
    assert.deepEqual([line, function_length, parameters.join().replaceAll("$", "")], [1, 3, "a,b"]);
    for (const end of ["\r\n", "\r"]) {
      assert.deepEqual((await sense(file, text.replaceAll("\n", end))).functions, sensed.functions);
    }
    assert.ok((await sense(file, `${text}\n) } def ( {`)).error.line > 1);
  });
}

Deno.test("TypeScript: closures count in their owner, and functions take the names they are bound to", async () => {
  const sensed = await sense(
    "a.ts",
    `function outer(/* none */) { const inner = (q) => { if (q ?? 1) { for (;;); } }; }
     class A { constructor(private a, { b }: B) {} @x() #p(...c: C[]) {} f = async () => 1; }
     o.z = (function () {}) as F; [1].map((n) => n); declare function absent(a): void;`,
  );
  assert.deepEqual(figures(sensed), {
    "outer": [3, 2, 0],
    "inner": [3, 2, 1],
    "constructor": [1, 0, 2],
    "#p": [1, 0, 1],
    "f": [1, 0, 0],
    "z": [1, 0, 0],
    "<anonymous>": [1, 0, 1],
  });
  assert.deepEqual(sensed.functions.find(({ name }) => name === "constructor").parameters, ["a", "{ b }"]);
});

Deno.test("Python: comprehensions, handlers and every kind of parameter", { ignore: !hasPython }, async () => {
  const { functions: [row] } = await sense(
    "a.py",
    "@cached\nasync def f(a, /, b: int = 1, *c, d, **e) -> list:\n    return [i for i in a if i if b for j in c]\n",
  );
  assert.deepEqual(row, {
    name: "f",
    line: 2,
    parameters: ["a", "b", "*c", "d", "**e"],
    signature: "async def f(a, /, b: int=1, *c, d, **e) -> list",
    cyclomatic: 5,
    nesting_depth: 0,
    parameter_count: 5,
    function_length: 2,
  });
});

Deno.test("valid code that a grammar trips on still parses, and wide characters move nothing", async () => {
  for (
    const [file, text] of [
      ["a.kt", "class A { fun g() {} }\nclass B { fun f(a: Int) { if (a > 0) { g() } } }"],
      ["a.h", '#ifdef X\nextern "C" {\n#endif\nvoid f(int a) { if (a) g(); }\n#ifdef X\n}\n#endif\n'],
      ["a.swift", "class A {\n#if os(iOS)\n  func f(a: Bool) { if a { g(()) } }\n#endif\n}"],
      ["a.go", 'package a\nvar s = "😀ñ"\nfunc f(a bool) { if a { g() } }'],
    ]
  ) {
    const sensed = await sense(file, text);
    assert.deepEqual([sensed.error, figures(sensed).f], [undefined, [2, 1, 1]], file);
    assert.match(sensed.functions.at(-1).signature, /^(fun|void|func) f\(/);
  }
});
