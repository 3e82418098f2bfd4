/** A tool's caller may name only what is inside the root, and the same goes for all that a contract points at. */
import type { Context } from "../../app/plugin/plugin.ts";
import { type Contract, readContract } from "./contract.ts";
import { isFile } from "./files.ts";

export function confine(contract: Contract, context: Pick<Context, "inside">, seen = new Set<string>()): void {
  const { path, target, tests, testCwd, specs, children } = contract;
  for (const each of [path, target, tests, testCwd, ...specs, ...children]) if (each) context.inside(each);
  seen.add(path);
  for (const child of children) {
    if (!seen.has(child) && isFile(child)) confine(readContract(child), context, seen);
  }
}

/** Its absolute path. */
export function contractInside(path: string, context: Pick<Context, "inside">): string {
  const whole = context.inside(path);
  confine(readContract(whole), context);
  return whole;
}
