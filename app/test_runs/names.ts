import { join } from "node:path";
import type { TestResult } from "./model.ts";
import type { Chosen } from "./runner.ts";

/** The name of the second and later tests that share one. */
export function withSuffix(name: string, count: number): string {
  return `${name} (#${count})`;
}

/** The runner's own names, by each file's path after `folder`. */
export function chosenByFile(tests: ReadonlyArray<Pick<TestResult, "file" | "name">>, folder: string): Chosen {
  const groups = Map.groupBy(tests, ({ file }) => join(folder, file));
  const ownName = ({ name }: { name: string }): string => name.replace(/ \(#\d+\)$/, "");
  return new Map([...groups].map(([file, group]) => [file, [...new Set(group.map(ownName))]]));
}
