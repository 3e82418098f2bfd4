import assert from "node:assert/strict";
import { withholdSecret } from "../../../../app/providers/mod.ts";
import { entryAt } from "../../../../app/system/files.ts";
import { withGit } from "../../../../plugins/agent/channels/telegram/config.ts";
import { isInstalled, run } from "../../../support/command.ts";
import { commitAll } from "../../../support/git.ts";
import { assertEach, call, hasSandbox, Home, script } from "../support.ts";
import { commanded } from "./support.ts";

const hasGit = await isInstalled("git", "--version");
const write = (ficheros, more) => call("git_escribir", { ficheros, ...more });
const read = (ruta, more) => call("git_leer", { repo: ".", ruta, ...more });

async function repositoryIn(home, git) {
  home.write({
    "repo/.gitignore": ".env\nbuild/\n",
    "repo/src/sum.sh": "echo $((17 + 23))\n",
    "repo/notes.txt": "\ufeffrate 7.25\r\nend\r\n",
    "repo/long.txt": "a line of some length\n".repeat(400),
    "repo/mine.txt": "old",
    "repo/latin.txt": new Uint8Array([0x43, 0xe1, 0x64]),
    "config/config.json": JSON.stringify({ git }),
    "outside/file": "secret",
  });
  Deno.symlinkSync(home.at("outside"), home.at("repo/link"));
  await commitAll(home.at("repo"));
  home.write({ "repo/.env": "secret", "repo/mine.txt": "not committed", "repo/vendor/.git": "gitdir: nowhere" });
  const inRepository = async (...args) =>
    (await run(["git", "-c", "core.fsmonitor=", ...args], { cwd: home.at("repo") })).stdout.trim();
  const settings = `[user]\nname = t\nemail = t@example.com\n[include]\npath = ../team.gitconfig
    [core]\nfsmonitor = touch ${home.at("outside/escaped")}\n[filter "lfs"]\nclean = git-lfs clean -- %f\n`;
  home.write({ "repo/.git/config": home.read("repo/.git/config") + settings, "repo/build/made": "built\n" });
  return inRepository;
}

Deno.test("the agent reads, mends and commits a repository, and its code runs in the sandbox", {
  ignore: !hasGit || !hasSandbox,
}, async () => {
  using home = new Home();
  const git = await repositoryIn(home, { verify_command: "sh src/sum.sh" });
  const mended = `# 48250\necho $((17 * 23))\ntouch ${home.at("outside/escaped")} .git/x 2>/dev/null\ntrue\n`;
  const cases = [
    [
      call("git_listar", { repo: "." }),
      /^ok: .gitignore\nlatin.txt\nlink\nlong.txt\nmine.txt\nnotes.txt\nsrc\/sum.sh$/,
    ],
    [call("git_listar", { patron: "*.sh" }), /^ok: src\/sum.sh$/],
    [read("notes.txt"), /^ok: 1\trate 7.25\n2\tend$/],
    [read("long.txt"), /\n99\ta line of some length\n[^]*It goes on: ask for it with desde 1\d\d\.$/],
    [read("long.txt", { desde: 400 }), /^ok: 400\ta line of some length$/],
    [read(".env"), /^failed: there is no file .env among/],
    ...["../outside/file", "link/file", ".git/config"].map((
      path,
    ) => [read(path), /^failed: .* not the repository's own/]),
    ...["../x", home.at("outside/x"), "link/x", ".GIT/hooks/pre-commit", "vendor/x", "src", "mine.txt/x"]
      .map((path) => [write({ "new.txt": "x", [path]: "x" }), /^failed: .* not the repository's own/]),
    [write({ "new.txt": "x", "build/x": "x" }), /^failed: git ignores build\/x/],
    [
      write({ "new.txt": "x", "mine.txt": "x" }, { sobrescribir_sin_commitear: true }),
      /^failed: mine.txt has uncommitted/,
    ],
    [write({ "latin.txt": "x" }), /^failed: latin.txt is not text/],
    [write({ "new.txt": "x", ".gitignore": "build/\n" }), /^failed: .* would no longer ignore .env/],
    [write({ "src/conftest.py": "x", "src/.gitignore": "*\n" }), /^failed: git ignores src\/conftest.py/],
    [write({ "team.gitconfig": "x" }), /^failed: team.gitconfig is among git's hooks or settings/],
    [write({ ".gitignore": ".env\nbuild/\n*.log\n" }), /^ok: Written/],
    [write({ "src/sum.sh": "cat build/made .env\n", "notes.txt": "rate 7.25\nmore\n" }), /^ok: Written/],
    [call("git_verificar"), /^failed: the verify command did not pass.*\nbuilt\ncat: .env: /],
    [
      write({ "src/sum.sh": mended, "lib/a.py": "# 48251\n" }),
      /^ok: Written, and not committed: src\/sum.sh, lib\/a.py$/,
    ],
    [read("lib/a.py"), /48251/],
    [call("git_diff", { ruta: "src" }), /48250/],
    [write({ "lib/año.py": "" }), /^ok/],
    [call("git_diff", { ruta: "lib" }), /^ok: \?\? lib\/a.py\n\?\? lib\/año.py\n$/],
    [call("git_verificar"), /^ok: 391\n\(it ran in the sandbox/],
    [call("git_crear_rama", { nombre: "work" }), /^ok/],
    [call("git_commit", { mensaje: "Multiply", rutas: ["src/sum.sh"] }), /^ok/],
  ];
  const report = "It prints 391, at a rate of 7.25. Also 48250, 48251 and 99.";
  const { seen, standings } = await commanded(home, ["--git"], cases.map(([each]) => each), report, {
    cwd: home.at("repo"),
  });
  assertEach(seen, cases.map(([, pattern]) => pattern));
  assert.deepEqual(standings, { 391: "backed", "7.25": "backed", 48250: "echoed", 48251: "echoed", 99: "unbacked" });
  assert.equal(await git("show", "--format=%s", "--name-only", "work"), "Multiply\n\nsrc/sum.sh");
  assert.equal(home.read("repo/notes.txt"), "\ufeffrate 7.25\r\nmore\r\n");
  assert.equal(home.read("repo/mine.txt"), "not committed");
  for (const path of ["repo/new.txt", "repo/src/.gitignore", "outside/escaped", "repo/.git/x"]) {
    assert.equal(entryAt(home.at(path)), undefined);
  }

  // A later run finds the same code, and git's hooks could run it.
  home.write({ "repo/hooks/pre-commit": "#!/bin/sh\nsh src/sum.sh" });
  await git("config", "core.hooksPath", "hooks");
  const act = async (actions, options) =>
    (await home.run(script(actions, "x"), { repository: home.at("repo"), ...options })).seen;
  assertEach(
    await act([
      call("git_verificar"),
      call("git_commit", { mensaje: "x" }),
      write({ "hooks/pre-push": "x" }),
      write({ "lib/a.py": "" }),
    ]),
    [
      /in the sandbox/,
      /^failed: git's hooks \(pre-commit\) could run.*trust_written_code/,
      /^failed: hooks\/pre-push is among git's hooks/,
      /^failed: lib\/a.py has uncommitted/,
    ],
  );
  assert.equal(entryAt(home.at("outside/escaped")), undefined);
  await git("config", "filter.strip.clean", "python -m strip");
  assertEach(await act([write({ "strip.py": "x" })]), [/^failed: a filter of git's \(filter.strip.clean\) could run/]);

  // A part of a file reaches the model whole, however long the objective, and a key is in no evidence.
  withholdSecret("MADE_UP_KEY", "made-up-key-of-git");
  home.write({ "repo/mine.txt": "made-up-key-of-git" });
  const options = { repository: home.at("repo"), objective: "Mend it. ".repeat(900) };
  const { requests } = await home.run(script([read("long.txt"), call("git_diff")], "x"), options);
  assert.match(requests[2].messages.at(-1).text, /^(\d+\ta line of some length\n){99,}It goes on/);
  assert.match(JSON.stringify(requests.at(-1)), /MADE_UP_KEY/);
  assert.doesNotMatch(JSON.stringify(requests), /made-up-key-of-git/);
  assertEach(await act([read("notes.txt"), write({ a: "x" })], { preset: "researcher" }), [
    /rate/,
    /no tool git_escribir/,
  ]);
  home.write({
    "config/config.json": JSON.stringify({ git: { verify_command: "sh src/sum.sh", trust_written_code: true } }),
  });
  assertEach(await act([write({ "strip.py": "x" }), call("git_verificar")]), [/^ok/, /^ok: 391$/]);
  assert.ok(entryAt(home.at("outside/escaped")));
  const withGitTools = async (root) => (await withGit({}, { git_tools: true }, { root, progress: { say() {} } })).git;
  assert.deepEqual([await withGitTools(home.at("repo")), await withGitTools(home.at("outside"))], [true, false]);
  home.write({ "config/config.json": "{}" });
  assertEach(await act([write({ a: "x" })]), [/no git.verify_command/]);
});

Deno.test("a verification says nothing of code written after it", { ignore: !hasGit || !hasSandbox }, async () => {
  const verify = call("git_verificar");
  const edit = write({ "src/sum.sh": "exit 0\n" });
  const failing = async (...actions) => {
    using home = new Home();
    await repositoryIn(home, { verify_command: "sh src/sum.sh" });
    return (await home.run(script(actions, "It is 40. The tests pass."), { repository: home.at("repo") })).failing;
  };
  assert.deepEqual(await failing(verify, edit), ["lo_probado_no_cambio"]);
  assert.deepEqual(await failing(verify, edit, verify, write({ "NOTES.md": "Done." })), []);
});
