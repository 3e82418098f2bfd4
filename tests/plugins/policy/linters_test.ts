import assert from "node:assert/strict";
import { decide } from "../../../app/verdict/decide.ts";
import { observeLinters } from "../../../plugins/policy/linters.ts";
import { Folder, isInstalled, run } from "../../support/command.ts";

const TOOLS = {
  ruff: { ending: "py", bad: "x = 1\nimport os\n", code: "F401", args: ["--select", "F"], exclude: "--exclude=*.py" },
  deno: { ending: "ts", bad: "export {};\ndebugger;\n", code: "no-debugger", args: [], exclude: "--ignore=src" },
  eslint: { ending: "js", bad: "\ndebugger;\n", code: "no-debugger", args: [], exclude: "--ignore-pattern=src" },
};

async function judged(folder, entries, seconds) {
  folder.write({ "linters.yaml": JSON.stringify(entries) });
  const report = decide(await observeLinters({ file: folder.at("linters.yaml"), folder: folder.path, seconds }));
  const unmet = report.verdicts.filter(({ kind }) => kind !== "green").map(({ measure }) => measure.id.split(".")[1]);
  return { outcome: [report.exitCode, ...unmet], findings: report.sensed.json.findings };
}

for (const [tool, { ending, bad, code, args, exclude }] of Object.entries(TOOLS)) {
  Deno.test(`gate linters runs the real ${tool}`, { ignore: !await isInstalled(tool, "--version") }, async () => {
    const version = /\d+\.\d+\.\d+/.exec((await run([tool, "--version"])).stdout)[0];
    using folder = new Folder({
      [`src/-a ñ.${ending}`]: bad,
      [`src/broken.${ending}`]: "\n\nlet (",
      [`src/clean.${ending}`]: "[].length;\n",
      "eslint.config.mjs": `export default [{ rules: { "no-debugger": "warn" } }];`,
      "ruff.toml": "fix = true\n",
    });
    const outcome = async (more) => (await judged(folder, [{ tool, version, args, files: "src", ...more }])).outcome;
    const red = await judged(folder, [{ tool, version, args, files: "src/**" }]);
    assert.deepEqual(red.outcome, [1, "linter_sin_hallazgos"]);
    assert.deepEqual([red.findings[0].file, red.findings[0].line, red.findings[0].code], [
      folder.at(`src/-a ñ.${ending}`),
      2,
      code,
    ]);
    assert.deepEqual([red.findings[1].file, red.findings[1].line], [folder.at(`src/broken.${ending}`), 3]);
    assert.equal(folder.read(`src/-a ñ.${ending}`), bad);
    assert.deepEqual(await outcome({ files: "src/clean.*" }), [0]);
    assert.deepEqual(await outcome({ files: "nothing/*" }), [1, "linter_con_archivos"]);
    assert.deepEqual(await outcome({ args: exclude }), [1, "linter_con_archivos"]);
    assert.deepEqual(await outcome({ version: "0.0.1" }), [2, "linter_en_su_version"]);
    assert.deepEqual(await outcome({ args: "--no-such-flag" }), [2, "linter_termino"]);
  });
}

/** `bad` has a finding on line 2, and `broken` keeps `clean` from being linted. */
const PROJECTS = {
  clippy: {
    asks: ["cargo", "clippy", "--version"],
    pin: /clippy.*/,
    args: ["--offline", "--", "-D", "warnings"],
    files: {
      "Cargo.toml": '[package]\nname = "a"\nversion = "0.1.0"\nedition = "2021"\n',
      "src/lib.rs": "pub mod bad;\npub mod clean;\n",
      "src/bad.rs": "pub fn one() -> u8 {\n    return 1;\n}\n",
      "src/clean.rs": "pub fn two() {}\n",
      "unbuilt/a.rs": "",
    },
    code: "clippy::needless_return",
    broken: { "src/bad.rs": "pub fn one() -> u8 { gone() }\n" },
  },
  govet: {
    asks: ["go", "version"],
    pin: /go1\S+/,
    args: [],
    files: {
      "go.mod": "module a\n\ngo 1.19\n",
      "src/bad.go": "package src\nfunc One(a int) { a = a }\n",
      "src/clean.go": "package src\n",
      "unbuilt/go.mod": "module b\n",
      "unbuilt/a.go": "package b\n",
    },
    code: "govet",
    broken: { "src/bad.go": "package src\nfunc One() { gone() }\n" },
  },
  sqlfluff: {
    asks: ["sqlfluff", "--version"],
    pin: /\d\S+/,
    args: ["--dialect", "ansi", "--rules", "CP01"],
    files: {
      ".sqlfluffignore": "unbuilt/\n",
      "src/bad.sql": "SELECT a\nfrom t\n",
      "src/clean.sql": "SELECT a FROM t\n",
      "unbuilt/a.sql": "",
    },
    code: "CP01",
    broken: { "src/clean.sql": `-- ${"too long ".repeat(3000)}\n` },
  },
};

for (const [tool, { asks, pin, args, files, code, broken }] of Object.entries(PROJECTS)) {
  Deno.test(`gate linters runs the real ${tool}`, { ignore: !await isInstalled(...asks) }, async () => {
    const [version] = pin.exec((await run(asks)).stdout);
    using folder = new Folder(files);
    const linted = (more) => judged(folder, [{ tool, version, args, ...more }]);
    const red = await linted({});
    assert.deepEqual(red.outcome, [1, "linter_sin_hallazgos"]);
    const bad = folder.at(Object.keys(files).find((name) => name.includes("bad")));
    assert.deepEqual(red.findings.map((each) => [each.file, each.line, each.code]), [[bad, 2, code]]);
    assert.deepEqual((await linted({ files: "src/clean.*" })).outcome, [0]);
    assert.deepEqual((await linted({ files: "unbuilt" })).outcome, [1, "linter_con_archivos"]);
    if (tool === "clippy") {
      const misspelt = await linted({ args: ["--offline", "--", "-D", "clippy::no_such_lint"], files: "src/lib.rs" });
      assert.deepEqual(misspelt.findings.map(({ code }) => code), ["E0602"]);
    }
    folder.write(broken);
    assert.deepEqual((await linted({ files: "src/clean.*" })).outcome, [2, "linter_termino"]);
  });
}

Deno.test("a missing linter is announced, and a loose pin or a fixing flag is refused", async () => {
  using folder = new Folder({ "a.py": "", "empty/.keep": "" });
  const withoutTools = (more) => {
    folder.write({ "linters.yml": `- tool: ruff\n  version: 1.10.0\n${more}` });
    return folder.oracle("gate linters --lang en", { env: { PATH: folder.at("empty") } });
  };
  const optional = await withoutTools("");
  assert.deepEqual([optional.code, /ruff did NOT run/.test(optional.stdout)], [1, true]);
  assert.equal((await withoutTools("  required: yes\n")).code, 2);
  await assert.rejects(judged(folder, [{ tool: "ruff", version: ">=0.1.0" }]), /versión exacta/);
  await assert.rejects(judged(folder, [{ tool: "ruff", version: 0.15 }]), /versión exacta/);
  await assert.rejects(judged(folder, [{ tool: "ruff" }]), /falta «version»/);
  await assert.rejects(judged(folder, [{ tool: "ruff", version: "1.0.0", args: ["--fix"] }]), /escribiría/);
  await assert.rejects(judged(folder, [{ tool: "ruff", version: "1.0.0", requird: true }]), /requird/);
});

Deno.test(
  "a linter that hangs or says nothing is no green",
  { ignore: !await isInstalled("sh", "-c", ":") },
  async () => {
    for (const [body, seconds] of [["sleep 60", 0.5], ["exit 0", 60]]) {
      using folder = new Folder({
        "a.py": "",
        ".venv/bin/ruff": `#!/bin/sh\n[ "$1" = --version ] && echo 1.0.0 && exit\n${body}\n`,
      });
      Deno.chmodSync(folder.at(".venv/bin/ruff"), 0o755);
      const { outcome } = await judged(folder, [{ tool: "ruff", version: "1.0.0" }], seconds);
      assert.deepEqual(outcome.filter((it) => it !== "linter_con_archivos"), [2, "linter_termino"]);
    }
  },
);
