import { textOrNothing } from "../system/files.ts";

/** Gives the bytes that a process and its descendants hold, less those mapped from files. Linux only. */
export function memoryGauge(): (top: number) => number {
  let strangers = new Set<number>();
  return (top) => {
    const ids = [...Deno.readDirSync("/proc")].map(({ name }) => Number(name)).filter(Number.isInteger);
    const statuses = new Map(
      ids.filter((id) => !strangers.has(id)).map((id) => [id, textOrNothing(`/proc/${id}/status`)]),
    );
    const field = (id: number, name: string): number =>
      Number(new RegExp(`^${name}:\\s*(\\d+)`, "m").exec(statuses.get(id) ?? "")?.[1] ?? 0);
    const descends = (id: number): boolean => id === top || (statuses.has(id) && descends(field(id, "PPid")));
    const ours = new Set(ids.filter(descends));
    // One whose parent has just died is about to be adopted, perhaps by `top`.
    const isSettled = (id: number): boolean => strangers.has(id) || id === 1 || strangers.has(field(id, "PPid"));
    strangers = new Set(ids.filter((id) => !ours.has(id) && isSettled(id)));
    return 1024 * [...ours].reduce((sum, id) => sum + field(id, "RssAnon") + field(id, "RssShmem"), 0);
  };
}
