/** What KDD's files have of their own: a looser front matter, paths from the repository's root, and `touch_only`. */
import { basename, dirname, join, resolve } from "node:path";
import { parseDocument } from "yaml";
import { collecting } from "../../core/diagnostic.ts";
import type { SourceText } from "../../dsl/document.ts";
import { entryAt, usingFile } from "../system/files.ts";
import { sha256 } from "../system/hash.ts";
import { foldersUp } from "../system/tree.ts";
import { readFrontMatter, withKey } from "./front_matter.ts";

export const CONTRACT_TYPE = "Task Contract";

type Keys = Readonly<Record<string, unknown>>;

/**
 * KDD takes all that follows a key as its text, so `title: Tests: why` passes there and is no YAML. This quotes such
 * values. Every line stays where it was.
 */
export function asYaml(text: string): string {
  const found = /^\uFEFF?(\s*\n)?---[ \t]*\n(.*?\n)??(?=---[ \t]*$)/ms.exec(text.replace(/\r\n?/g, "\n"));
  if (found?.index !== 0) return text;
  const [head, blanks = "", keys = ""] = found;
  // An entry is a line with those that continue it.
  const entries = keys.split(/^(?=[\w-]+:)/m).map(withQuotedValue);
  return `---\n${blanks}${entries.join("")}${found.input.slice(head.length)}`;
}

function withQuotedValue(entry: string): string {
  const [, key, value, rest] = /^([\w-]+):[ \t]*(\S.*?)[ \t]*(\n[^]*)$/.exec(entry) ?? [];
  if (key === undefined || /^[ \t]*[^\s#]/m.test(rest)) return entry;
  const { errors } = parseDocument(entry, { logLevel: "silent" });
  const isMisread = errors.length > 0 || /^(\*|#\S|\[(.*,)?\s*\*)/.test(value) ||
    !/^\s/.test(entry.slice(key.length + 1));
  if (!isMisread) return entry;
  // A list that is left open is a mistake, and no text.
  if (/^\[[^\]]*$/.test(value)) return entry;
  const isList = /^\[.*\]$/.test(value);
  const read = isList ? value.slice(1, -1).split(",").map((item) => unquoted(item.trim())) : unquoted(value);
  return `${key}: ${JSON.stringify(read)}${rest}`;
}

function unquoted(value: string): string {
  return /^(["'])(.*)\1$/.exec(value)?.[2] ?? value;
}

/** As `withKey`, also where the front matter is no YAML: the key's line is replaced, or added before the closing one. */
export function withLooseKey(source: SourceText, key: string, value: string): string {
  const exact = collecting([], () => withKey(source, key, value));
  if (exact !== undefined) return exact;
  const line = `${key}: ${JSON.stringify(value)}`;
  const text = source.text.replace(/^\s*---.*?(\r?\n).*?(?<=\n)(?=---)/s, (head, lineEnd) => {
    const old = new RegExp(`^${key}:.*`, "m");
    return old.test(head) ? head.replace(old, () => line) : head + line + lineEnd;
  });
  const isSet = collecting([], () => readFrontMatter({ ...source, text: asYaml(text) }))?.data[key] === value;
  return isSet ? text : withKey(source, key, value);
}

/** KDD's script writes these for ccdd-gate, with the paths and the command that ccdd-gate expects. */
const EXPORTED = /\.gate\.md$/;

/**
 * The root from which the paths of a KDD contract start. Undefined where they start from the contract's folder, as in
 * ccdd-gate, whose own contracts may be nodes too.
 */
export function kddRootOf(data: Keys, path: string): string | undefined {
  const isBounded = "touch_only" in data;
  if ((!isBounded && data.type !== CONTRACT_TYPE) || EXPORTED.test(path)) return undefined;
  const named = [data.tests, data.target].filter((each) => typeof each === "string");
  if (named.some((each) => each.startsWith("../"))) return undefined;
  const folder = dirname(path);
  const roots = rootsAbove(folder);
  // Only a contract with both marks is KDD's beyond doubt. Any other keeps the files that are beside it.
  const isCertain = isBounded && data.type === CONTRACT_TYPE;
  const candidates = isCertain ? [...roots, folder] : [folder, ...roots];
  const holding = named.flatMap((each) => candidates.filter((root) => entryAt(resolve(root, each), true)?.isFile));
  const root = holding.at(0) ?? (isCertain ? roots[0] : folder);
  return root !== folder || (isCertain && isRepository(folder)) ? root : undefined;
}

/** The likeliest first: the folder that holds `knowledge/`, and the top of the repository. */
export function rootsAbove(folder: string): string[] {
  const above = foldersUp(folder);
  const bases = above.filter((each) => basename(each) === "knowledge").map((each) => dirname(each));
  return [...new Set([...bases, ...above.filter(isRepository), ...above.slice(1)])];
}

function isRepository(folder: string): boolean {
  return entryAt(join(folder, ".git")) !== undefined;
}

/** `tests_sha256`: the file's hash, with every line end as LF. */
export function sealOf(path: string): string {
  const [cr, lf] = [0x0d, 0x0a];
  const bytes = usingFile(path, () => Deno.readFileSync(path));
  return sha256(bytes.filter((byte, at) => byte !== cr || bytes[at + 1] !== lf).map((byte) => byte === cr ? lf : byte));
}

/** The first pattern that covers the path, or "". As in Python's `fnmatch`, a `*` takes in `/` too. */
export function patternCovering(path: string, patterns: readonly string[]): string {
  return patterns.find((pattern) => expressionOf(plainPath(pattern)).test(plainPath(path))) ?? "";
}

function plainPath(path: string): string {
  return path.trim().replaceAll("\\", "/").replace(/^(\.\/)+/, "");
}

function expressionOf(pattern: string): RegExp {
  const source = pattern.replace(/\*+|\[(!?)(\]?[^\]]*)\]|./gs, (part, negated?: string, members?: string) => {
    if (members) return `[${negated && "^"}${membersOf(members)}]`;
    return part === "?" ? "." : part.startsWith("*") ? ".*" : RegExp.escape(part);
  });
  return new RegExp(`^${source}$`, "s");
}

/** A range that runs backwards holds nothing. */
function membersOf(members: string): string {
  return members.replace(/(.)-(.)|./gs, (part, from?: string, to?: string) => {
    if (from === undefined || to === undefined) return RegExp.escape(part);
    return from <= to ? `${RegExp.escape(from)}-${RegExp.escape(to)}` : "";
  });
}
