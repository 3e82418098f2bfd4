/** The function that `FILE:FUNCTION` names, and the repository around it. */
import { dirname, join } from "node:path";
import { misuse } from "../../../app/plugin/params.ts";
import { isInside } from "../../../app/system/containment.ts";
import { absolute, entryAt, readSource, relativePath, textOrNothing } from "../../../app/system/files.ts";
import { foldersUp, lookIn } from "../../../app/system/tree.ts";
import type { Files } from "../../../app/test_runs/mod.ts";
import { Fault } from "../../../core/diagnostic.ts";
import { languageOfFile, senseSources } from "../../../profiles/mod.ts";
import { causeOf, type CodeLanguage, type SensedFunction } from "../../../profiles/profile.ts";
import { messages as gateMessages } from "../messages.ts";
import { declaredBy, headerOf } from "../signature.ts";
import { messages } from "./messages.ts";

const NAMES_SHOWN = 12;
const MANIFESTS = ["pyproject.toml", "setup.py", "package.json", "deno.json", "deno.jsonc", "go.mod", "Cargo.toml"];

export interface Subject {
  readonly files: Files;
  /** From `files.root`. */
  readonly file: string;
  readonly text: string;
  readonly language: CodeLanguage;
  readonly found: SensedFunction;
  readonly hasNamesakes: boolean;
  /** A header that the gate reads back as this function's. */
  readonly signature: string;
}

/** `FILE:FUNCTION`, `FILE:CLASS.METHOD`, or either with `:LINE`. */
export async function subjectAt(place: string): Promise<Subject> {
  const [, path, qualified, line] = /^(.+?\.\w+)::?([^/\\]+?)(?::(\d+))?$/s.exec(place.trim()) ?? [];
  if (path === undefined) misuse(messages.badPlace(place));
  const language = languageOfFile(path);
  const source = readSource(path);
  if (!language) throw new Fault(messages.unknownLanguage(source.file));
  const [{ error, functions }] = await senseSources([{ ...source, language }]);
  if (error) throw new Fault(gateMessages.unparsed(`${source.file}:${error.line}`, causeOf(error)));

  const [name, owner] = qualified.replace(/\(\)$/, "").split(/\.|::|#/).reverse();
  const named = functions.filter((each) => each.name === name);
  if (named.length === 0) throw new Fault(messages.noFunction(name, source.file, namesOf(functions, name)));
  const chosen = line ? named.filter((each) => each.line === Number(line)) : ownedBy(owner, named, source.text);
  if (chosen.length !== 1) {
    const lines = named.map((each) => each.line);
    throw new Fault(messages.ambiguous(name, lines.join(", "), `${path}:${name}:${lines[0]}`));
  }
  const files = filesAround(absolute(path));
  return {
    files,
    file: relativePath(files.root, absolute(path)),
    text: source.text,
    language,
    found: chosen[0],
    hasNamesakes: named.length > 1,
    signature: await signatureOf(chosen[0], language),
  };
}

/** The likeliest first. */
function namesOf(functions: readonly SensedFunction[], wanted: string): string {
  const names = [...new Set(functions.map(({ name }) => name))].filter((name) => /^[\p{L}_$]/u.test(name));
  const isLike = (name: string): number => Number(name.toLowerCase().includes(wanted.toLowerCase().slice(0, 4)));
  const shown = names.sort((a, b) => isLike(b) - isLike(a)).slice(0, NAMES_SHOWN);
  return shown.join(", ") + (names.length > shown.length ? ` (+${names.length - shown.length})` : "");
}

/** A method's owner is named in its own header, as in Go, or on the nearest line above it that is less indented. */
function ownedBy(owner: string | undefined, named: readonly SensedFunction[], text: string): readonly SensedFunction[] {
  if (named.length === 1) return named;
  const lines = text.split("\n");
  const indentOf = (line: string): number => line.search(/\S/);
  if (owner === undefined) {
    // Python's overloads have no body of their own.
    const bodies = named.filter(({ line }) => !/^\s*@(\w+\.)?overload\b/.test(lines[line - 2] ?? ""));
    const topLevel = bodies.filter(({ line }) => /^(?!func \()\S/.test(lines[line - 1]));
    return topLevel.length > 0 ? topLevel : bodies;
  }
  return named.filter(({ line }) => {
    const own = lines[line - 1];
    const isOuter = (each: string): boolean => /^\s*\w/.test(each) && indentOf(each) < indentOf(own);
    return wordsIn(lines.slice(0, line - 1).findLast(isOuter) ?? own.split(")")[0]).includes(owner);
  });
}

export function wordsIn(text: string): string[] {
  return text.match(/[\p{L}\p{N}_$]+/gu) ?? [];
}

async function signatureOf(found: SensedFunction, language: CodeLanguage): Promise<string> {
  const header = headerOf(found);
  for (const signature of [found.signature, `function ${header}`, `def ${header}`]) {
    const declared = await declaredBy(signature, language);
    if (declared.parser !== "generico" && headerOf(declared) === header) return signature;
  }
  return header;
}

/** Those of the repository; with none, of the nearest package, or else of the current folder. */
function filesAround(path: string): Files {
  const folders = foldersUp(dirname(path));
  const holding = (names: readonly string[]): string | undefined =>
    folders.find((folder) => names.some((name) => entryAt(join(folder, name))));
  const here = absolute(".");
  const root = holding([".git"]) ?? holding(MANIFESTS) ?? (isInside(here, path) ? here : dirname(path));
  const paths = lookIn([root]).files.map((each) => relativePath(root, each));
  return { root, paths, read: (each) => textOrNothing(join(root, each)) || undefined };
}

export function isScript({ language }: Pick<Subject, "language">): boolean {
  return language === "typescript" || language === "tsx" || language === "javascript";
}

/** The nearest folder at or above the subject's that holds one of these files; "" for the root. */
export function packageOf({ files, file }: Subject, manifests = MANIFESTS): string {
  const folders = file.split("/").map((_, at, parts) => parts.slice(0, at).join("/")).reverse();
  return folders.find((folder) => manifests.some((name) => entryAt(join(files.root, folder, name)))) ?? "";
}

/** The folder from which Python imports the subject, and its dotted name from there. */
export function pythonModuleOf({ files, file }: Subject): { folder: string; name: string } {
  const parts = file.replace(/\.py$/, "").split("/");
  let start = parts.length - 1;
  while (start > 0 && entryAt(join(files.root, ...parts.slice(0, start), "__init__.py"))) start--;
  const name = parts.slice(start).filter((part) => part !== "__init__").join(".");
  return { folder: parts.slice(0, start).join("/"), name };
}
