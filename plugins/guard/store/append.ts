/** Writes to the ledger, one process at a time. The system drops the lock of one that dies. */
import { dirname, join } from "node:path";
import { entryAt, makeFolder, usingFile } from "../../../app/system/files.ts";
import { Fault } from "../../../core/diagnostic.ts";
import { Memory } from "../memory.ts";
import { messages } from "../messages.ts";
import type { Entry, Event } from "../model.ts";
import { EMPTY_HEAD, FORMAT, type Head, type Ledger, lineOf, readLocked } from "./ledger.ts";
import { LEDGER_FOLDER, madeStateFolder, stateFolder } from "./places.ts";

const encoder = new TextEncoder();

function locked<T>(root: string, work: (ledger: Ledger) => T): T {
  const path = join(madeStateFolder(root), "lock");
  using lock = usingFile(path, () => Deno.openSync(path, { write: true, create: true }));
  lock.lockSync(true);
  return work(readLocked(root));
}

/** `decide` sees the ledger as it is under the lock. The entry is on disk when this returns. */
export function append(root: string, decide: (memory: Memory) => Event): Entry {
  return locked(root, (ledger) => appendTo(root, ledger, decide(new Memory(ledger.entries))));
}

function appendTo(root: string, { head, inTree, copy, entries }: Ledger, event: Event): Entry {
  // A damaged file is left as it is, for all to see, and the other one goes on.
  const intact = [copy, inTree].filter(({ reached }) => reached === head?.hash).map(({ path }) => path);
  if (!head || intact.length === 0) throw new Fault(messages.ledgerBroken());
  if (head.entries === 0) {
    writeHead(root, head);
    prepareTree(root);
  }
  const step = entries.filter(({ run_id }) => run_id === event.run_id).length + 1;
  const body = { format: FORMAT, seq: head.entries + 1, step, at: new Date().toISOString(), ...event, prev: head.hash };
  const { line, hash } = lineOf(body);
  const bytes = encoder.encode(line);
  for (const path of intact.toReversed()) {
    if ((entryAt(path)?.size ?? 0) > head.bytes) usingFile(path, () => Deno.truncateSync(path, head.bytes));
  }
  for (const path of intact) writeDurably(path, bytes, { append: true });
  writeHead(root, { format: FORMAT, entries: body.seq, bytes: head.bytes + bytes.length, hash });
  return { ...body, hash };
}

/** Rebuilds both files from the best chain. What was damaged is kept beside them, and the repair is itself an entry. */
export function repairLedger(root: string): Entry | undefined {
  return locked(root, ({ head, inTree, copy, entries }) => {
    if ([inTree, copy].every(({ reached }) => reached === head?.hash)) return undefined;
    const bytes = encoder.encode(entries.map(({ hash: _, ...body }) => lineOf(body).line).join(""));
    const hash = entries.at(-1)?.hash ?? EMPTY_HEAD.hash;
    prepareTree(root);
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

function prepareTree(root: string): void {
  const path = join(root, LEDGER_FOLDER, ".gitignore");
  makeFolder(dirname(path));
  if (!entryAt(path)?.size) writeDurably(path, encoder.encode("*\n"), { truncate: true });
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
  usingFile(path, () => {
    using file = Deno.openSync(path, { write: true, create: true, ...how });
    for (let written = 0; written < bytes.length;) written += file.writeSync(bytes.subarray(written));
    file.syncSync();
  });
}
