/** Finding and reading the files that a check looks at. What cannot be read becomes a row, never a silence. */
import { join } from "node:path";
import picomatch from "picomatch";
import type { Row } from "../../app/verdict/facts.ts";
import { absolute, entryAt, readSource, relativePath, shownPath, usingFile } from "../../app/system/files.ts";
import { messages as systemMessages } from "../../app/system/messages.ts";
import { filesIn } from "../../app/system/tree.ts";
import { diagnosticsOf, Fault } from "../../core/diagnostic.ts";
import { type InspectedFile, inspectSources } from "../../profiles/inspection.ts";
import { languageOfFile } from "../../profiles/mod.ts";
import type { CodeSource, SensedFile } from "../../profiles/profile.ts";
import { redacted } from "./secrets.ts";

/** The files under a folder, less those that git ignores, by their path from it. */
export class Tree {
  readonly root: string;
  readonly files: readonly string[];

  constructor(root: string) {
    this.root = absolute(root);
    if (!usingFile(root, () => Deno.statSync(root)).isDirectory) throw new Fault(systemMessages.notFolder(root));
    this.files = filesIn([root]).filter((path) => !entryAt(path, true)?.isDirectory)
      .map((path) => relativePath(root, path));
  }

  pathOf(file: string): string {
    return join(this.root, file);
  }

  /** A glob that starts with `!` leaves files out, and a folder stands for all that is in it. */
  matching(globs: readonly string[]): string[] {
    const matcher = (glob: string): (file: string) => boolean => {
      const plain = glob.replaceAll("\\", "/").replace(/^(\.\/)+|\/+$/g, "").replace(/^\.?$/, "**");
      const isMatch = picomatch(plain, { dot: true, posix: true });
      return (file) => isMatch(file) || file.startsWith(`${plain}/`);
    };
    const wanted = globs.filter((glob) => !glob.startsWith("!")).map(matcher);
    const unwanted = globs.filter((glob) => glob.startsWith("!")).map((glob) => matcher(glob.slice(1)));
    return this.files.filter((file) => wanted.some((test) => test(file)) && !unwanted.some((test) => test(file)));
  }
}

/** A row of `politica_lectura`. A parser's complaint may quote the code, secrets and all. */
export function readingOf(file: string, error?: SensedFile["error"]): Row {
  return { archivo: file, linea: error?.line ?? 1, error: redacted(error?.message ?? "") };
}

/** One result for each path, in order, with an `error` for a file that cannot be read. */
export async function inspectFiles(paths: readonly string[]): Promise<InspectedFile[]> {
  const errors = new Map<number, SensedFile["error"]>();
  const sources = paths.map((path, at): CodeSource => {
    const file = shownPath(path), language = languageOfFile(path) ?? "python";
    try {
      return { ...readSource(path), language };
    } catch (error) {
      errors.set(at, { message: diagnosticsOf(error)[0].message.en, line: 1 });
      return { file, language, text: "" };
    }
  });
  return (await inspectSources(sources)).map((each, at) =>
    errors.has(at) ? { ...each, error: errors.get(at), isPureData: false } : each
  );
}
