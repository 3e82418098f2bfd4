import type { Supervised } from "../system/supervise.ts";
import { messages } from "./messages.ts";
import type { SandboxRun, Settings } from "./model.ts";

const KILLED = 137;

export function outcomeOf(ran: Supervised, isOverMemory: boolean, settings: Settings): SandboxRun {
  const { stdout, stderr, isTruncated, seconds } = ran, seen = { code: -1, stdout, stderr, isTruncated, seconds };
  if (isOverMemory) return { ...seen, ending: "memory", problem: messages.memory(settings.mebibytes) };
  if (ran.ending === "timeout") return { ...seen, ending: "timeout", problem: messages.timeout(settings.seconds) };
  if (ran.ending === "aborted") return { ...seen, ending: "aborted", problem: messages.aborted };
  return { ...seen, ending: "exit", code: ran.ending === "exit" ? ran.code : KILLED };
}
