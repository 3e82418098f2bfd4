/** The operator's repository, and the locks on changing it. Nothing here forces, resets, stashes or checks out files. */
import { join, resolve } from "node:path";
import { sandboxProblem } from "../../../app/sandbox/mod.ts";
import { entriesIn, entryAt } from "../../../app/system/files.ts";
import { replaceFile } from "../../../app/system/writing.ts";
import { fileSha256 } from "../../../app/system/hash.ts";
import { inShell, supervise, type Supervised } from "../../../app/system/supervise.ts";
import { Fault } from "../../../core/diagnostic.ts";
import { clipped, oneLine } from "../loose.ts";
import { refusals } from "../messages.ts";
import type { GitPolicy } from "../operator/config.ts";
import type { Session } from "../session.ts";
import { type GitSetting, LIST_SETTINGS, riskyFilters, settingFiles, settingsIn } from "./git_settings.ts";
import { gitRefusals, gitReplies } from "./messages.ts";

const MAIN_BRANCHES = ["main", "master", "develop", "trunk"];
const VERIFY_SECONDS = 1800;
const QUIET = {
  GIT_TERMINAL_PROMPT: "0",
  GIT_PAGER: "cat",
  GIT_LITERAL_PATHSPECS: "1",
  GIT_OPTIONAL_LOCKS: "0",
  NO_COLOR: "1",
};
/** A file monitor is a program, which may be one of the repository's. */
const PROGRAM = ["git", "-c", "core.fsmonitor=", "-c", "core.quotePath=false"];
const GIT = { env: QUIET, seconds: 120, outputLimit: 1 << 24 };
/** In git's own folder, from the agent's first write until the operator removes it. Later runs find the code too. */
const WRITTEN_MARK = "oracle-agent-wrote";
const MARK_TEXT =
  "Oracle's agent has written files here. While this file exists, its verify command runs in the sandbox.\n";
/** Those that a commit, a new branch or a push sets off. */
const HOOK_NAME =
  /^(?:pre-(?:commit|push|auto-gc)|(?:prepare-)?commit-msg|post-(?:commit|checkout|index-change)|reference-transaction)$/;

interface Change {
  /** Git's two letters: the index, then the working tree. */
  readonly state: string;
  readonly path: string;
}

export class Repository {
  /** New files that the verify command left, which are nobody's work. */
  readonly #litter = new Set<string>();
  /** The hash of each file as this run last wrote it. */
  readonly #written = new Map<string, string>();
  /** The lines that this run added, comments too, which git may show back. */
  typed = "";

  private constructor(readonly root: string, readonly policy: GitPolicy) {}

  static async around(folder: string, policy: GitPolicy): Promise<Repository> {
    const root = await new Repository(folder, policy).git(["rev-parse", "--show-toplevel"]);
    return new Repository(root.trim(), policy);
  }

  #try(args: readonly string[], input?: string): Promise<Supervised> {
    return supervise([...PROGRAM, ...args], { ...GIT, cwd: this.root, input });
  }

  async git(args: readonly string[], input?: string): Promise<string> {
    const { code, ending, stdout, stderr } = await this.#try(args, input);
    if (code !== 0) throw new Fault(refusals.gitFailed(oneLine(stderr + stdout, 600) || ending));
    return stdout;
  }

  /** Empty where git has no answer. */
  async ask(...args: string[]): Promise<string> {
    const { code, stdout } = await this.#try(args);
    return code === 0 ? stdout.trim() : "";
  }

  async branch(): Promise<string> {
    const name = await this.ask("branch", "--show-current");
    if (name === "") throw new Fault(refusals.detached());
    return name;
  }

  async refuseMain(branch: string, { settings }: Session): Promise<void> {
    const isMain = MAIN_BRANCHES.includes(branch.toLowerCase()) ||
      `refs/remotes/origin/${branch}` === await this.ask("symbolic-ref", "refs/remotes/origin/HEAD");
    if (isMain && !settings.allowMain) throw new Fault(refusals.onMain(branch));
  }

  async changes(): Promise<Change[]> {
    const listing = await this.git(["status", "--porcelain", "-z", "--no-renames", "--untracked-files=all"]);
    return listing.split("\0").filter(Boolean).map((line) => ({ state: line.slice(0, 2), path: line.slice(3) }))
      .filter(({ state, path }) => state !== "??" || !this.#litter.has(path));
  }

  /** Those that are tracked, or new and not ignored. */
  async files(): Promise<string[]> {
    const listing = await this.git(["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
    return [...new Set(listing.split("\0"))].filter((path) => path && entryAt(join(this.root, path))).sort();
  }

  async ignoredAmong(paths: readonly string[]): Promise<string[]> {
    // It refuses literal pathspecs; under `./` a leading colon is no magic.
    const options = { ...GIT, env: { ...QUIET, GIT_LITERAL_PATHSPECS: "0" }, cwd: this.root };
    const input = paths.map((path) => `./${path}`).join("\0");
    const { code, stdout, stderr } = await supervise([...PROGRAM, "check-ignore", "-z", "--stdin"], {
      ...options,
      input,
    });
    if (code !== 0 && code !== 1) throw new Fault(refusals.gitFailed(oneLine(stderr, 600)));
    return stdout.split("\0").filter(Boolean).map((path) => path.replace(/^\.\//, ""));
  }

  /** The first file whose content neither git nor this run could give back. */
  async othersWorkAmong(paths: readonly string[]): Promise<string | undefined> {
    const changed = (await this.changes()).map(({ path }) => path);
    // Any other tag is of a file whose changes git was told to overlook.
    const tracked = (await this.git(["ls-files", "-z", "-v", "--", ...paths])).split("\0");
    return paths.find((path) => {
      const place = join(this.root, path);
      if (!entryAt(place)) return changed.includes(path);
      const isClean = tracked.includes(`H ${path}`) && !changed.includes(path);
      return !isClean && this.#written.get(path) !== fileSha256(place);
    });
  }

  get written(): string[] {
    return [...this.#written.keys()];
  }

  noteWritten(path: string, addedLines: string): void {
    this.#written.set(path, fileSha256(join(this.root, path)));
    this.#litter.delete(path);
    this.typed += `${path}\n${addedLines}\n`;
  }

  async #gitPath(...query: string[]): Promise<string> {
    return resolve(this.root, (await this.git(["rev-parse", ...query])).trim());
  }

  #hooksFolder(): Promise<string> {
    return this.#gitPath("--git-path", "hooks");
  }

  async #settings(): Promise<GitSetting[]> {
    return settingsIn(await this.git(LIST_SETTINGS), this.root);
  }

  /** The folder and the files that tell git what to run, and what to ignore. */
  async governingPaths(): Promise<string[]> {
    return [await this.#hooksFolder(), ...new Set(settingFiles(await this.#settings(), this.root))];
  }

  async #mark(): Promise<string> {
    return join(await this.#gitPath("--git-common-dir"), WRITTEN_MARK);
  }

  /** Comes before a write: from then on, whatever runs the repository's code runs a model's. */
  async admitWrittenCode(): Promise<void> {
    if (this.policy.verifyCommand === undefined) throw new Fault(refusals.noVerifyCommand());
    if (!this.policy.trustsWrittenCode) {
      if (await sandboxProblem()) throw new Fault(gitRefusals.noSandbox());
      const [filter] = riskyFilters(await this.#settings());
      if (filter) throw new Fault(gitRefusals.filterWouldRun(filter));
    }
    replaceFile(await this.#mark(), MARK_TEXT);
  }

  async #holdsUntrustedCode(): Promise<boolean> {
    return !this.policy.trustsWrittenCode && entryAt(await this.#mark()) !== undefined;
  }

  /** A hook often runs the tests or a linter. To skip it instead would skip the operator's own checks. */
  async refuseHooks(): Promise<void> {
    if (!await this.#holdsUntrustedCode()) return;
    const folder = await this.#hooksFolder();
    const names = entryAt(folder, true)?.isDirectory ? entriesIn(folder).map(({ name }) => name) : [];
    const hooks = names.filter((name) => HOOK_NAME.test(name));
    if (hooks.length > 0) throw new Fault(gitRefusals.hooksWouldRun(hooks.join(", ")));
  }

  /** Runs the operator's command, whose output is evidence, and throws unless it passes. */
  async verify({ ledger, settings }: Session): Promise<string> {
    const { signal, lang } = settings;
    const command = this.policy.verifyCommand;
    if (command === undefined) throw new Fault(refusals.noVerifyCommand());
    const before = new Set((await this.changes()).map(({ path }) => path));
    const isConfined = await this.#holdsUntrustedCode();
    const { code, ending, stdout, stderr } = isConfined
      ? await (await import("./confined.ts")).runOnCopy(
        command,
        this.root,
        await this.files(),
        VERIFY_SECONDS,
        settings,
      )
      : await supervise(inShell(command), { seconds: VERIFY_SECONDS, signal, cwd: this.root });
    for (const { path } of await this.changes()) if (!before.has(path)) this.#litter.add(path);
    ledger.printed("git_verificar", stdout + stderr);
    ledger.writtenSinceVerified = new Map();
    const output = `${clipped((stdout + stderr).trim(), 4000)}\n${isConfined ? gitReplies.sandboxed[lang] : ""}`.trim();
    if (code !== 0) throw new Fault(refusals.verifyFailed(ending === "exit" ? `exit ${code}` : ending, output));
    return output;
  }

  /** Verifies exactly what would be published, and gives its commit. */
  async verifyPublishable(branch: string, session: Session): Promise<string> {
    if (branch !== await this.branch()) throw new Fault(refusals.notCurrent(branch));
    await this.refuseMain(branch, session);
    const head = await this.ask("rev-parse", "HEAD");
    await this.#refuseUncommitted();
    await this.verify(session);
    await this.#refuseUncommitted();
    if (head !== await this.ask("rev-parse", "HEAD")) throw new Fault(refusals.moved());
    return head;
  }

  async #refuseUncommitted(): Promise<void> {
    const paths = (await this.changes()).map(({ path }) => path);
    if (paths.length > 0) throw new Fault(refusals.uncommitted(oneLine(paths.join(", "), 300)));
  }
}
