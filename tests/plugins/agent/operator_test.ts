import assert from "node:assert/strict";
import { isInstalled, run } from "../../support/command.ts";
import { commitAll } from "../../support/git.ts";
import { standInGitHub } from "../../support/github.ts";
import { assertEach, call, hasPython, Home, PRODUCT, script, ts } from "./support.ts";

const hasGit = await isInstalled("sh", "-c", "git --version");
const write = (path) => call("write_file", { path, content: "x" });

Deno.test("hooks veto and observe, fail closed, and never see the report", async () => {
  using home = new Home({
    "config/hooks.ts":
      `const log = (...all: unknown[]) => Deno.writeTextFileSync(new URL("log", import.meta.url), JSON.stringify(all) + "\\n", { append: true });
      export function before_action(tool: string, args: { path?: string; code?: string }) {
        log(tool, args);
        if (args.path === "boom") throw new Error("broken");
        if (args.code?.includes("remove")) return "nothing is removed";
      }
      export function after_action(...all: unknown[]) { log(...all); return "ignored"; }`,
  });
  const { seen } = await home.run(
    script([ts("Deno.removeSync('a')"), write("boom"), call("list_workspace"), PRODUCT], "The secret is 391."),
    { attachments: { a: "" } },
  );
  assertEach(seen, [/^vetoed.*nothing is removed/, /^vetoed.*hook failed.*broken/, /^ok: a\t0 B$/, /^ok: 391$/]);
  assert.match(home.read("config/log"), /23\)"\},true,"391"\]\n$/);
  assert.doesNotMatch(home.read("config/log"), /secret/);
  for (
    const [text, fault] of [["export function (", /no cargan/], ["export function befor_action() {}", /ningún hook/]]
  ) {
    home.write({ "config/hooks.ts": text });
    await assert.rejects(home.run(script([PRODUCT], "391")), fault);
  }
  await assert.rejects(home.run([], { configDir: home.at("confg") }), /no existe/);
});

Deno.test("Moyter's hooks.py works where it lies", { ignore: !hasPython }, async () => {
  using home = new Home({
    ".config/moyter/hooks.py": `import os
seen = []
def antes_de_accion(tool, args):
    print("looking at", tool)
    seen.append(tool)
    if args.get("path") == "die":
        os._exit(0)
    return "sólo una" if len(seen) > 1 else None
`,
    "script.json": JSON.stringify(script(["a", "b", "die", "c"].map(write), "x")),
  });
  const args = ["Write files", "--script", "script.json", "--json"],
    env = { ORACLE_AGENT_CONFIG: "", XDG_CONFIG_HOME: home.at(".config") };
  const { code, stdout, stderr } = await home.agent(args, { env });
  assertEach(stderr.match(/^ {2}[←✗].*/gm), [/Wrote a/, /sólo una/, /hook failed/, /hook failed/]);
  assert.deepEqual([code, JSON.parse(stdout).ok], [1, false]);
  const without = await home.agent(args, { env: { ...env, ORACLE_PYTHON: home.at("no-python") } });
  assert.deepEqual([without.code, /port them to hooks.ts/.test(without.stderr)], [2, true]);
});

async function repositoryIn(home) {
  const cwd = home.at("repo"), git = async (...args) => (await run(["git", ...args], { cwd })).stdout.trim();
  home.write({
    "repo/a.txt": "good",
    "config/config.json": JSON.stringify({
      model: "any",
      git: { verify_command: "touch litter; grep good a.txt && echo $((6 * 7)) passed" },
    }),
  });
  await commitAll(cwd);
  await git("branch", "-M", "main");
  await git("init", "--bare", home.at("origin.git"));
  const settings = { "user.name": "t", "user.email": "t@example.com", "remote.origin.pushurl": home.at("origin.git") };
  await git("remote", "add", "origin", "https://github.com/acme/shop.git");
  for (const setting of Object.entries(settings)) await git("config", ...setting);
  const act = async (actions, options) =>
    (await home.run(script(actions, "42 passed"), { repository: cwd, ...options })).seen;
  return { git, act };
}

const commit = call("git_commit", { mensaje: "--amend it" }),
  push = call("git_push"),
  branch = (rama) => call("git_crear_rama", { rama });

Deno.test("git changes nothing unverified, on a main branch, or over someone's work", { ignore: !hasGit }, async () => {
  using home = new Home();
  const { git, act } = await repositoryIn(home);
  assertEach((await home.run(script([commit], "x"))).seen, [/no tool git_commit/]);
  home.write({ "repo/a.txt": "bad" });
  assertEach(await act([call("git_diff"), commit], { preset: "researcher" }), [/\+bad/, /no tool git_commit/]);
  assertEach(
    await act([
      commit,
      push,
      branch("master"),
      branch("-f"),
      branch("work"),
      commit,
      push,
      call("git_show", { ref: "--output=x" }),
    ]),
    [
      /main branch/,
      /main branch/,
      /main branch/,
      /cannot name/,
      /^ok/,
      /did not pass/,
      /uncommitted work: a.txt$/,
      /git failed/,
    ],
  );
  home.remove("repo/litter");
  home.write({ "repo/a.txt": "good, staged" });
  await git("add", "a.txt");
  home.write({ "repo/a.txt": "good, later", "repo/*.txt": "new" });
  assertEach(await act([commit]), [/partly staged/]);
  await git("add", "a.txt");
  assertEach(await act([commit, call("git_push", { rama: "main" }), call("git_push", { force: true })]), [
    /42 passed[^]*2 files changed/,
    /^failed|^refused/,
    /^refused/,
  ]);
  home.remove("repo/litter");
  assertEach(await act([push]), [/new branch/]);
  assert.equal(await git("-C", home.at("origin.git"), "log", "--format=%s", "work"), "--amend it\nall");

  home.remove("repo/litter");
  await git("commit", "--amend", "-m", "rewritten");
  assertEach(await act([push]), [/rejected/]);
  home.remove("repo/litter");
  home.write({ "repo/a.txt": "bad" });
  await git("commit", "-am", "by hand");
  assertEach(await act([push]), [/did not pass/]);
  assert.equal(await git("-C", home.at("origin.git"), "log", "--format=%s", "work"), "--amend it\nall");

  await git("switch", "main");
  assertEach(await act([commit], { allowMain: true }), [/^ok/]);
  await assert.rejects(act([], { deliverTo: home.at("repo/out") }), /dentro del repositorio/);
  home.write({ "config/config.json": "{}", "repo/b.txt": "" });
  assertEach(await act([commit], { allowMain: true }), [/no git.verify_command/]);
  for (const text of ['{"git": "pytest"}', '{"git": {"verify_command": "a\\u0000"}}', "{,"]) {
    home.write({ "config/config.json": text });
    await assert.rejects(act([]), ({ diagnostics }) => diagnostics[0].file.endsWith("config.json"));
  }
});

Deno.test("a verified branch is pushed and gets its pull request", { ignore: !hasGit }, async () => {
  using home = new Home();
  await repositoryIn(home);
  const gh = standInGitHub(home), request = call("git_crear_pr", { titulo: "Add b" });
  gh.set({ branches: { work: {} } });
  home.write({
    "repo/b.txt": "",
    "config/hooks.ts": "export const antes_de_accion = (tool, args) => void console.log(`hook ${tool} ${args.rama}`);",
    "script.json": JSON.stringify(script([branch("work"), commit, request, push, request], "42 passed")),
  });
  const { code, output } = await home.agent(["Publish my work", "--git", "--script", home.at("script.json")], {
    cwd: home.at("repo"),
    env: gh.env,
  });
  assert.match(output, /push it first[^]*hook git_push work[^]*github.com\/acme\/shop\/pull\//);
  assert.deepEqual([code, gh.state().changes], [0, 1]);
});
