/** Writes to the ledger, one process at a time. The system drops the lock of one that dies. */
import { join } from "node:path";
import { entryAt, usingFile } from "../../../app/system/files.ts";
import { Fault } from "../../../core/diagnostic.ts";
import { Memory } from "../memory.ts";
import { messages } from "../messages.ts";
import type { Entry, Event } from "../model.ts";
import { fillInbox, ignoreLedgerFolder, INBOX_ACTIONS, takeObjects } from "./inbox.ts";
import { EMPTY_HEAD, FORMAT, type Head, type Ledger, lineOf, readLocked } from "./ledger.ts";
import { INBOX_FILE, isSandboxed, stateFolder, writableFolder } from "./places.ts";

const encoder = new TextEncoder();

function locked<T>(root: string, work: (ledger: Ledger) => T): T {
  const shared = join(stateFolder(root), "lock");
  // A lock can be taken on a file that is open only for reading.
  const [path, how] = isSandboxed(root) && entryAt(shared)
    ? [shared, { read: true }]
    : [join(writableFolder(root), "lock"), { write: true, create: true }];
  using lock = usingFile(path, () => Deno.openSync(path, how));
  lock.lockSync(true);
  return work(readLocked(root));
}

/** `decide` sees the ledger as it is under the lock. The entry is on disk when this returns. */
export function append(root: string, decide: (memory: Memory) => Event): Entry {
  return locked(root, (ledger) => appendTo(root, ledger, decide(new Memory(ledger.entries))));
}

/** Puts what waits in the inbox where the agent cannot lose it. */
export function takeInbox(root: string): void {
  if (!isSandboxed(root)) {
    locked(root, (ledger) => ledger.waiting.length > 0 && acknowledge(root, ledger, ledger.waiting));
  }
}

function appendTo(root: string, ledger: Ledger, event: Event): Entry {
  const { entries, waiting } = ledger;
  const step = entries.filter(({ run_id }) => run_id === event.run_id).length + 1;
  const prev = entries.at(-1)?.hash ?? EMPTY_HEAD.hash;
  const body = { format: FORMAT, seq: entries.length + 1, step, at: new Date().toISOString(), ...event, prev };
  const entry = { ...body, hash: lineOf(body).hash };
  if (!isSandboxed(root)) acknowledge(root, ledger, [...waiting, entry]);
  else if (!INBOX_ACTIONS.includes(event.action)) throw new Fault(messages.stateReadOnly(stateFolder(root)));
  else if (intactFiles(ledger).length === 0) throw new Fault(messages.ledgerBroken());
  else fillInbox(root, linesOf([...waiting, entry]));
  return entry;
}

/** A damaged file is left as it is, for all to see, and the other one goes on. */
function intactFiles({ head, inTree, copy }: Ledger): string[] {
  return [copy, inTree].filter(({ reached }) => reached === head?.hash).map(({ path }) => path);
}

function acknowledge(root: string, ledger: Ledger, added: readonly Entry[]): void {
  const { head, waiting } = ledger;
  const intact = intactFiles(ledger);
  if (!head || intact.length === 0) throw new Fault(messages.ledgerBroken());
  if (head.entries === 0) {
    writeHead(root, head);
    ignoreLedgerFolder(root);
  }
  if (waiting.length > 0) takeObjects(root);
  const bytes = encoder.encode(linesOf(added));
  for (const path of intact.toReversed()) {
    if ((entryAt(path)?.size ?? 0) > head.bytes) usingFile(path, () => Deno.truncateSync(path, head.bytes));
  }
  for (const path of intact) writeDurably(path, bytes, { append: true });
  const { hash } = added.at(-1)!;
  writeHead(root, { format: FORMAT, entries: head.entries + added.length, bytes: head.bytes + bytes.length, hash });
  if (waiting.length > 0) Deno.removeSync(join(root, INBOX_FILE));
}

function linesOf(entries: readonly Entry[]): string {
  return entries.map(({ hash: _, ...body }) => lineOf(body).line).join("");
}

/** Rebuilds both files from the best chain. What was damaged is kept beside them, and the repair is itself an entry. */
export function repairLedger(root: string): Entry | undefined {
  return locked(root, ({ head, inTree, copy, entries: all, waiting }) => {
    if ([inTree, copy].every(({ reached }) => reached === head?.hash)) return undefined;
    if (isSandboxed(root)) throw new Fault(messages.stateReadOnly(stateFolder(root)));
    const entries = all.slice(0, all.length - waiting.length);
    const bytes = encoder.encode(linesOf(entries));
    const hash = entries.at(-1)?.hash ?? EMPTY_HEAD.hash;
    ignoreLedgerFolder(root);
    for (const { path } of [copy, inTree].filter(({ reached }) => reached !== head?.hash)) {
      if (entryAt(path)) usingFile(path, () => Deno.renameSync(path, `${path}.damaged-${Date.now()}`));
      writeDurably(path, bytes, { truncate: true });
    }
    writeHead(root, { format: FORMAT, entries: entries.length, bytes: bytes.length, hash });
    const result = hash === head?.hash ? "restored" : "unverified";
    const facts = { result, reason: `${entries.length}/${head?.entries ?? "?"}` };
    return appendTo(root, readLocked(root), { action: "repair", facts });
  });
}

function writeHead(root: string, head: Head): void {
  const folder = stateFolder(root);
  const path = join(folder, "head.json");
  writeDurably(`${path}.new`, encoder.encode(`${JSON.stringify(head)}\n`), { truncate: true });
  usingFile(path, () => Deno.renameSync(`${path}.new`, path));
  if (Deno.build.os === "windows") return;
  using opened = Deno.openSync(folder);
  opened.syncSync();
}

function writeDurably(path: string, bytes: Uint8Array, how: Deno.OpenOptions): void {
  if (entryAt(path)?.isSymlink) usingFile(path, () => Deno.removeSync(path));
  const isNew = !entryAt(path);
  usingFile(path, () => {
    try {
      using file = Deno.openSync(path, { write: true, create: true, ...how });
      for (let written = 0; written < bytes.length;) written += file.writeSync(bytes.subarray(written));
      file.syncSync();
    } catch (error) {
      // In a file that was there, what lies past the head is cut off by the next entry.
      if (isNew && entryAt(path)) Deno.removeSync(path);
      throw error;
    }
  });
}
