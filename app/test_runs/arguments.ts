/** Tells a runner's options from its paths. */
import { globSync } from "node:fs";
import type { Options } from "./runner.ts";

/** Each option with its values, and each other word alone. */
export function grouped(args: readonly string[], { valued, listed }: Options): string[][] {
  const groups: string[][] = [];
  for (const word of args) {
    const last = groups.at(-1);
    const isValue = last && !word.startsWith("-") &&
      (listed?.test(last[0]) || last.length === 1 && valued.test(last[0]));
    if (isValue) last.push(word);
    else groups.push([word]);
  }
  return groups;
}

export function withoutDropped(args: readonly string[], options: Options): string[] {
  return grouped(args, options).filter(([word]) => !options.dropped.test(word.split("=")[0])).flat();
}

export function optionsIn(args: readonly string[], options: Options): string[] {
  return grouped(args, options).filter(([word]) => word.startsWith("-")).flat();
}

export function pathsIn(args: readonly string[], options: Options): string[] {
  return grouped(args, options).map(([word]) => word).filter((word) => !word.startsWith("-"));
}

/** As a shell would, and in the tree where it runs: a pattern that matches nothing stays as it is. */
export function withGlobsExpanded(args: readonly string[], options: Options, cwd: string): string[] {
  return grouped(args, options).flatMap((group) => {
    if (group[0].startsWith("-") || !group[0].includes("*")) return group;
    const found = globSync(group[0], { cwd, exclude: ["**/node_modules/**"] });
    return found.length > 0 ? found.sort() : group;
  });
}

/** For a runner that chooses tests by a regular expression. */
export function anyOf(names: readonly string[]): string {
  const escaped = [...new Set(names)].map((name) => name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  return escaped.length === 1 ? escaped[0] : `(${escaped.join("|")})`;
}

/** The option that chooses these tests by their own names, unless a whole file is wanted. */
export function byTitle(option: string, tests: ReadonlyMap<string, readonly string[]>): string[] {
  const names = [...tests.values()].flat();
  return names.includes("") ? [] : [option, `${anyOf(names.map((name) => name.split(" > ").at(-1)!))}$`];
}
