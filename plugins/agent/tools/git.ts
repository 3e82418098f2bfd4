/** Git, outside the sandbox. The tools take Moyter's names and arguments, so its hooks still match. */
import { arrayOf, objectOf, STRING } from "../../../app/plugin/schema.ts";
import type { Schema } from "../../../app/plugin/values.ts";
import { Fault } from "../../../core/diagnostic.ts";
import { clipped, listOf, type Members, textOf } from "../loose.ts";
import { refusals, replies } from "../messages.ts";
import type { AgentTool, Session, ToolResult } from "../session.ts";
import type { Repository } from "./repository.ts";
import { ok } from "./tool.ts";

const PLAIN = ["--no-color", "--no-ext-diff", "--no-textconv"];
const MOST_SHOWN = 1 << 16;

type Reading = (args: Members) => Promise<string>;

/** Git's own diff leaves out a file that was never added, such as one that the agent has just made. */
async function uncommitted(repository: Repository, path: string): Promise<string> {
  const added = await repository.git(["ls-files", "--others", "--exclude-standard", "--", path]);
  const diff = await repository.git(["diff", ...PLAIN, "HEAD", "--", path]);
  return diff + added.replace(/^(?=.)/gm, "?? ");
}

export function readingTools(repository: Repository): AgentTool[] {
  const reader = (name: string, about: string, optional: Members, read: Reading): AgentTool => ({
    name,
    description: about,
    inputSchema: objectOf({}, optional),
    synonyms: { ruta: "path" },
    async run(args, { ledger }) {
      const text = clipped(await read(args), MOST_SHOWN);
      ledger.printed(name, text, repository.typed);
      return ok(text || replies.empty);
    },
  });
  const at = ({ ref }: Members): string[] => ["--end-of-options", textOf(ref) || "HEAD", "--"];
  return [
    reader(
      "git_status",
      "The repository's branch and changed files.",
      {},
      () => repository.git(["status", "--short", "--branch"]),
    ),
    reader(
      "git_diff",
      "The uncommitted changes.",
      { path: STRING },
      ({ path }) => uncommitted(repository, textOf(path) || "."),
    ),
    reader(
      "git_log",
      "The latest commits.",
      { ref: STRING },
      (args) => repository.git(["log", "--no-color", "--oneline", "-n", "20", ...at(args)]),
    ),
    reader(
      "git_show",
      "A commit, or a file as COMMIT:PATH.",
      { ref: STRING },
      (args) => repository.git(["show", ...PLAIN, ...at(args)]),
    ),
  ];
}

export function writingTools(repository: Repository): AgentTool[] {
  const withBranch = async (args: Members): Promise<Members> => ({
    ...args,
    rama: textOf(args.rama) || await repository.branch(),
  });
  const writer = (name: string, description: string, inputSchema: Schema, act: typeof commit): AgentTool => ({
    name,
    description,
    inputSchema,
    synonyms: name === "git_crear_rama" ? { nombre: "rama" } : { rutas: "archivos" },
    kind: name,
    async run(args, session) {
      if (name !== "git_verificar") await repository.refuseHooks();
      // Git will print these words back.
      session.ledger.wrote(Object.values(args).join("\n"));
      return await act(repository, args, session);
    },
  });
  const toCommit = objectOf({ mensaje: STRING }, { archivos: arrayOf(STRING) });
  const toPropose = objectOf({ titulo: STRING }, { cuerpo: STRING });
  const onABranch = [
    writer("git_commit", "Verifies, then commits every change, or those files.", toCommit, commit),
    writer("git_push", "Verifies, then pushes the current branch to origin.", objectOf({}, { rama: STRING }), push),
    writer("git_crear_pr", "Verifies, then opens a pull request for the pushed branch.", toPropose, pullRequest),
  ];
  return [
    writer("git_verificar", "Runs the operator's verify command.", objectOf({}), verify),
    writer("git_crear_rama", "Creates a branch here and switches to it.", objectOf({ rama: STRING }), branch),
    ...onABranch.map((tool) => ({ ...tool, complete: withBranch })),
  ];
}

async function verify(repository: Repository, _: Members, session: Session): Promise<ToolResult> {
  return ok(await repository.verify(session) || replies.silent);
}

async function branch(repository: Repository, { rama }: Members, session: Session): Promise<ToolResult> {
  const name = textOf(rama);
  const isPlain = name !== "" && !/^[-+@]|^refs\//.test(name);
  const isValid = isPlain && await repository.ask("check-ref-format", "--branch", name) === name;
  if (!isValid) throw new Fault(refusals.badBranch(name));
  await repository.refuseMain(name, session);
  await repository.git(["switch", "--create", name]);
  return ok(replies.onBranch(name));
}

async function commit(repository: Repository, args: Members, session: Session): Promise<ToolResult> {
  await repository.refuseMain(String(args.rama), session);
  const named = listOf(args.archivos).map(textOf);
  const changes = (await repository.changes()).filter(({ path }) => named.length === 0 || named.includes(path));
  if (changes.length === 0) throw new Fault(refusals.nothingToCommit());
  // Staging over a conflict, or over a version that only the index holds, would lose it.
  const delicate = changes.find(({ state }) => /^[^ ?][^ ]/.test(state));
  if (delicate) throw new Fault(refusals.partlyStaged(delicate.path));
  const output = await repository.verify(session);
  if (args.rama !== await repository.branch()) throw new Fault(refusals.moved());
  const fromInput = ["--pathspec-from-file=-", "--pathspec-file-nul"];
  const paths = (some: typeof changes): string => some.map(({ path }) => path).join("\0");
  const untracked = changes.filter(({ state }) => state === "??");
  if (untracked.length > 0) await repository.git(["add", ...fromInput], paths(untracked));
  const message = `--message=${textOf(args.mensaje)}`;
  const done = await repository.git(["commit", message, "--only", ...fromInput], paths(changes));
  session.ledger.printed("git_commit", done);
  return ok(`${output}\n${done}`.trim());
}

async function push(repository: Repository, { rama }: Members, session: Session): Promise<ToolResult> {
  await repository.verifyPublishable(String(rama), session);
  const refspec = `refs/heads/${rama}:refs/heads/${rama}`;
  const done = await repository.git(["push", "--porcelain", "--no-follow-tags", "--set-upstream", "origin", refspec]);
  session.ledger.printed("git_push", done);
  return ok(done);
}

async function pullRequest(repository: Repository, args: Members, session: Session): Promise<ToolResult> {
  const head = String(args.rama);
  const commit = await repository.verifyPublishable(head, session);
  if (commit !== await repository.ask("rev-parse", "--verify", `refs/remotes/origin/${head}`)) {
    throw new Fault(refusals.notPushed(head));
  }
  const remote = await repository.ask("config", "remote.origin.url");
  const repo = /github\.com[:/]([\w.-]+\/[\w.-]+?)(?:\.git)?\/?$/.exec(remote)?.[1];
  if (!repo) throw new Fault(refusals.notGitHub());
  const { GitHub, openPullRequest } = await import("../../github/mod.ts");
  const request = { repository: repo, head, title: textOf(args.titulo), body: textOf(args.cuerpo) };
  const url = await openPullRequest(new GitHub(true), request) ?? "";
  session.ledger.printed("git_crear_pr", url);
  return ok(url);
}
