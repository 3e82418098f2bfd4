import assert from "node:assert/strict";
import { assertChanges, targetsOf } from "./mutants.ts";

Deno.test("Go's operators", () =>
  assertChanges({ ending: ".go", around: "package p\nfunc f(s string, n int) (*T, U, error) {\n@\n}" }, [
    [/comparador|booleano|negacion/, "v := a<=-b && !c", "v := a< -b && !c", "v := a<=-b || !c", "v := a<=-b && c"],
    ["aritmetica", 'v := s + t; w := "😀" + t; x := n + m', 'v := s + t; w := "😀" + t; x := n - m'],
    ["constante", "v := [2]T{0xf, 255, 1e1}", "v := [2]T{0x10, 255, 1e1}", "v := [2]T{0xf, 255, 11.0}"],
    [/constante|texto/, 'switch n { case 1, 2: }; v := map[string]T{"a": b}'],
    ["retorno", "return a, b, nil", "return nil, *new(U), nil"],
    ["sentencia", "g(); for ; a; n++ {}; panic(a)", "; for ; a; n++ {}; panic(a)"],
    ["condicion", "for a {}; if b {}", "for false {}; if b {}", "for a {}; if false {}", "for a {}; if true {}"],
    ["metodo", "v := strings.HasPrefix(a, b)", "v := strings.HasSuffix(a, b)"],
    ["bucle", "for { break }; for a { break }", "for { break }; for a { continue }"],
    [
      /texto|sentencia/,
      'log.Print("a"); e := errors.New("b"); v := "c"',
      'log.Print("a"); e := errors.New("b"); v := ""',
    ],
  ]));

Deno.test("Rust's operators", () =>
  assertChanges({ ending: ".rs", around: "fn f() -> Result<Option<T>, E> {\n@\n}" }, [
    ["constante", "let v: [u8; 2] = [1u8; 2]; t.0;", "let v: [u8; 2] = [2u8; 2]; t.0;"],
    ["constante", "match a { 1 if b > 2 => c, _ => d };", "match a { 1 if b > 3 => c, _ => d };"],
    ["comparador", "for i in a..b {}; a as u8 <= b;", "for i in a..=b {}; a as u8 <= b;"],
    ["retorno", "let c = || { return a; }; g()", "let c = || { return a; }; Ok(None)"],
    ["sentencia", "let a; a = b; c = d;", "let a; a = b; "],
    [/condicion|booleano|operando/, "if let Some(a) = b {};"],
    ["metodo", "a.is_some();", "a.is_none();"],
    ["coleccion", "let v = vec![a];", "let v = vec![];"],
  ]));

Deno.test("inline Rust tests are not mutated", () =>
  assertChanges({ ending: ".rs", set: "messages" }, [
    [/./, "#[cfg(test)]\n// a\n#[allow(b)]\nmod tests { const A: u8 = 1; }\n#[tokio::test]\nfn t() { g(1); }"],
    [/./, "#![cfg(test)]\nconst A: u8 = 1;"],
    [/./, "#[cfg(all(unix, test))]\nconst A: u8 = 1;"],
    [/./, "#[cfg(not(test))]\nconst A: u8 = 1;", "#[cfg(not(test))]\nconst A: u8 = 2;"],
  ]));

Deno.test("Java's operators", () =>
  assertChanges({ ending: ".java", around: "class A { final int z; long f(String s, int n) {\n@\n} }" }, [
    ["aritmetica", "g(s + n, n + n);", "g(s + n, n - n);"],
    ["constante", "while (true) g(1L, 2f);", "while (true) g(2L, 2f);", "while (true) g(1L, 3.0f);"],
    ["retorno", "g(() -> { return a; }); return b;", "g(() -> { return a; }); return 0;"],
    ["sentencia", "int a; a = b; z = c; if (d) g();", "int a; a = b; z = c; if (d) {}"],
    [/condicion|booleano|negacion/, "if (!(a instanceof B b) || c) {}"],
    ["argumento", "g(s, n);", "g(null, n);"],
    ["texto", 'if (s.equals("a")) throw new Bad("b");', 'if (s.equals("")) throw new Bad("b");'],
  ]));

Deno.test("a compiled file that does not parse is refused with its line", () =>
  assert.rejects(
    targetsOf({ "a.go": "package p\n\nfunc f( {\n" }),
    ({ diagnostics }) => diagnostics[0].span.line === 3,
  ));
