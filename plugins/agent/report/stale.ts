/** The code that changed after the last run of the tests, and of which that run therefore says nothing. */
import { basename, extname } from "node:path";
import { runsShown } from "../../../app/claims/mod.ts";
import { sha256 } from "../../../app/system/hash.ts";
import { mayBeTestFile } from "../../../app/test_files.ts";
import type { Workspace } from "../store/workspace.ts";
import { mayHaveTested, onlyLooks } from "./checks.ts";
import type { Execution, Ledger } from "./ledger.ts";

/** A digest of each file of code, by its path. */
export type CodeState = ReadonlyMap<string, string>;

const CODE =
  /\.(?:py|[cm]?[jt]sx?|sh|go|rs|java|kts?|scala|cs|swift|rb|php|pl|lua|exs?|[ch](?:pp|c|h)?|sql|vue|svelte)$/i;
/** In these languages, a file is used only if another names it. */
const IMPORTED_BY_NAME = /(?<!__init__|__main__|conftest|index|config)\.(?:py|[cm]?[jt]sx?|sh)$/i;
const HASH_COMMENTS = /\.(?:py|sh|rb|pl|exs?)$/i;

export function codeState(workspace: Workspace): CodeState {
  return new Map([...codeIn(workspace)].map(([path, text]) => [path, digestOf(path, text)]));
}

export function editedSinceTests({ executions, writtenSinceVerified }: Ledger, workspace: Workspace): string[] {
  const inRepository = [...writtenSinceVerified ?? []]
    .filter(([path, { then, now }]) => CODE.test(path) && digestOf(path, then) !== digestOf(path, now));
  const last = testRunsAmong(executions).at(-1);
  return [...new Set([...inRepository.map(([path]) => path), ...last ? editedSince(last, workspace) : []])];
}

/** A program that edits code often asserts that the old text is there, which tests nothing. */
function testRunsAmong(executions: readonly Execution[]): Execution[] {
  const ran = executions.filter(({ program, code }) => code && program && !onlyLooks(program.source));
  const shown = runsShown(ran).filter(({ basis, output }) => basis !== "exit" || !onlyEdits(output as Execution));
  return shown.length > 0
    ? shown.map(({ output }) => output as Execution)
    : ran.filter((each) => mayHaveTested(each) && !onlyEdits(each));
}

function onlyEdits({ code, program }: Execution): boolean {
  return !/test|spec\b/i.test(program!.source) &&
    [...code!.before].some(([path, digest]) => code!.after.get(path) !== digest);
}

/** A new file, or a script that nothing uses, cannot alter what the tests found. A new test has yet to run. */
function editedSince({ code, program }: Execution, workspace: Workspace): string[] {
  const tested = code!.after;
  const texts = codeIn(workspace);
  const isUsed = (path: string): boolean => {
    const name = new RegExp(`\\b${RegExp.escape(basename(path, extname(path)))}\\b`);
    return !IMPORTED_BY_NAME.test(path) || name.test(program!.source) ||
      [...texts].some(([other, text]) => other !== path && tested.has(other) && name.test(text));
  };
  return [...new Set([...tested.keys(), ...texts.keys()])].filter((path) => {
    const text = texts.get(path);
    // A scratch test may be cleared away once it has passed.
    if (text === undefined) return !mayBeTestFile(path) && IMPORTED_BY_NAME.test(path) && isImported(path, texts);
    if (digestOf(path, text) === tested.get(path)) return false;
    return mayBeTestFile(path) || (tested.has(path) && isUsed(path));
  });
}

function isImported(path: string, texts: ReadonlyMap<string, string>): boolean {
  const name = RegExp.escape(basename(path, extname(path)));
  const importing = new RegExp(`\\b(?:import|from|require)\\b.*\\b${name}\\b`);
  return texts.values().some((text) => importing.test(text));
}

function codeIn(workspace: Workspace): Map<string, string> {
  const decoder = new TextDecoder();
  return new Map(
    workspace.files().flatMap((entry) =>
      entry.kind === "stored" && CODE.test(entry.path) ? [[entry.path, decoder.decode(entry.read())] as const] : []
    ),
  );
}

/** Blank lines and whole lines of comment do not count. */
function digestOf(path: string, text: string): string {
  const comment = HASH_COMMENTS.test(path) ? "#" : "//";
  const lines = text.split("\n").map((line) => line.trimEnd());
  return sha256(lines.filter((line) => line !== "" && !line.trimStart().startsWith(comment)).join("\n"));
}
