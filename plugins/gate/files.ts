import { dirname, join } from "node:path";
import { entryAt, readSource, relativePath, usingFile } from "../../app/system/files.ts";
import { sha256 } from "../../app/system/hash.ts";
import { type Contract, pathsIn } from "./contract.ts";

/** Empty where there is no file. */
export function textAt(path: string | undefined): string {
  return isFile(path) ? readSource(path).text : "";
}

export function isFile(path: string | undefined): path is string {
  return path !== undefined && entryAt(path, true)?.isFile === true;
}

/** With LF line ends, so that a checkout on Windows has the same one. Empty where there is no file. */
export function fingerprint(path: string | undefined): string {
  return isFile(path) ? fingerprintOf(usingFile(path, () => Deno.readFileSync(path))) : "";
}

export function fingerprintOf(bytes: Uint8Array): string {
  return sha256(bytes.filter((byte, at) => byte !== 0x0d || bytes[at + 1] !== 0x0a));
}

/** The tests, the specs that a group conforms to, `frozen_files`, and each `conftest.py` that pytest would load. */
export function frozenPaths(contract: Contract, root: string): string[] {
  const { tests, data, base } = contract;
  const conftests = tests?.endsWith(".py") ? conftestsAbove(tests, root) : [];
  const listed = [data.conforms_to, data.frozen_files].flatMap((list) => pathsIn(base, list));
  return [...new Set([...tests ? [tests] : [], ...listed, ...conftests.filter(isFile)])];
}

function conftestsAbove(path: string, root: string): string[] {
  const folder = dirname(path);
  if (path === root || path === folder || relativePath(root, path).startsWith("../")) return [];
  return [join(folder, "conftest.py"), ...conftestsAbove(folder, root)];
}

/** All that a contract's verdict rests on, of its own. */
export function ownPaths(contract: Contract, root: string): string[] {
  const { path, target = path } = contract;
  return [path, signaturePath(path), exceptionsPath(path), target, ...frozenPaths(contract, root)];
}

export const signaturePath = (contract: string): string => `${contract}.sig`;
export const exceptionsPath = (contract: string): string => `${contract}.attest`;
