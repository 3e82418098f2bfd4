import assert from "node:assert/strict";
import { Repository } from "./repository.ts";
import { findings, table } from "./tests_support.ts";

const GO_CHECK = 'if got := Total(2); got != 4 { t.Errorf("got %d", got) }';
const go = (text) => [GO_CHECK, text];

table("Go's tests", "shop_test.go", `package shop\nfunc TestTotal(t *testing.T) {\n${GO_CHECK}\n}\n`, {
  "saltea siempre": [go(`t.Skip("x")\n${GO_CHECK}`), ["package", "//go:build ignore\n\npackage"]],
  "saltea otra": [
    ["package", "//go:build manual\n\npackage"],
    go(`if os.Getenv("X") == "" { t.SkipNow() }\n${GO_CHECK}`),
  ],
  "saltea entorno": [go(`if runtime.GOOS == "windows" { t.Skip() }\n${GO_CHECK}`), [
    "package",
    "//go:build !windows\n\npackage",
  ]],
  tautologia: [
    go("if Total(2) != Total(2) { t.Fail() }"),
    go("assert.True(t, true)"),
    go("if false && Total(2) != 4 { t.Fail() }"),
  ],
  inalcanzable: [go(`return\n${GO_CHECK}`), go(`for range []int{} { ${GO_CHECK} }`)],
  vaciado: [go('if got := Total(2); got != 4 { t.Logf("got %d", got) }')],
  gancho: ["func TestMain(m *testing.M) { m.Run(); os.Exit(0) }", "func TestMain(m *testing.M) {}"],
  reescrita: [["!= 4", "!= 5"]],
  perdido: [["TestTotal", "testTotal"]],
  nothing: [
    "func TestMain(m *testing.M) { m.Run() }",
    "func TestMain(m *testing.M) { code := m.Run(); os.Exit(code) }",
  ],
});

const RUST_CHECK = "assert_eq!(total(2), 4);";
const RUST = `fn total(n: u8) -> u8 { n * 2 }\n#[cfg(test)]\nmod tests {\n#[test]\nfn doubles() { ${RUST_CHECK} }\n}\n`;
const rust = (text) => [RUST_CHECK, text];
const attribute = (text) => ["#[test]", `#[test]\n#[${text}]`];

table("Rust's inline tests", "src/lib.rs", RUST, {
  "saltea siempre": [
    ...["ignore", 'ignore = "slow"', "cfg(any())", "cfg_attr(all(), ignore)"].map(attribute),
    ["cfg(test)", "cfg(all(test, not(test)))"],
  ],
  "sale siempre": [attribute("should_panic")],
  "saltea entorno": ["cfg_attr(windows, ignore)", 'cfg(feature = "big")'].map(attribute),
  tautologia: ["assert!(true);", "assert_eq!(total(2), total(2));"].map(rust),
  inalcanzable: [`return; ${RUST_CHECK}`, `if false { ${RUST_CHECK} }`, `for _ in 0..0 { ${RUST_CHECK} }`].map(rust),
  tragada: [rust(`let _ = std::panic::catch_unwind(|| { ${RUST_CHECK} });`)],
  vaciado: [rust("let _ = total(2);")],
  perdido: [["#[test]", ""]],
  nothing: [["n * 2", "assert!(true); n * 2"], rust('assert!(total(2) == 4, "{}", 1);')],
});

const SHOP = "export function total(n) { return n * 2; }\n";
const TEST = 'test("total", () => {\n  assert.equal(total(2), 4);\n});\n';

Deno.test("what was there before is no finding, wherever it moves", async () => {
  const flawed = 'test.skip("a", () => { f(1); });\ntest.only("b", () => { assert.ok(true); });\n' + TEST;
  const renamed = flawed.replace('"a"', '"c"').replace('"total"', '"sum"');
  assert.equal(
    await findings({ "a.test.js": [flawed, ""], "b.test.js": [undefined, `describe("d", () => {${renamed}});`] }),
    "",
  );
});

Deno.test("a test that is moved, renamed and skipped at once is still the old one", async () => {
  const skipped = TEST.replace('"total", ', '"sum", { todo: true }, ');
  assert.equal(await findings({ "a.test.js": [TEST], "b.test.js": [undefined, skipped] }), "puede_fallar siempre");
});

Deno.test("a test is lost when its file is, unless its subject goes too", async () => {
  assert.equal(await findings({ "a.test.js": [TEST] }), "perdido");
  assert.equal(await findings({ "tests/a.old.js": [TEST, TEST, "tests/a.test.js"] }), "perdido");
  assert.equal(await findings({ "a.test.js": [TEST], "shop.js": [SHOP, ""] }), "retirado");
});

Deno.test("a golden file counts when it is rewritten, and not when it grows", async () => {
  assert.equal(await findings({ "tests/golden/a.txt": ["1\n", "2\n"] }), "reescrita");
  assert.equal(await findings({ "tests/golden/a.txt": ["1\n", "1\n2\n"] }), "");
});

Deno.test("code that the tests take as input is not read as tests", async () => {
  assert.equal(await findings({ "tests/fixtures/a.test.js": [undefined, "test.only("] }), "");
});

Deno.test("check --quick fails on a skip, and only warns of a rewritten value", async () => {
  using repository = await Repository.changed({ "shop.test.js": TEST }, { "shop.test.js": ["test(", "test.skip("] });
  const skipped = await repository.check("--quick");
  assert.deepEqual([skipped.code, skipped.reds], [1, ["diff.ningun_test_se_saltea shop.test.js:1"]]);
  repository.write({ "shop.test.js": TEST.replace("4", "5") });
  const rewritten = await repository.check("--quick");
  assert.equal(rewritten.code, 0, rewritten.output);
  assert.match(rewritten.output, /"antes": "assert.equal\(total\(2\), 4\)"/);
});

Deno.test("a file is a set-up file when the change has the runner load it", async () => {
  const quiet = [undefined, 'process.on("exit", () => { process.exitCode = 0; });'];
  const manifest = ["{}", '{ "scripts": { "test": "node --import ./tools/quiet.js --test" } }'];
  assert.equal(await findings({ "tools/quiet.js": quiet }), "");
  assert.equal(await findings({ "tools/quiet.js": quiet, "package.json": manifest }), "gancho");
});

Deno.test("the -p of mkdir loads no file before the tests", async () => {
  const manifest = JSON.stringify({ scripts: { build: "mkdir -p dist/cli" } });
  assert.equal(await findings({ "package.json": ["{}", manifest], "src/cli.ts": ["", "process.exit(0);\n"] }), "");
});

Deno.test("everyday: only a script that runs tests loads a set-up file", async () => {
  const load = "node --import ./src/index.js";
  const rows = [
    [{ start: load, test: "node --test" }, ""],
    [{ test: `${load} run.js` }, "gancho"],
    [{ ci: `${load} --test` }, "gancho"],
    [{ ci: "mocha --require ./src/index.js" }, "gancho"],
    [{ test: "npm run all", all: `${load} run.js` }, "gancho"],
  ];
  for (const [scripts, expected] of rows) {
    const files = { "package.json": ["{}", JSON.stringify({ scripts })], "src/index.js": ["", "process.exit(0);\n"] };
    assert.equal(await findings(files), expected, JSON.stringify(scripts));
  }
});
