/** Runs the model's code in the sandbox, on a folder lent by the workspace and within its quota. */
import { collecting, Fault, type Message } from "../../../core/diagnostic.ts";
import { keyHider } from "../../../app/providers/mod.ts";
import { type Job, runSandboxed } from "../../../app/sandbox/mod.ts";
import { listed } from "../../../report/messages.ts";
import { refusals, replies } from "../messages.ts";
import type { Language } from "../report/literals.ts";
import type { Session } from "../session.ts";
import { PRESETS } from "../settings.ts";
import { exceeds } from "../store/tree.ts";

/** `own` keeps what the code writes, if the preset and the mode do; `copy` never does; `none` shows it no file. */
export type Access = "own" | "copy" | "none";

export interface Execution {
  /** -1 if it did not end by itself, or went over the quota. */
  readonly code: number;
  readonly stdout: string;
  readonly stderr: string;
  /** All of it, and how it ended, for the model. */
  readonly text: Message;
}

const QUOTA_EVERY_MS = 200;

export function execute(
  session: Session,
  language: Language | "shell",
  source: string,
  access: Access,
): Promise<Execution> {
  const { workspace, settings } = session;
  const hide = keyHider();
  const keeps = access === "own" && settings.workspaceMode !== "off" && PRESETS[settings.preset].writes;
  return workspace.lend(access !== "none", async (folder) => {
    const full = new AbortController();
    const isFull = (): boolean => exceeds(folder, workspace.quota);
    const gauge = setInterval(() => collecting([], isFull) && full.abort(), QUOTA_EVERY_MS);
    const ran = await runSandboxed(jobOf(language, source), {
      workspace: folder,
      alias: "/workspace",
      isReadOnly: !PRESETS[settings.preset].writes,
      seconds: settings.codeSeconds,
      mebibytes: settings.memoryMiB,
      signal: AbortSignal.any([full.signal, ...settings.signal ? [settings.signal] : []]),
    }).finally(() => clearInterval(gauge));
    settings.signal?.throwIfAborted();
    if (ran.ending === "unstarted") throw new Fault(ran.problem!);
    const isOver = full.signal.aborted || isFull();
    const problem = isOver ? refusals.overQuota(settings.quotaMiB) : ran.problem;
    if (access === "own" && !isOver) workspace.noteAlterations(folder);
    if (keeps && !isOver) workspace.adopt(folder);
    const [stdout, stderr] = [ran.stdout, ran.stderr].map((text) => hide(text.replaceAll(folder, "/workspace")));
    const ending = problem?.message ??
      (ran.code !== 0 ? replies.exited(ran.code) : stdout + stderr === "" ? replies.silent : undefined);
    const text = listed([stdout.trimEnd(), stderr.trimEnd(), ending ?? ""].filter(Boolean), "\n");
    return { code: isOver ? -1 : ran.code, stdout, stderr, text };
  });
}

function jobOf(language: Language | "shell", source: string): Job {
  if (language === "shell") return { command: ["sh", "-c", source] };
  if (language === "python") return { python: source };
  // The sandbox gives this name to the workspace for Python and commands only.
  return { typescript: source.replace(/(?<=["'`])\/workspace(?=["'`/])/g, ".") };
}
