/** What a Python result depends on, from what its forks ran and read. */
import type { TestResult } from "../../../app/test_runs/model.ts";
import type { Usage } from "../trials/model.ts";
import type { Part, Parts } from "./parts.ts";

/** Each function that ran, and the outline of each module that loaded. */
export function usedIn(parts: Parts, { ran, read }: Usage): Part[] {
  const ofCode = ran.filter(([path]) => parts.bytes.has(path)).flatMap(([path, line]): Part[] => {
    const name = parts.functionAt(path, line);
    if (name !== undefined) return [["outline", path], ["function", path, name]];
    // The runner loads every file of tests. What one does to the others is in its `effects`.
    return parts.testFiles.has(path) && parts.python.has(path) ? [] : [["outline", path]];
  });
  return [...ofCode, ...ofRead(parts, read)];
}

/** Whole files, since a change to any code that runs could lead a test to a survivor. */
export function filesUsedIn(parts: Parts, { ran, read }: Usage): Part[] {
  return [...ran.flatMap(([path]): Part[] => parts.bytes.has(path) ? [["code", path]] : []), ...ofRead(parts, read)];
}

function ofRead(parts: Parts, paths: readonly string[]): Part[] {
  return paths.flatMap((path): Part[] => parts.bytes.has(path) ? [["bytes", path]] : []);
}

/** The killer's file, those of tests that it may import, and its own function, which a failing fixture keeps from running. */
export function ofKiller(parts: Parts, { file, name }: TestResult, used: readonly Part[]): Part[] {
  const own = name.replace(/\[.*/s, "").split(/::|\./).at(-1);
  const importers = used.flatMap(([, path]) => path !== undefined && parts.python.has(path) ? [path] : []);
  return [...withNamedTests(parts, [file, ...importers])].flatMap((path): Part[] => [
    ["outline", path],
    ...(parts.python.get(path)?.functions ?? []).filter((each) => each.name.split(".").at(-1) === own)
      .map((each): Part => ["function", path, each.name]),
  ]);
}

/** A file may import one of tests, and then it holds that one's name. */
export function withNamedTests(parts: Parts, files: readonly string[]): Set<string> {
  const named = new Set(files);
  for (const each of named) for (const other of parts.testsNamedIn(each)) named.add(other);
  return named;
}
