/** Ends a command with all that it started: when asked, and when we die, however that happens. */
import { callSignal } from "./call.ts";
import { textOrNothing } from "./files.ts";
import { Watchdog } from "./watchdog.ts";

/** A tree's processes inherit a variable of this prefix, which finds those that left its process group. */
const TREE_MARK = "ORACLE_TREE_";

export interface Tree {
  /** Also the id of its process group, if it has one of its own. */
  readonly pid: number;
  readonly mark: string;
}

/** It is told each tree as `GROUP:MARK`. Only Linux shows the marks. */
const END_TREES = `for tree in $last; do
  kill -9 "-\${tree%:*}" || kill -9 "\${tree%:*}"
  for found in $(grep -l "\${tree#*:}=" /proc/[0-9]*/environ); do found=\${found%/*}; kill -9 "\${found##*/}"; done
done`;

const running = new Set<Tree>();
let watchdog: Watchdog | undefined;

export function newMark(): string {
  return TREE_MARK + crypto.randomUUID().replaceAll("-", "");
}

export function endTree({ pid, mark }: Tree): void {
  if (Deno.build.os === "windows") {
    new Deno.Command("taskkill", { args: ["/pid", String(pid), "/t", "/f"] }).outputSync();
    return;
  }
  kill(-pid);
  // A process may fork between being found and being killed.
  for (let round = 0, found; round < 20 && (found = marked(mark, pid)).length > 0; round++) found.forEach(kill);
}

function kill(pid: number): void {
  try {
    Deno.kill(pid, "SIGKILL");
  } catch {
    // It has ended by itself.
  }
}

/** The resident bytes of the tree's largest process; 0 except on Linux. */
export function largestProcess({ pid, mark }: Tree): number {
  return Math.max(...[pid, ...marked(mark, pid)].map(residentBytes));
}

/** 0 except on Linux. */
export function residentBytes(pid: number): number {
  return 1024 * Number(/^VmRSS:\s*(\d+)/m.exec(textOrNothing(`/proc/${pid}/status`))?.[1] ?? 0);
}

function marked(mark: string, leader: number): number[] {
  // Deno opens /proc only to a process with every permission.
  if (!textOrNothing("/proc/self/stat")) return [];
  // Ids are handed out in order, so unless they wrapped round, older processes need no look.
  const latest = Number(textOrNothing("/proc/sys/kernel/ns_last_pid")), oldest = latest >= leader ? leader : 0;
  return [...Deno.readDirSync("/proc")].map(({ name }) => Number(name))
    .filter((pid) => pid > oldest && textOrNothing(`/proc/${pid}/environ`).includes(`${mark}=`));
}

/** Until the function that it returns is called, `tree` dies with this process, and when the call is aborted. */
export function watchTree(tree: Tree): () => void {
  const signal = callSignal();
  const end = (): void => endTree(tree);
  signal?.addEventListener("abort", end);
  running.add(tree);
  tellWatchdog();
  return () => {
    signal?.removeEventListener("abort", end);
    running.delete(tree);
    tellWatchdog();
  };
}

function tellWatchdog(): void {
  watchdog ??= new Watchdog(END_TREES);
  watchdog.tell([...running].map(({ pid, mark }) => `${pid}:${mark}`).join(" "));
}
