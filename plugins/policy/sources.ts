/** Finding and reading the files that a check looks at. What cannot be read becomes a row, never a silence. */
import { join } from "node:path";
import picomatch from "picomatch";
import { absolute, entryAt, readSource, relativePath, shownPath, usingFile } from "../../app/system/files.ts";
import { messages as systemMessages } from "../../app/system/messages.ts";
import type { Unseen } from "../../app/system/listing.ts";
import { failIfUnseen, lookIn } from "../../app/system/tree.ts";
import type { Relations } from "../../catalogs/policy/embedded.ts";
import { collecting, type Diagnostic, Fault } from "../../core/diagnostic.ts";
import { type InspectedFile, inspectSources } from "../../profiles/inspection.ts";
import { languageOfFile } from "../../profiles/mod.ts";
import { causeAs, type SensedFile } from "../../profiles/profile.ts";
import type { Contract } from "../gate/mod.ts";
import { redacted } from "./secrets.ts";

/** What the audits share. */
export interface Audited {
  readonly tree: Tree;
  readonly contracts: readonly Contract[];
  /** Targets, and for composition their tests, by absolute path: those that exist, in a language that is inspected. */
  readonly inspected: ReadonlyMap<string, InspectedFile>;
  readonly mutated: readonly Contract[];
}

/** The files under a folder, less those that git ignores, by their path from it. */
export class Tree {
  readonly root: string;
  readonly #files: readonly string[];
  readonly #unseen: readonly Unseen[];

  constructor(root: string) {
    this.root = absolute(root);
    if (!usingFile(root, () => Deno.statSync(this.root)).isDirectory) throw new Fault(systemMessages.notFolder(root));
    const { files, unseen } = lookIn([root], { matters: (path) => languageOfFile(path) !== undefined });
    this.#files = files.filter((path) => !entryAt(path, true)?.isDirectory).map((path) => relativePath(root, path));
    this.#unseen = unseen.map((each) => ({ ...each, path: relativePath(root, each.path) }));
  }

  pathOf(file: string): string {
    return join(this.root, file);
  }

  /**
   * A glob that starts with `!` leaves files out, and a folder stands for all that is in it. What might match, and
   * cannot be looked at, is a `Fault`.
   */
  matching(globs: readonly string[]): string[] {
    const matcher = (glob: string): (file: string) => boolean => {
      const plain = glob.replaceAll("\\", "/").replace(/^(\.\/)+|\/+$/g, "").replace(/^\.?$/, "**");
      const isMatch = picomatch(plain, { dot: true, posix: true });
      return (file) => isMatch(file) || file.startsWith(`${plain}/`);
    };
    const wanted = globs.filter((glob) => !glob.startsWith("!")).map(matcher);
    const unwanted = globs.filter((glob) => glob.startsWith("!")).map((glob) => matcher(glob.slice(1)));
    const isWanted = (file: string): boolean => wanted.some((test) => test(file));
    const isLeftOut = (file: string): boolean => unwanted.some((test) => test(file));
    const reaches = (folder: string): boolean =>
      globs.filter((glob) => !glob.startsWith("!")).some((glob) => {
        const { base, glob: rest } = picomatch.scan(glob);
        return `${base}/`.startsWith(`${folder}/`) ||
          (/\*\*|\//.test(rest) && (!base || folder.startsWith(`${base}/`)));
      });
    failIfUnseen(this.#unseen.filter(({ path }) => !isLeftOut(path) && (isWanted(path) || reaches(path))));
    return this.#files.filter((file) => isWanted(file) && !isLeftOut(file));
  }
}

/** A parser's complaint may quote the code, secrets and all. */
export function readingOf(file: string, error?: SensedFile["error"]): Relations["politica_lectura"] {
  const safe = error && { ...error, message: redacted(error.message) };
  return { archivo: file, linea: error?.line ?? 1, ...causeAs("error", safe) };
}

/** One result for each path, in order, with an `error` for a file that cannot be read. */
export async function inspectFiles(paths: readonly string[]): Promise<InspectedFile[]> {
  const faults = paths.map((): Diagnostic[] => []);
  const sources = paths.map((path, at) => ({
    file: shownPath(path),
    language: languageOfFile(path) ?? "python",
    text: collecting(faults[at], () => readSource(path).text) ?? "",
  }));
  return (await inspectSources(sources)).map((each, at) => {
    const [fault] = faults[at];
    return fault ? { ...each, error: { message: fault.message.en, line: 1 }, isPureData: false } : each;
  });
}
