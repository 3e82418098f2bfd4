import { fromRoot, usingFile } from "./files.ts";

export interface Finished {
  readonly code: number;
  readonly stdout: Uint8Array;
  readonly stderr: string;
}

/** Runs a program to its end, with no shell in between. */
export async function runProgram(
  [program, ...args]: readonly string[],
  cwd = ".",
  input?: string,
): Promise<Finished> {
  const child = usingFile(
    program,
    () =>
      new Deno.Command(program, {
        args,
        cwd: fromRoot(cwd),
        stdin: input === undefined ? "null" : "piped",
        stdout: "piped",
        stderr: "piped",
      }).spawn(),
  );
  const feeding = input === undefined ? undefined : new Blob([input]).stream().pipeTo(child.stdin).catch(() => {});
  const [{ code, stdout, stderr }] = await Promise.all([child.output(), feeding]);
  return { code, stdout, stderr: new TextDecoder().decode(stderr) };
}

export function textOf({ stdout }: Finished): string {
  return new TextDecoder().decode(stdout);
}
