import assert from "node:assert/strict";
import { explained } from "../../profiles/python/newer_syntax.ts";
import { languageOfFile, senseSources } from "../../profiles/mod.ts";
import { unmeasuredParts } from "../../profiles/read.ts";
import { Folder, isInstalled } from "../support/command.ts";

const hasPython = await isInstalled("python3", "--version");
const sense = async (file, text) => (await senseSources([{ file, text, language: languageOfFile(file) }]))[0];
/** Each function as `name cyclomatic/parameters`. */
const listed = ({ functions }) =>
  functions.map((each) => `${each.name} ${each.cyclomatic}/${each.parameter_count}`).join(", ");

async function assertListed(table) {
  const found = [];
  for (const [file, text] of table) {
    const sensed = await sense(file, text);
    found.push([file, text, sensed.error?.message ?? listed(sensed)]);
  }
  assert.deepEqual(found, table);
}

Deno.test("every construct that has a body is measured", async () => {
  const IF = "if (a) { b(); }";
  await assertListed([
    ["a.ts", `class A { static { ${IF} } get x() { ${IF} } }`, "<static> 2/0, x 2/0"],
    ["a.java", `class A { static { ${IF} } { ${IF} } A() { { ${IF} } } }`, "<static> 2/0, <init> 2/0, A 2/0"],
    ["a.java", `enum E { A { void f() {} }; { ${IF} } } record R(int a) { R { ${IF} } }`, "f 1/0, <init> 2/0, R 2/0"],
    ["a.cs", "class A { int P => a ? 1 : 2; int this[int i] => i; int Q { get; } = 1; }", "P 2/0, this[] 1/1"],
    [
      "a.cs",
      `class A { int P { get => 1; set { ${IF} } } event H E { add {} } ~A() {} }`,
      "get 1/0, set 2/0, add 1/0, A 1/0",
    ],
    [
      "a.cs",
      "class A { public static implicit operator int(A a) => 1; static A operator -(A a) => a; }",
      "operator int 1/1, - 1/1",
    ],
    ["a.php", "<?php class A { public int $x { get => $a ? 1 : 2; set(int $v) {} } }", "get 2/0, set 1/1"],
    ["a.php", "<?php interface I { public int $x { get; } }", ""],
    ["a.kt", `class A {\n init { ${IF} }\n var z = 1\n set(v) { ${IF} }\n}`, "<init> 2/0, set 2/1"],
    ["a.swift", `class A {\n var y = 1 { willSet { ${IF} } didSet(o) {} }\n}`, "willSet 2/0, didSet 1/1"],
    ["a.swift", `class A {\n subscript(i: Int, j: Int) -> Int { ${IF} }\n}`, "subscript 2/2"],
    ["a.swift", "protocol P {\n subscript(i: Int) -> Int { get set }\n}", ""],
    [
      "a.rb",
      "task :a do |t|\n b if c\nend\ndefine_method(:total) { |x| 1 }\nEND { b }",
      "<task> 2/1, total 1/1, <END> 1/0",
    ],
    ["a.rb", "f = ->(a) { 1 }\ng = proc { b if c }\ndef h = a.map { b if c }", "f 1/1, g 2/0, h 2/0, <map> 2/0"],
    ["a.cpp", `struct A { A(int n) try : x(n) { ${IF} } catch (...) {} A(A&) = default; };`, "A 3/1"],
    ["a.cpp", `A::operator bool() const { ${IF} }`, "operator bool 2/0"],
    [
      "a.rs",
      "const N: u8 = { if A { 1 } else { 2 } };\nconst M: u8 = 1;\nfn f() { go(async { 1 }); }",
      "N 2/0, f 1/0, <async> 1/0",
    ],
    ["a.rs", "feature! {\n fn f(a: bool) { if a {} }\n}\ntable! { fn x => y }", "f 2/1"],
    ["a.go", "package a\nvar f = func(a bool) { if a {} }\nfunc init() {}", "f 2/1, init 1/0"],
  ]);
});

Deno.test("a Python lambda is listed when no function counts it", { ignore: !hasPython }, async () => {
  await assertListed([["a.py", "f = lambda x: 1 if x else 2\ndef g():\n    return lambda: a or b\n", "f 2/1, g 2/0"]]);
});

Deno.test("macros, conditionals and newer syntax do not keep a function from being measured", async () => {
  const BODY = "{\n  if (a) g();\n}\n";
  await assertListed([
    ["a.c", `int ZEXPORT f(stream FAR *a, z_const char *b) ${BODY}`, "f 2/2"],
    ["a.c", `local DWORD WINAPI f(void (CDECL *a)(int)) ${BODY}`, "f 2/1"],
    ["a.c", `extern int f OF((int a));\nBEGIN_DECLS\nPUBLIC(char *) f(int a) ${BODY}END_DECLS\n`, "f 2/1"],
    ["a.c", `static char *f(a)\n  DWORD a;\n${BODY}`, "f 2/1"],
    ["a.c", `#ifdef W\nint f(long a) {\n#else\nint f(int a) {\n#endif\n  if (a) g();\n}`, "f 2/1"],
    ["a.c", `#if 0\nit isn't code\n#endif\n#if A\nint API f() ${BODY}#else\nint API g() {}\n#endif`, "f 2/0, g 1/0"],
    ["a.c", 'void f() {\n  list_for_each(a, b) {\n    p("%" PRIu64, va_arg(c, char *) ? 1 : 2);\n  }\n}', "f 3/0"],
    ["a.c", 'void f() {\n  grow(a, Item *, apply(+, b, c));\n  if IS_ZERO(a) p("a" WIDE("1") "b");\n}', "f 2/0"],
    ["a.cpp", "int f() { a = new const char*[n]; return (this->*b)(c ? 1 : 2); }", "f 2/0"],
    ["a.c", `TEST(suite, name) ${BODY}`, "TEST 2/2"],
    ["a.cpp", `TEST_CASE("adds") {\n  SECTION("one") ${BODY}}`, "TEST_CASE 2/0"],
    [
      "a.cpp",
      `class API A {\n  Q_OBJECT\n  int n GUARDED_BY(m);\n  void f(B b = {}) const LOCKS(m) ${BODY}};`,
      "f 2/1",
    ],
    ["a.cpp", `INLINE A::A(int a) : n(a) ${BODY}`, "A 2/1"],
    [
      "a.cs",
      `class A {\n#if X\n void f(params Span<int> a)\n#else\n void f(int[] a)\n#endif\n { b = a ? [] : [c]; } }`,
      "f 2/1",
    ],
    ["a.kt", "class A\ninternal constructor(\n  val a: Int,\n) {\n  fun f() = 1\n}", "f 1/0"],
  ]);
});

Deno.test("respelling drops no function, parameter or branch", async () => {
  const FIRST = "int API z() {}\n";
  const RIVALS = "#if A\nint z(long a) {\n#else\nint z(int a, int b) {\n#endif\n}\n";
  const BODY = "{ if (a) g(); }\n";
  await assertListed([
    ["a.c", `${FIRST}DECLARE(int)\nf(char *a, char *b)\n${BODY}`, "z 1/0, f 2/2"],
    ["a.cpp", `${FIRST}struct URL {\n  URL(int a, int b = 0) ${BODY}};`, "z 1/0, URL 2/2"],
    ["a.cpp", `${FIRST}struct Teacher {\n  Teacher(int a) ${BODY}};`, "z 1/0, Teacher 2/1"],
    ["a.c", `${FIRST}int f() { return g(a, MAX(a ? b : c, d && e)> 3); }`, "z 1/0, f 3/0"],
    ["a.cpp", `${FIRST}auto s = u8R"(\n/*\n)";\nint f() ${BODY}/* */`, "z 1/0, f 2/0"],
    ["a.c", `${RIVALS}#if A\nSTUB(f)\n#else\nint f(int a) ${BODY}#endif`, "z 1/2, f 2/1"],
    ["a.c", `${RIVALS}void f() {\n#if A\n  NOTHING\n#else\n  if (a) g();\n#endif\n}`, "z 1/2, f 2/0"],
    [
      "a.c",
      "void f() {\n#if A\n  if (a) {\n#else\n#if B\n  if (a && b && c) {\n#else\n  {\n#endif\n#endif\n  }\n}",
      "f 4/0",
    ],
    ["a.cs", `class A {\n#if X\n void f()\n#else\n void g() ${BODY} void f(int a)\n#endif\n {} }`, "f 1/1, g 2/0"],
    [
      "a.kt",
      `class A\nconstructor() {\n  fun f() = 1\n}\nclass B\n${"@Marked ".repeat(20)}fun g() = 1`,
      "f 1/0, g 1/0",
    ],
  ]);
  const looped = await sense("a.cpp", `${FIRST}namespace {\n  FOR_EACH_TEST(a, b) ${BODY}}`);
  assert.match(listed(looped), /FOR_EACH_TEST 2/);
});

Deno.test("bodies in Rust's macros, Swift's newer forms and Qt's sections are measured", async () => {
  const IF = "{ if a { b() } }";
  await assertListed([
    ["a.rs", `cfg_if! { if #[cfg(x)] { pub fn u(a: u8) ${IF} } else { use c::d; fn v() {} } }`, "u 2/1, v 1/0"],
    ["a.rs", `proptest! { #[test] fn p(a in 0..9, s in "[a,b]+", v in vec(any::<u8>(), 3)) ${IF} }`, "p 2/3"],
    ["a.rs", `lazy_static! { static ref X: u8 = ${IF}; }\nthread_local!(static Y: u8 = ${IF});`, "X 2/0, Y 2/0"],
    ["a.rs", "table! { users { id -> Int4 } }\nshapes! { fn area => 3; }\nfn f() {}", "f 1/0"],
    ["a.swift", "#if canImport(Darwin)\nfunc f() { if #available(iOS 15, *) { b() } }\n#endif\n", "f 2/0"],
    ["a.swift", `func f(a: sending A) throws(E) ${IF}\n#Preview ${IF}\n`, "f 2/1, <anonymous> 2/0"],
    ["a.h", "class A {\nsignals:\n  void done();\npublic slots:\n  void f() { if (a) emit done(); }\n};", "f 2/0"],
  ]);
});

Deno.test("gate complexity names the code that no profile takes", async () => {
  using folder = new Folder({ "a.ts": "function f() {}", "a.vue": "", "b.vue": "", "c.ipp": "", "README.md": "" });
  const { stdout } = await folder.oracle("gate complexity . --lang en");
  assert.match(stdout, /by its name: \.ipp \(1\), \.vue \(2\);/);
});

Deno.test("newer Python is explained in the reader's language", { ignore: !hasPython }, async () => {
  // No version parses this, and the interpreter is older than the one that its form calls for.
  using folder = new Folder({ "a.py": "lazy import (\n" });
  for (const verb of ["complexity", "metrics", "scan"]) {
    const { stdout, stderr } = await folder.oracle(`gate ${verb} a.py --lang es`);
    assert.match(stdout + stderr, /pide Python 3\.15.*ORACLE_PYTHON/, verb);
  }
  assert.match((await folder.oracle("gate complexity a.py --lang en")).stdout, /detail=this syntax takes Python/);
});

Deno.test("a header is read as C++ when it is", async () => {
  for (
    const [text, language, functions] of [
      ["namespace shop { class Box { public: int fee(int kg) { return kg ? 5 : 0; } }; }", "cpp", "fee 2/1"],
      ["namespace shop { int fee(int kg) { return 0; } }", "cpp", "fee 1/1"],
      ["inline int fee(const Box &box, int kg = 1) { return 0; }", "cpp", "fee 1/2"],
      ["/* class A { */ static int fee(int class, int new) { return class; }", "c", "fee 1/2"],
      ["struct s { int private:1; }; static int fee(int new) { return new + 1; }", "c", "fee 1/1"],
    ]
  ) {
    const sensed = await sense("box.h", text);
    assert.deepEqual([sensed.error, sensed.language, listed(sensed)], [undefined, language, functions]);
  }
});

Deno.test("code that is wrong is not repaired: it is a gap, and its neighbours are measured", async () => {
  for (const wrong of ["return a +* ;", "this is not code;", "int x = 1\n  int y = 2;", "@@@"]) {
    const sensed = await sense("a.c", `int API f() {}\nint bad(int a) {\n  ${wrong}\n}\nint g() {}`);
    assert.equal(listed(sensed), "f 1/0, g 1/0", wrong);
    assert.deepEqual(unmeasuredParts(sensed).map((part) => [part.function, part.line]), [["bad", 2]]);
  }
  const { error } = await sense("a.java", 'class A { # key = "not to be shown" }');
  assert.doesNotMatch(error.message, /shown/);
});

Deno.test("syntax that is newer than the interpreter names the version that it takes", () => {
  const needed = (text, minor) =>
    /takes Python 3\.(\d+)/.exec(explained({ message: "", line: 1 }, text, minor).message)?.[1];
  const table = [
    ["match order:", 9, "10"],
    ["except* OSError:", 10, "11"],
    ["def first[T](xs):", 11, "12"],
    ["type Pair = tuple[int, int]", 11, "12"],
    ['x = f"{row["a"]}"', 11, "12"],
    ["class Box[T = int]:", 12, "13"],
    ['x = t"{a}"', 13, "14"],
    ["except OSError, ValueError:", 13, "14"],
    ["def first[T](xs:", 12, undefined],
    ["def broken(:", 9, undefined],
    ['print "it"', 11, undefined],
    ['x = f"{a" +', 11, undefined],
  ];
  assert.deepEqual(table.map(([text, minor]) => [text, minor, needed(text, minor)]), table);
});
