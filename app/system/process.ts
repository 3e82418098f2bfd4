import { callSignal } from "./call.ts";
import { fromRoot, usingFile } from "./files.ts";
import { newMark, watchTree } from "./process_tree.ts";

export interface Finished {
  readonly code: number;
  readonly stdout: Uint8Array;
  readonly stderr: string;
}

/** Asking for a terminal call's signal starts listening for interrupts, which a quick program is not worth. */
const QUICK_MS = 200;

/** Among a program's variables, it names those of ours that the program must not inherit, with spaces between. */
export const NOT_INHERITED = "ORACLE_NOT_INHERITED";

/** The words before a command line for the shell of Windows. */
export const CMD = ["cmd", "/d", "/s", "/c"];

/** cmd knows nothing of the escapes that other programs get. Under `/s` it drops the outer quotes, and keeps the rest. */
export function argumentsOf(words: readonly string[]): Pick<Deno.CommandOptions, "args" | "windowsRawArguments"> {
  const isForCmd = words.length === CMD.length + 1 && CMD.every((word, at) => words[at] === word);
  if (!isForCmd) return { args: words.slice(1) };
  return { args: [...CMD.slice(1), `"${words.at(-1)}"`], windowsRawArguments: true };
}

/** With no shell in between, and its output piped. A program that cannot be started is a `Fault`. */
export function startProgram(words: readonly string[], options: Deno.CommandOptions): Deno.ChildProcess {
  const [program] = words;
  const cwd = fromRoot(String(options.cwd ?? "."));
  const command = new Deno.Command(program, {
    ...argumentsOf(words),
    stdout: "piped",
    stderr: "piped",
    ...options,
    ...withheld(options),
    cwd,
  });
  return usingFile(program, () => command.spawn());
}

function withheld({ env = {}, clearEnv }: Deno.CommandOptions): Deno.CommandOptions {
  const { [NOT_INHERITED]: names, ...given } = env;
  if (!names || clearEnv) return {};
  const inherited = Deno.env.toObject();
  for (const name of names.split(" ")) delete inherited[name];
  return { clearEnv: true, env: { ...inherited, ...given } };
}

/** Runs a program to its end. If the call is aborted, it kills the program and throws; if we are killed, so is it. */
export async function runProgram(
  words: readonly string[],
  cwd = ".",
  input?: string,
  env?: Record<string, string>,
): Promise<Finished> {
  const mark = newMark();
  const stdin = input === undefined ? "null" : "piped";
  const child = startProgram(words, { cwd, env: { ...env, [mark]: "1" }, stdin });
  const feeding = input === undefined ? undefined : new Blob([input]).stream().pipeTo(child.stdin).catch(() => {});
  const output = child.output();
  const isQuick = await endsQuickly(child);
  const signal = isQuick ? undefined : callSignal();
  const forget = isQuick ? undefined : watchTree({ pid: child.pid, mark });
  const kill = (): void => child.kill("SIGKILL");
  if (signal?.aborted) kill();
  signal?.addEventListener("abort", kill);
  // Its end comes before that of its output, which a process that it started may hold open.
  await child.status;
  signal?.removeEventListener("abort", kill);
  forget?.();
  signal?.throwIfAborted();
  const [{ code, stdout, stderr }] = await Promise.all([output, feeding]);
  return { code, stdout, stderr: new TextDecoder().decode(stderr) };
}

/** For a quick program whose caller cannot wait for a promise. No abort stops it. */
export function runProgramNow([program, ...args]: readonly string[], options: Deno.CommandOptions): Finished {
  const { code, stdout, stderr } = new Deno.Command(program, { args, ...options, ...withheld(options) }).outputSync();
  return { code, stdout, stderr: new TextDecoder().decode(stderr) };
}

async function endsQuickly(child: Deno.ChildProcess): Promise<boolean> {
  // Not `setTimeout`, whose first use in a process takes some ten milliseconds.
  const patience = AbortSignal.timeout(QUICK_MS);
  const { promise: timeIsUp, resolve } = Promise.withResolvers();
  patience.addEventListener("abort", resolve);
  await Promise.race([child.status, timeIsUp]);
  // A listener would keep this process alive until then.
  patience.removeEventListener("abort", resolve);
  return !patience.aborted;
}

export function textOf({ stdout }: Finished): string {
  return new TextDecoder().decode(stdout);
}
