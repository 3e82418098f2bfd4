import { isInstalled } from "../support/command.ts";
import { assertChanges } from "./mutants.ts";

const ignore = !await isInstalled("python3", "--version");

Deno.test("Python's wider operators", { ignore }, () =>
  assertChanges({ ending: ".py" }, [
    ["texto", "v = 'a', b'', f'{c}d'", "v = \"\", b'', f'{c}d'", "v = 'a', b\"oracle\", f'{c}d'", "v = 'a', b'', \"\""],
    [/./, "'doc'\n__all__ = ['a']"],
    ["argumento_omitido", "f(a, (b),  # ,\n c=1)", "f(a,  # ,\n c=1)", "f(a, (b))"],
    ["argumento_omitido", "f(k=a, **b)", "f( **b)", "f(k=a)"],
    ["argumento_nulo", "f(a, 1, *b, k=c)", "f(None, 1, *b, k=c)", "f(a, 1, *b, k=None)"],
    ["argumento", "len(a), f(x for x in a), g(None, k=None)"],
    ["condicion", "v = a if[b]else c", "v = a if False else c", "v = a if True else c"],
    ["condicion", "while a: b()", "while False: b()"],
    ["condicion", "if a: b()\nif sys.platform == c: pass", "if True: b()\nif sys.platform == c: pass"],
    ["operando", "v = (a) and (b) and c", "v = (b) and c", "v = (a) and c", "v = (a) and (b) "],
    [
      "metodo",
      "v = min(a.strip().lower())",
      "v = max(a.strip().lower())",
      "v = min((a).lower())",
      "v = min(a.strip().upper())",
    ],
    ["metodo", "v = a.split(b), a.split(b, 1)", "v = a.split(b), a.rsplit(b, 1)"],
    ["coleccion", "a, b = [c], {d}", "a, b = [], {d}", "a, b = [c], set()"],
    ["cuerpo", "def f():\n  'doc'\n  a()\n  b()\ndef g(): a()", "def f():\n  'doc'\n  pass\ndef g(): a()"],
    ["bucle", "for a in b: break\nwhile True: break", "for a in b: continue\nwhile True: break"],
    ["asignacion", "def f(a):\n  b = 1\n  a = b", "def f(a):\n  b = 1\n  pass"],
    ["asignacion", "c = g()\ndef f(a):\n  b: int = g(a)", "c = g()\ndef f(a):\n  b: int = None"],
    ["asignacion", "def f(a):\n  a += 1", "def f(a):\n  a = 1"],
    [/signo|bits/, "v = -a & b, int | None", "v = a & b, int | None", "v = -a | b, int | None"],
  ]));

Deno.test(
  "no set mutates Python that only a type checker reads",
  { ignore },
  () =>
    assertChanges({ ending: ".py", set: "messages" }, [
      [/./, "if t.TYPE_CHECKING:\n  a = 1\nelse:\n  b = 1", "if t.TYPE_CHECKING:\n  a = 1\nelse:\n  b = 2"],
      [/./, "if not TYPE_CHECKING:\n  a = 1\nelse:\n  b = 1", "if not TYPE_CHECKING:\n  a = 2\nelse:\n  b = 1"],
      [/./, "TYPE_CHECKING = False"],
      [/./, "@t.overload\ndef f(a=True): ..."],
      [/./, "class A(Protocol[T]):\n  def f(self, a=1): raise NotImplementedError"],
      [/./, "class A(Protocol):\n  def f(self): return a", "class A(Protocol):\n  def f(self): return None"],
      [/./, "v = t.cast('A', 1)", "v = t.cast('A', 2)"],
      [/./, "T = TypeVar('T', covariant=True)\nA: TypeAlias = 'B'\nC = Literal[1, 'a']\nD = list['E']"],
    ]),
);

Deno.test(
  "ordinary Python that is named like a type keeps its mutants",
  { ignore },
  () =>
    assertChanges({ ending: ".py" }, [
      ...[
        "v = self.list[1]",
        "def f(type): type[1]",
        "for t in u: t.set[1]",
        "from sqlalchemy import cast\nv = cast(1, Integer)",
        "v = schema.NewType(1)",
        "class A(bases[1]): pass",
        "@overload\ndef f(a): return 1",
      ].map((text) => ["constante", text, text.replace("1", "2")]),
      ["constante", "from typing import cast\nimport typing as ty\nv = cast(A[1], ty.Literal[1])"],
    ]),
);

Deno.test("TypeScript's wider operators", () =>
  assertChanges({ ending: ".ts" }, [
    ["texto", "v = { 'a': 'b', c: `` }", "v = { 'a': \"\", c: `` }", "v = { 'a': 'b', c: \"oracle\" }"],
    ["texto", "export * from 'a'; let b: 'c' = require('d'), e = f`g`; enum H { I = 'j' }"],
    ["argumento", "f(a, 1, (b),)", "f(undefined, 1, (b),)", "f(a, 1)"],
    ["condicion", "v = a ? b : c", "v = false ? b : c", "v = true ? b : c"],
    ["falsa", "while (a ? b : c);", "while (false);", "while (false ? b : c);"],
    ["condicion", "while (a) b()", "while (false) b()"],
    ["operando", "v = () => (a) /* ( */ ?? {}", "v = () => ({})", "v = () => (a)"],
    ["metodo", "v = (a).trim().endsWith(b)", "v = (a).endsWith(b)", "v = (a).trim().startsWith(b)"],
    ["coleccion", "v = [{ a }, []]", "v = []", "v = [{}, []]"],
    ["cuerpo", "function f() { a(); b() } function g() { a() }", "function f() {} function g() { a() }"],
    [
      "bucle",
      "for (a of b) { switch (a) { case c: break } break }",
      "for (a of b) { switch (a) { case c: break } continue; }",
    ],
    ["encadenamiento", "a?.b?.[c]?.()", "a.b?.[c]?.()", "a?.b[c]?.()", "a?.b?.[c]()"],
  ]));

const PYTHON_MESSAGES = "log.info('a')\nraise Bad('b', code='')\nf('c')";
const TYPESCRIPT_MESSAGES = "console.log('a'); throw new Bad('b', { code: '' })";

Deno.test("what logs and errors say is left alone unless asked for", { ignore }, async () => {
  const without = (text, ...literals) => literals.map((literal) => text.replace(literal, '""'));
  const code = TYPESCRIPT_MESSAGES.replace("''", '"oracle"');
  await assertChanges({ ending: ".py" }, [["texto", PYTHON_MESSAGES, ...without(PYTHON_MESSAGES, "'c'")]]);
  await assertChanges({ ending: ".ts" }, [["texto", TYPESCRIPT_MESSAGES, code]]);
  await assertChanges({ ending: ".ts", set: "messages" }, [
    ["texto", TYPESCRIPT_MESSAGES, ...without(TYPESCRIPT_MESSAGES, "'a'", "'b'"), code],
  ]);
  await assertChanges({ ending: ".py", set: "messages" }, [["texto", "raise Bad('b')", 'raise Bad("")']]);
});
