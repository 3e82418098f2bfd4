import { isInstalled } from "../../support/command.ts";
import { assertRows, chosen, Project } from "./project.ts";

Deno.test("go test gives subtests, and a package that does not compile", {
  ignore: !await isInstalled("go", "version"),
}, async () => {
  using project = new Project({
    "go.mod": "module m\ngo 1.19\n",
    "a/a_test.go": `package a
import "testing"
func TestOk(t *testing.T) {}
func TestSub(t *testing.T) {
  t.Run("x y", func(t *testing.T) { t.Errorf("got 1, want 2") })
  t.Run("z", func(t *testing.T) { t.Skip("why") })
}`,
    "b/b_test.go": 'package b\nimport "testing"\nfunc TestB(t *testing.T) { nope() }',
    "c/c_test.go": 'package c\nimport ("testing"; "syscall")\nfunc TestC(t *testing.T) { syscall.Exit(0) }',
  });
  assertRows(await project.run({ only: chosen("a/a_test.go::", "b/b_test.go::") }), {
    "a/a_test.go::TestOk": "passed",
    "a/a_test.go::TestSub": "failed",
    "a/a_test.go::TestSub/x_y": ["failed", /^got 1, want 2$/],
    "a/a_test.go::TestSub/z": ["skipped", /^why$/],
    "b/b_test.go::": ["error", /undefined: nope/],
  });
  const ran = await project.run({ only: chosen("c/c_test.go::TestC", "c/c_test.go::TestGone") });
  assertRows(ran, { "c/c_test.go::TestC": "error" }, "cut_short");
});

Deno.test("cargo test gives inline, integration and doc tests their files", {
  ignore: !await isInstalled("cargo", "-V"),
}, async () => {
  using project = new Project({
    "Cargo.toml": '[package]\nname = "r"\nversion = "0.1.0"\nedition = "2021"',
    "src/lib.rs": "mod m;\n/// ```\n/// assert_eq!(r::f(), 1);\n/// ```\npub fn f() -> i32 { 1 }",
    "src/m.rs": "#[cfg(test)] mod tests { #[test] fn a() { assert_eq!(1, 2) } #[test] #[ignore] fn b() {} }",
    "tests/broken.rs": "#[test] fn a() { nope() }",
    "tests/exits.rs": "#[test] fn a() { std::process::exit(0) }",
    "tests/good.rs": "#[test] #[should_panic] fn a() { panic!() }",
  });
  assertRows(await project.run(), {
    "src/lib.rs::doc: f": "passed",
    "src/m.rs::m::tests::a": ["failed", /left: `?1[^]*right: `?2/],
    "src/m.rs::m::tests::b": "skipped",
    "tests/broken.rs::": ["error", /cannot find function `nope`/],
    "tests/good.rs::a": "passed",
  }, "cut_short");
  assertRows(await project.run({ only: chosen("tests/good.rs::a") }), { "tests/good.rs::a": "passed" });
});
