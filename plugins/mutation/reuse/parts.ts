/** The files of one version of the tree, and a hash of each part of them that a result may depend on. */
import { basename, extname, join } from "node:path";
import { sha256 } from "../../../app/system/hash.ts";
import type { TestResult } from "../../../app/test_runs/model.ts";
import { isTestFile } from "../../../app/test_files.ts";
import { askPython } from "../../../profiles/python/run.ts";
import type { Tree } from "../../../app/copies/tree.ts";
import type { Identity } from "../identity.ts";
import { Source } from "../source.ts";
import { languageOf } from "../targets.ts";
import { SCRIPT } from "./parts.py.ts";

/**
 * A file's `code` leaves out comments and layout, and its `outline` also the bodies of functions, and whole tests.
 * `tests` is the code of every file of tests, and `rest` the bytes of every other file.
 */
export type Part =
  | readonly ["bytes" | "code" | "outline", path: string]
  | readonly ["function", path: string, name: string]
  | readonly ["tests" | "rest"];

interface PythonParts {
  readonly code: string;
  readonly outline: string;
  /** Of the statements that do more on import than define a name; "" if there are none. */
  readonly effects: string;
  readonly functions: ReadonlyArray<{ name: string; first: number; last: number; hash: string }>;
}

/** Comments that a compiler or a runner obeys. */
const PRAGMA = /@(jsx|jest|vite|flow|ts-|deno)|<reference/;
const PLACES = new Set(["start", "end", "loc", "range", "parenStart", "trailingComma"]);

export class Parts {
  /** The hash of each file's bytes, by its path. */
  readonly bytes: ReadonlyMap<string, string>;
  /** Those that hold tests, and are not also the product or its settings. */
  readonly testFiles: ReadonlySet<string>;
  readonly python = new Map<string, PythonParts>();
  readonly #texts = new Map<string, string>();
  readonly #named = new Map<string, string[]>();
  readonly #hashes = new Map<string, string>();
  #scriptHash?: (path: string) => string | undefined;

  private constructor(identity: Identity, readonly tree: Tree, readonly tests: readonly TestResult[]) {
    this.bytes = new Map([...identity.fuentes, ...identity.dependencias].map(({ ruta, sha256 }) => [ruta, sha256]));
    const holders = [...new Set(tests.map(({ file }) => file))].filter((path) => this.bytes.has(path));
    this.testFiles = new Set(
      holders.filter((path) => isTestFile(path) && !/(^|\/)(__init__|conftest)\.py$/.test(path)),
    );
  }

  static async of(identity: Identity, tree: Tree, tests: readonly TestResult[], isPython: boolean): Promise<Parts> {
    const parts = new Parts(identity, tree, tests);
    await (isPython ? parts.#readPython() : parts.#loadScriptParser());
    return parts;
  }

  /** "" for a link. */
  text(path: string): string {
    const read = (): string => this.isPlain(path) ? new Source(Deno.readFileSync(join(this.tree.root, path))).text : "";
    return this.#texts.getOrInsertComputed(path, read);
  }

  isPlain(path: string): boolean {
    return this.tree.entries.get(path)?.kind === "file";
  }

  testsNamedIn(path: string): string[] {
    const isNamed = (other: string): boolean => this.text(path).includes(basename(other, extname(other)));
    return this.#named.getOrInsertComputed(path, () => [...this.testFiles].filter(isNamed));
  }

  /** The name of the outermost Python function around a line. */
  functionAt(path: string, line: number): string | undefined {
    return this.python.get(path)?.functions.find(({ first, last }) => first <= line && line <= last)?.name;
  }

  hash(part: Part): string {
    return this.#hashes.getOrInsertComputed(part.join("\0"), () => sha256(JSON.stringify([part, this.#content(part)])));
  }

  /** A file that does not parse counts by its bytes. */
  #content(part: Part): unknown {
    switch (part[0]) {
      case "rest":
        return [...this.bytes].filter(([path]) => !this.testFiles.has(path));
      case "tests":
        return [
          this.tests.map(({ id }) => id).sort(),
          [...this.testFiles].sort().map((path) => this.hash(["code", path])),
        ];
      case "bytes":
        return this.bytes.get(part[1]);
      case "function":
        return this.python.get(part[1])?.functions.filter(({ name }) => name === part[2]).map(({ hash }) => hash);
      default:
        return this.python.get(part[1])?.[part[0]] ?? this.#scriptHash?.(part[1]) ?? this.bytes.get(part[1]);
    }
  }

  async #readPython(): Promise<void> {
    const paths = [...this.bytes.keys()].filter((path) => path.endsWith(".py") && this.isPlain(path));
    const request = paths.map((path) => [this.text(path), this.testFiles.has(path)]);
    for (const [i, parts] of (await askPython<Array<PythonParts | null>>(SCRIPT, request)).entries()) {
      if (parts) this.python.set(paths[i], parts);
    }
  }

  async #loadScriptParser(): Promise<void> {
    const { parseProgram } = await import("../../../profiles/typescript/syntax.ts");
    const placeless = (key: string, value: unknown): unknown =>
      PLACES.has(key) ? undefined : typeof value === "bigint" ? String(value) : value;
    this.#scriptHash = (file) => {
      if (!isScript(file) || !this.isPlain(file)) return undefined;
      const parsed = parseProgram({ file, language: languageOf(file)!, text: this.text(file) });
      if (parsed.error) return undefined;
      const pragmas = parsed.comments.map(({ value }) => value).filter((comment) => PRAGMA.test(comment));
      return sha256(JSON.stringify([parsed.program, pragmas], placeless));
    };
  }
}

export function isScript(path: string): boolean {
  return /\.[cm]?[jt]sx?$/.test(path) && languageOf(path) !== undefined;
}
