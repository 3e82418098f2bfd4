import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { parse } from "yaml";
import { withoutMentions } from "../../../plugins/github/comment.ts";
import { Folder, isInstalled, REPO, run } from "../../support/command.ts";
import { standInGitHub } from "../../support/github.ts";
import { Repository } from "./repository.ts";

const needsShell = { ignore: !await isInstalled("bash", "-c", "git --version") };
const { runs: { steps } } = parse(Deno.readTextFileSync(join(REPO, "action.yml")));
const stepNamed = (id) => steps.find((step) => step.id === id);

/** The two steps of a pull request, as a runner would start them. */
function actionOn(repository, runner) {
  const github = standInGitHub(runner);
  github.set({ isWorkflow: true });
  const step = (id, env) =>
    run(["bash", "-eo", "pipefail", "-c", stepNamed(id).run], {
      cwd: repository.path,
      env: {
        ...github.env,
        PATH: `${dirname(Deno.execPath())}:${github.env.PATH}`,
        REPORT_LANG: "en",
        RUNNER_TEMP: runner.path,
        GITHUB_ACTION_PATH: REPO,
        GITHUB_BASE_REF: "",
        GITHUB_JOB: "check",
        GITHUB_OUTPUT: runner.at("outputs"),
        GITHUB_STEP_SUMMARY: runner.at("summary"),
        ...env,
      },
    });
  return {
    ...github,
    comments: () => github.state().issues[0].comments.map(({ body }) => body),
    check: (env) => step("check", { FLAGS: "--quick", TEST: "", FORMAT: "github", OUTPUT: "/dev/stdout", ...env }),
    comment: () =>
      step("comment", { REPORT: /report=(.*)\n$/.exec(runner.read("outputs"))[1], PULL_REQUEST: "acme/shop#1" }),
  };
}

Deno.test("the Action annotates a pull request, and keeps one comment up to date", needsShell, async () => {
  using runner = new Folder();
  const nested = `function f(a) { ${"if (a) { ".repeat(5)}a(); ${"}".repeat(5)} }\n`;
  using repository = await Repository.changed({ "README.md": "" }, { "a.ts": nested });
  const action = actionOn(repository, runner);
  const red = await action.check();
  assert.equal(red.code, 1, red.output);
  assert.match(red.stdout, /^::error file=a\.ts,line=1/m);
  assert.match(runner.read("summary"), /a\.ts:1/);
  await action.comment();
  assert.match(action.comments().join(), /^<!-- oracle:check:check -->[^]*a\.ts:1/);

  await repository.commit("Nest\n\nOracle-Accept: complexity a.ts agreed with @everyone");
  assert.equal((await action.check()).code, 0);
  await action.comment();
  assert.equal(action.comments().length, 1);
  assert.match(action.comments()[0], /agreed with/);

  assert.equal((await action.check({ FLAGS: "--base nowhere" })).code, 2);
  action.set({ isReadOnly: true });
  const fromFork = await action.comment();
  assert.deepEqual([fromFork.code, /the token may only read/.test(fromFork.output)], [0, true]);
  action.set({ isReadOnly: false, failing: "GET issues/N/comments" });
  const limited = await action.comment();
  assert.deepEqual([limited.code, /^::warning::[^]*rate limit/.test(limited.output)], [0, true]);
  action.set({ failing: "" });
  await action.comment();
  assert.match(action.comments().join(), /nowhere/);
});

Deno.test("the pull request's tests get no token", needsShell, async () => {
  using runner = new Folder();
  using repository = await Repository.changed({ "a.txt": "1" }, { "a.txt": "2" });
  const TEST = `sh -c "env > '${runner.at("seen")}'; echo 1..1; echo ok 1 - a"`;
  await actionOn(repository, runner).check({ FLAGS: "", TEST, GH_TOKEN: "kept-back", GITHUB_TOKEN: "kept-back" });
  assert.match(runner.read("seen"), /^PATH=/m);
  assert.doesNotMatch(runner.read("seen"), /kept-back|^GITHUB_OUTPUT=/m);
  assert.doesNotMatch(JSON.stringify(stepNamed("check").env), /token/i);
});

Deno.test("a long report is cut to fit, and its mentions are inert", needsShell, async () => {
  using folder = new Folder({ "long.md": "`".repeat(70_000), "short.md": "Ask @acme/everyone\n" });
  const { env, state } = standInGitHub(folder);
  for (const [file, posted] of [["long.md", /…$/], ["short.md", /Ask @\u2060acme/]]) {
    const { code, output } = await folder.oracle(`check comment ${file} --pr acme/shop#1 --post`, { env });
    assert.equal(code, 0, output);
    assert.match(state().issues[0].comments[0].body, posted);
  }
});

Deno.test("a mention is left alone only inside code", () => {
  for (const code of ["`npm i @a/b`", "``a ` @b``", "```\n@a\n```", "````sh\n```\n@a\n````"]) {
    assert.equal(withoutMentions(`${code}\n@c`), `${code}\n@\u2060c`);
  }
  for (const text of ["\\`@a\\`", "` @a", "``@a`", "| ` | @a ` |"]) assert.match(withoutMentions(text), /@\u2060a/);
});
