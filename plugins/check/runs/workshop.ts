/** Where a change's tests run: a copy of each version, made when it is first needed. */
import { basename, join } from "node:path";
import { Copy } from "../../../app/copies/copy.ts";
import { environmentFor } from "../../../app/copies/environment.ts";
import { quoted } from "../../../app/system/quote.ts";
import { Scratch } from "../../../app/system/scratch.ts";
import { findSuites, runSuite } from "../../../app/test_runs/mod.ts";
import type { RunOptions, TestRun } from "../../../app/test_runs/model.ts";
import { isOfTests, type ReadChange } from "../change.ts";
import { type Gone, goneNames } from "./gone.ts";
import { pairSuites, type SuitePair } from "./pairs.ts";
import { isProduct, type SourceFile, sourceFiles, type TestFile, testFiles } from "./sources.ts";
import { type VersionName, type Versions, versionsOf } from "./versions.ts";

/** Long enough for any suite that a pull request waits for. */
const LONGEST_RUN_SECONDS = 3600;

export interface Rerun {
  readonly only?: RunOptions["only"];
  readonly seconds?: number;
  /** Files to run in place of the version's own. */
  readonly replaced?: ReadonlyMap<string, Uint8Array>;
}

export class Workshop implements Disposable {
  readonly #scratch = new Scratch("oracle-check-");
  readonly #copies = new Map<VersionName, Copy>();
  readonly versions: Versions;
  readonly gone: Gone;
  #folders = 0;
  /** No run gets longer. */
  longestSeconds = LONGEST_RUN_SECONDS;

  private constructor(
    readonly change: ReadChange,
    readonly sources: readonly SourceFile[],
    readonly tests: readonly TestFile[],
    private readonly command?: string,
  ) {
    this.gone = goneNames(sources, tests);
    this.versions = versionsOf(change, this.gone);
  }

  /** `command` is the user's, for both sides. */
  static async open(change: ReadChange, command?: string): Promise<Workshop> {
    const [sources, tests] = await Promise.all([sourceFiles(change), testFiles(change)]);
    return new Workshop(change, sources, tests, command);
  }

  get #pathsBefore(): string[] {
    const { paths, files, earlier } = this.change;
    const changed = new Set(files.map(({ path }) => path));
    return [...new Set([...paths.filter((path) => !changed.has(path)), ...earlier.keys()])];
  }

  async suites(): Promise<SuitePair[]> {
    const { root, paths, read, readBefore } = this.change;
    const now = await findSuites({ root, paths, read }, this.command);
    const before = await findSuites({ root, paths: this.#pathsBefore, read: readBefore }, this.command);
    return pairSuites(now, before, this.change);
  }

  async run(
    version: VersionName,
    pair: SuitePair,
    { only, seconds = LONGEST_RUN_SECONDS, replaced }: Rerun = {},
  ): Promise<TestRun> {
    const tree = this.versions.trees[version];
    const copy = this.#copies.get(version) ?? new Copy(join(this.newFolder(), basename(tree.root)), tree);
    this.#copies.set(version, copy);
    copy.restore();
    for (const [path, bytes] of replaced ?? []) copy.write(path, bytes);
    const python = [...tree.entries.keys()].filter((path) =>
      path.endsWith(".py") && !isOfTests(path) && isProduct(path)
    );
    const env = environmentFor(copy.folder, tree, python.map((path) => ({ path, language: "python" })));
    const suite = version === "base" || version === "old-tests" ? pair.before : pair.now;
    const run = await runSuite(suite, {
      root: copy.folder,
      env,
      seconds: Math.min(seconds, this.longestSeconds),
      only,
    });
    const asAtHome = (text: string): string => text.replaceAll(`${copy.folder}/`, "").replaceAll(copy.folder, ".");
    return {
      ...run,
      output: asAtHome(run.output),
      tests: run.tests.map((test) => ({ ...test, message: asAtHome(test.message) })),
    };
  }

  /** The command that runs a version again, for a reviewer. */
  replay(version: VersionName, ...more: string[]): string {
    const given = this.command === undefined ? [] : ["--test", this.command];
    return ["oracle", "check", "replay", version, ...more, "--base", this.change.fork.slice(0, 10), ...given].map(
      quoted,
    ).join(" ");
  }

  newFolder(): string {
    const folder = join(this.#scratch.path, String(this.#folders++));
    Deno.mkdirSync(folder);
    return folder;
  }

  [Symbol.dispose](): void {
    this.#scratch[Symbol.dispose]();
  }
}
