/** Cleans up after this process however it ends, `kill -9` included. */

const SHELL = "/bin/sh";
/** Our end of the pipe closes when we end, and only then does the shell go on. */
const UNTIL_WE_END = "while read -r line; do last=$line; done";

export class Watchdog implements Disposable {
  readonly #shell?: Deno.ChildProcess;
  readonly #input?: WritableStreamDefaultWriter<Uint8Array>;

  /** `script` gets `args`, and as `$last` the last line that it was told. Windows has no shell to run it. */
  constructor(script: string, args: readonly string[] = []) {
    if (Deno.build.os === "windows") return;
    // A verb that needs no program must keep working without the permission to start one.
    if (Deno.permissions.querySync({ name: "run", command: SHELL }).state !== "granted") return;
    const command = new Deno.Command(SHELL, {
      args: ["-c", `${UNTIL_WE_END}\n${script}`, "oracle-watchdog", ...args],
      cwd: "/",
      detached: true,
      stdin: "piped",
      stdout: "null",
      stderr: "null",
    });
    try {
      this.#shell = command.spawn();
    } catch {
      // An image may have no shell. The work goes on, and still cleans up when it ends by itself.
      return;
    }
    this.#shell.unref();
    this.#input = this.#shell.stdin.getWriter();
  }

  tell(line: string): void {
    this.#input?.write(new TextEncoder().encode(`${line}\n`)).catch(() => {});
  }

  /** Ends it without running its script. */
  [Symbol.dispose](): void {
    try {
      this.#shell?.kill("SIGKILL");
    } catch {
      // Somebody else has ended it.
    }
    this.#input?.abort().catch(() => {});
  }
}
