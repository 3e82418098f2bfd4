/** The operator's repository, and the locks on changing it. Nothing here forces, resets, stashes or checks out files. */
import { inShell, supervise, type Supervised } from "../../../app/system/supervise.ts";
import { Fault } from "../../../core/diagnostic.ts";
import { clipped, oneLine } from "../loose.ts";
import { refusals } from "../messages.ts";
import type { Session } from "../session.ts";

const MAIN_BRANCHES = ["main", "master", "develop", "trunk"];
const VERIFY_SECONDS = 1800;
const QUIET = { GIT_TERMINAL_PROMPT: "0", GIT_PAGER: "cat", GIT_LITERAL_PATHSPECS: "1", NO_COLOR: "1" };
const GIT = { env: QUIET, seconds: 120, outputLimit: 1 << 24 };

interface Change {
  /** Git's two letters: the index, then the working tree. */
  readonly state: string;
  readonly path: string;
}

export class Repository {
  /** New files that the verify command left, which are nobody's work. */
  readonly #litter = new Set<string>();

  private constructor(readonly root: string, readonly verifyCommand: string | undefined) {}

  static async around(folder: string, verifyCommand: string | undefined): Promise<Repository> {
    const root = await new Repository(folder, undefined).git(["rev-parse", "--show-toplevel"]);
    return new Repository(root.trim(), verifyCommand);
  }

  #try(args: readonly string[], input?: string): Promise<Supervised> {
    return supervise(["git", ...args], { ...GIT, cwd: this.root, input });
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

  /** Runs the operator's command, whose output is evidence, and throws unless it passes. */
  async verify({ ledger, settings: { signal } }: Session): Promise<string> {
    const command = this.verifyCommand;
    if (command === undefined) throw new Fault(refusals.noVerifyCommand());
    const before = new Set((await this.changes()).map(({ path }) => path));
    const supervision = { cwd: this.root, seconds: VERIFY_SECONDS, signal };
    const { code, ending, stdout, stderr } = await supervise(inShell(command), supervision);
    for (const { path } of await this.changes()) if (!before.has(path)) this.#litter.add(path);
    ledger.printed("git_verificar", stdout + stderr);
    const output = clipped((stdout + stderr).trim(), 4000);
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
