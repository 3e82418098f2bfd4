/** One side of the change, with its settings files as plain data. */
import { posix } from "node:path";
import { parse as parseJson, type ParseError, printParseErrorCode } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { parse as parseYaml } from "yaml";
import { exportedValue } from "../../../../profiles/typescript/exported_value.ts";
import { parseProgram } from "../../../../profiles/typescript/syntax.ts";

export type Fields = Readonly<Record<string, unknown>>;

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function fieldsOf(value: unknown): Fields {
  return isFields(value) ? value : {};
}

export function valueAt(value: unknown, ...keys: string[]): unknown {
  return keys.reduce((owner, key) => Object.hasOwn(fieldsOf(owner), key) ? fieldsOf(owner)[key] : undefined, value);
}

export function listOf(value: unknown): unknown[] {
  return value === undefined || value === null ? [] : [value].flat(4);
}

export function textsOf(value: unknown): string[] {
  return listOf(value).filter((item) => typeof item !== "object").map(String);
}

/** The root is "". */
export function pathIn(folder: string, path: string): string {
  return posix.join(folder, path).replace(/^\.\/?$|\/$/, "");
}

export function folderOf(path: string): string {
  return pathIn(path, "..");
}

/** As Python's configparser reads it: an indented line continues the value above. */
export function parseIni(text: string): Fields {
  const sections = new Map<string, Map<string, string>>();
  let section = new Map<string, string>();
  let key = "";
  let depth = 0;
  for (const line of text.split("\n").filter((line) => !/^\s*([#;]|$)/.test(line))) {
    const indent = line.search(/\S/);
    const header = line.match(/^\s*\[(.+)\]/);
    const pair = line.match(/^\s*([^=:]+?)\s*[=:]\s*(.*)/);
    if (key && indent > depth) section.set(key, `${section.get(key)}\n${line.trim()}`);
    else if (header) {
      section = sections.get(header[1]) ?? new Map();
      sections.set(header[1], section);
      key = "";
    } else if (pair) {
      key = pair[1];
      depth = indent;
      section.set(key, pair[2]);
    }
  }
  return Object.fromEntries([...sections].map(([name, pairs]) => [name, Object.fromEntries(pairs)]));
}

/** GitLab declares a pipeline's inputs in a document of their own, before the jobs. Its lines are left blank. */
function withoutInputs(path: string, text: string): string {
  return path.endsWith(".gitlab-ci.yml")
    ? text.replace(/^spec:[^]*?^---/m, (header) => header.replace(/.+/g, ""))
    : text;
}

export class Tree {
  readonly paths: ReadonlySet<string>;
  /** The files that were asked for and do not parse. */
  readonly unreadable = new Map<string, { line: number; detail: string }>();
  readonly #read: (path: string) => string | undefined;
  readonly #data = new Map<string, unknown>();
  #folders?: Set<string>;

  constructor(paths: Iterable<string>, read: (path: string) => string | undefined) {
    this.paths = new Set(paths);
    this.#read = read;
  }

  text(path: string): string | undefined {
    return this.paths.has(path) ? this.#read(path) : undefined;
  }

  /** The first of these names that is a file in the folder. */
  find(folder: string, ...names: string[]): string | undefined {
    return names.map((name) => pathIn(folder, name)).find((path) => this.paths.has(path));
  }

  hasFolder(folder: string): boolean {
    if (folder === "") return true;
    if (!this.#folders) {
      this.#folders = new Set();
      for (const path of this.paths) {
        for (let end = path.lastIndexOf("/"); end > 0; end = path.lastIndexOf("/", end - 1)) {
          if (this.#folders.has(path.slice(0, end))) break;
          this.#folders.add(path.slice(0, end));
        }
      }
    }
    return this.#folders.has(folder);
  }

  data(path: string | undefined): unknown {
    if (path === undefined || !this.paths.has(path)) return undefined;
    if (this.#data.has(path)) return this.#data.get(path);
    // Set first, so that modules that import each other come to an end.
    this.#data.set(path, undefined);
    try {
      this.#data.set(path, this.#parse(path, this.#read(path) ?? ""));
    } catch (error) {
      const { message, line, linePos } = error as Error & { line?: number; linePos?: Array<{ line: number }> };
      this.unreadable.set(path, { line: line ?? linePos?.[0].line ?? 1, detail: message.split("\n")[0] });
    }
    return this.#data.get(path);
  }

  #parse(path: string, text: string): unknown {
    // The copy has ordinary objects, which can be turned into text.
    if (path.endsWith(".toml")) return structuredClone(parseToml(text));
    if (/(\.(ini|cfg|flake8)|(coverage|pylint)rc)$/.test(path)) return parseIni(text);
    if (path.endsWith("ignore")) return { ignores: text.split("\n").filter((line) => /^[^#\s]/.test(line)) };
    if (/\.[cm]?[jt]s$/.test(path)) return this.#parseModule(path, text);
    if (!/\.jsonc?$/.test(path) && !/^\s*(\{|\/[/*])/.test(text)) {
      return parseYaml(withoutInputs(path, text), { merge: true, uniqueKeys: false, logLevel: "error" });
    }
    const errors: ParseError[] = [];
    const data: unknown = parseJson(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
    if (errors.length === 0) return data ?? {};
    const line = text.slice(0, errors[0].offset).split("\n").length;
    throw Object.assign(new SyntaxError(printParseErrorCode(errors[0].error)), { line });
  }

  #parseModule(file: string, text: string): unknown {
    const { program, error } = parseProgram({
      file,
      text,
      language: file.endsWith("ts") ? "typescript" : "javascript",
    });
    if (error) throw Object.assign(new SyntaxError(error.message), { line: error.line });
    return exportedValue(program, text, (specifier) => {
      const names = ["", ".js", ".ts", ".mjs", ".mts", ".cjs", ".json"].map((ending) => specifier + ending);
      return specifier.startsWith(".") ? this.data(this.find(folderOf(file), ...names)) : undefined;
    });
  }
}
