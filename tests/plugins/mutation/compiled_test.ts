/** Whole rounds with the real compilers. */
import assert from "node:assert/strict";
import { decide } from "../../../app/verdict/decide.ts";
import { mutateCode, observeRound } from "../../../plugins/mutation/mod.ts";
import { Folder, isInstalled } from "../../support/command.ts";

const LIMITS = { seconds: 300 };
const fates = ({ results }) =>
  results.map(({ id, estado, causa, tests = [] }) => [id, causa || estado, ...tests].join(" "));

async function roundIn(files, plan) {
  using folder = new Folder(files);
  return await mutateCode({ root: folder.path, targets: ["."], jobs: 1, limits: LIMITS, ...plan });
}

const GO = {
  "go.mod": "module m\ngo 1.18\n",
  "a.go": `package m // a
const Size = 2
var pair [2]int = [Size]int{}
func Either(n int) bool { found := n == Size || n == -Size; return found }
func Unused() { println() }
func Stop(exit func(int), now bool) { if !now { exit(Size) } }
`,
  "a_test.go": 'package m\nimport ("os"; "testing")\nfunc TestA(t *testing.T) { if !Either(2) { t.Fail() } }\n' +
    'func TestB(t *testing.T) { t.Run("b", func(*testing.T) { Either(2) }) }\nfunc TestC(*testing.T) { Stop(os.Exit, true) }\n',
};

Deno.test("Go: kills, survivors, lines not reached, and a mutant that does not compile", {
  ignore: !await isInstalled("go", "version"),
}, async () => {
  const round = await roundIn(GO, { command: "go test ./..." });
  assert.deepEqual(fates(round), [
    "a.go:2:13:constante no_compila",
    "a.go:4:37:comparador tests_fallaron",
    "a.go:4:45:booleano tests_fallaron",
    "a.go:4:50:comparador pasaron m.TestA m.TestB",
    "a.go:4:60:retorno tests_fallaron",
    "a.go:5:16:sentencia sin_cobertura",
    "a.go:6:41:negacion caida",
    "a.go:6:48:sentencia sin_cobertura",
  ]);
  const observed = observeRound(round);
  const { mutantes, muertos, inviables } = observed.tell().json.resumen;
  assert.deepEqual([mutantes, muertos, inviables, decide(observed).exitCode], [7, 3, 1, 2]);
});

const crate = (name, more = "") => `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n${more}`;
const RUST = {
  "Cargo.toml": '[workspace]\nmembers = ["a", "b"]\nresolver = "2"\n',
  "a/Cargo.toml": crate("a"),
  "a/src/lib.rs": "//! A.\n#![no_std]\n#![deny(warnings)]\n/// Same.\npub fn same(n: u8) -> u8 { n }\n",
  "b/Cargo.toml": crate("b", '[dependencies]\na = { path = "../a" }\n'),
  "b/src/lib.rs": `pub fn loose(n: u8) -> u8 { n }
pub fn unused(n: u8) -> u8 { n }
pub const N: usize = 1; pub const ONE: [(); N] = [()];
#[cfg(test)]
mod tests {
    #[test]
    fn same() { super::loose(1); assert_eq!(a::same(1), 1); }
}
`,
};

Deno.test("Rust: a mutant of one crate is gone when the next crate's runs", {
  ignore: !await isInstalled("cargo", "--version"),
}, async () => {
  // Colour must hide no error of the build.
  assert.deepEqual(fates(await roundIn(RUST, { command: "cargo test --color always --offline --lib -p b" })), [
    "a/src/lib.rs:5:27:retorno tests_fallaron",
    "b/src/lib.rs:1:28:retorno pasaron tests::same",
    "b/src/lib.rs:2:29:retorno sin_cobertura",
    "b/src/lib.rs:3:21:constante no_compila",
  ]);
});

/** It writes its report where Maven does, and then fails as a check of coverage would. */
const JAVA_RUNNER = `import java.nio.file.*;
class Runner {
  public static void main(String[] words) throws Exception {
    new ATest().makes();
    int failures = new A().big(10) ? 0 : 1;
    Path reports = Files.createDirectories(Path.of("target/surefire-reports"));
    Files.writeString(reports.resolve("TEST-A.xml"), "<testsuite tests=\\"1\\" failures=\\"" + failures + "\\"/>");
    System.exit(failures > 0 || new A().big(9) ? 1 : 0);
  }
}
class ATest { void makes() { new A(); } }`;
const JAVA = {
  "A.java":
    "class A {\n  A() { super(); hashCode(); }\n  boolean big(int n) { return n > 9; }\n  void unused() { big(size); }\n  int size;\n}",
  "test/Runner.java": JAVA_RUNNER,
};

Deno.test("Java: only a failure in the JUnit XML kills", {
  ignore: !await isInstalled("javac", "-version"),
}, async () => {
  const command = "javac -J-XX:TieredStopAtLevel=1 -d out A.java test/Runner.java && java -cp out Runner";
  assert.deepEqual(fates(await roundIn(JAVA, { command })), [
    "A.java:2:17:sentencia pasaron ATest.makes",
    "A.java:3:23:retorno tests_fallaron",
    "A.java:3:32:comparador error_arnes",
    "A.java:3:34:constante tests_fallaron",
    "A.java:4:18:sentencia sin_cobertura",
  ]);
});

Deno.test("a folder's Go is no target of another language's tests", async () => {
  const files = { ...GO, "b.js": "export const size = 1;\n" };
  const { results } = await roundIn(files, { command: [Deno.execPath(), "run", "-A", "--no-config", "b.js"] });
  assert.deepEqual(results.map(({ apunta_a }) => apunta_a), ["b.js"]);
});
