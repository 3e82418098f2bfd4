/** Ends a command with all that it started: when asked, and when we die, however that happens. */
import { callSignal } from "./call.ts";
import { textOrNothing } from "./files.ts";

/** A tree's processes inherit a variable of this prefix, which finds those that left its process group. */
export const TREE_MARK = "ORACLE_TREE_";

export interface Tree {
  /** Also the id of its process group. */
  readonly pid: number;
  readonly mark: string;
}

/** It holds the last list of groups that it read, and kills them once our end of the pipe closes. */
const WATCHDOG = 'while read -r line; do groups=$line; done; for group in $groups; do kill -9 "-$group"; done';

const running = new Set<Tree>();
let watchdog: WritableStreamDefaultWriter<Uint8Array> | undefined;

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
  const kibibytes = (id: number): number =>
    Number(/^VmRSS:\s*(\d+)/m.exec(textOrNothing(`/proc/${id}/status`))?.[1] ?? 0);
  return 1024 * Math.max(...[pid, ...marked(mark, pid)].map(kibibytes));
}

function marked(mark: string, leader: number): number[] {
  if (Deno.build.os !== "linux") return [];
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
  if (Deno.build.os === "windows") return;
  if (!watchdog) {
    const child = new Deno.Command("/bin/sh", {
      args: ["-c", WATCHDOG],
      detached: true,
      stdin: "piped",
      stdout: "null",
      stderr: "null",
    }).spawn();
    child.unref();
    watchdog = child.stdin.getWriter();
  }
  watchdog.write(new TextEncoder().encode(`${[...running].map(({ pid }) => pid).join(" ")}\n`)).catch(() => {});
}
