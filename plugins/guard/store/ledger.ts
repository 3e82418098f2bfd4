/**
 * The ledger is a hash chain in the work tree, with a copy and its head outside. The head is written last, so an entry
 * is acknowledged when the head names it, and bytes past the head are what a dying writer left.
 */
import { join } from "node:path";
import { entryAt, usingFile } from "../../../app/system/files.ts";
import { sha256 } from "../../../app/system/hash.ts";
import { Fault } from "../../../core/diagnostic.ts";
import { messages } from "../messages.ts";
import type { Entry } from "../model.ts";
import { INBOX_ACTIONS } from "./inbox.ts";
import { INBOX_FILE, LEDGER_FILE, stateFolder } from "./places.ts";

export const FORMAT = "oracle.registro/v1";

export interface Head {
  readonly format: string;
  readonly entries: number;
  readonly bytes: number;
  readonly hash: string;
}

export const EMPTY_HEAD: Head = { format: FORMAT, entries: 0, bytes: 0, hash: "0".repeat(64) };

export interface Chain {
  readonly path: string;
  /** As far as the chain holds. */
  readonly entries: readonly Entry[];
  /** The hash of the last of them; with `+` if the file goes on with what no writer of ours left. */
  readonly reached: string;
}

export interface Ledger {
  /** Missing if it was lost or cannot be read. */
  readonly head?: Head;
  readonly inTree: Chain;
  readonly copy: Chain;
  /** From the chain that reaches the head, or else the longer; then those that are waiting. */
  readonly entries: readonly Entry[];
  /** In the inbox. */
  readonly waiting: readonly Entry[];
}

export function lineOf(body: Omit<Entry, "hash">): { line: string; hash: string } {
  const text = JSON.stringify(body);
  const hash = sha256(text);
  return { line: `${text.slice(0, -1)},"hash":"${hash}"}\n`, hash };
}

/** It writes nothing. */
export function readLedger(root: string): Ledger {
  const path = join(stateFolder(root), "lock");
  using lock = entryAt(path)?.isFile ? usingFile(path, () => Deno.openSync(path)) : undefined;
  lock?.lockSync(false);
  const ledger = readLocked(root);
  // The very first writer may have come in between.
  return !lock && entryAt(path)?.isFile ? readLedger(root) : ledger;
}

export function readLocked(root: string): Ledger {
  const folder = stateFolder(root);
  const paths = [join(root, LEDGER_FILE), join(folder, "copy.jsonl")];
  const [own, copied] = paths.map(bytesAt);
  const stored = bytesAt(join(folder, "head.json"));
  const head = stored.length + own.length + copied.length === 0 ? EMPTY_HEAD : headIn(stored, folder);
  const end = head?.bytes ?? Infinity;
  const copy = chainIn(paths[1], copied.subarray(0, end));
  const isSame = own.length === copied.length && own.every((byte, at) => byte === copied[at]);
  const chain = isSame ? { ...copy, path: paths[0] } : chainIn(paths[0], own.subarray(0, end));
  // A writer fills the copy first, so whatever it left in the tree is there too.
  const isExplained = own.subarray(end).every((byte, at) => byte === copied[end + at]);
  const inTree = isExplained ? chain : { ...chain, reached: `${chain.reached}+` };
  const best = [chain, copy].find(({ reached }) => reached === head?.hash) ??
    (copy.entries.length > chain.entries.length ? copy : chain);
  const inbox = join(root, INBOX_FILE);
  const left = chainIn(inbox, bytesAt(inbox), best.reached).entries;
  const waiting = left.every(({ action }) => INBOX_ACTIONS.includes(action)) ? left : [];
  return { head, inTree, copy, entries: [...best.entries, ...waiting], waiting };
}

function bytesAt(path: string): Uint8Array {
  return entryAt(path)?.isFile ? usingFile(path, () => Deno.readFileSync(path)) : new Uint8Array();
}

function parsed(text: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(text));
  } catch {
    return {};
  }
}

function headIn(stored: Uint8Array, folder: string): Head | undefined {
  const { format, entries, bytes, hash } = parsed(new TextDecoder().decode(stored));
  if (typeof format === "string" && format !== FORMAT) throw new Fault(messages.otherFormat(folder, format));
  const isSound = format === FORMAT && Number.isInteger(entries) && Number.isInteger(bytes) && typeof hash === "string";
  return isSound ? { format, entries: Number(entries), bytes: Number(bytes), hash } : undefined;
}

function chainIn(path: string, bytes: Uint8Array, from = EMPTY_HEAD.hash): Chain {
  const entries: Entry[] = [];
  let reached = from;
  for (const line of new TextDecoder().decode(bytes).split("\n").slice(0, -1)) {
    const entry = parsed(line);
    const hash = sha256(line.replace(/,"hash":"[0-9a-f]{64}"\}$/, "}"));
    if (entry.hash !== hash || entry.prev !== reached || entry.format !== FORMAT) break;
    entries.push(entry as unknown as Entry);
    reached = hash;
  }
  return { path, entries, reached };
}
