const EXIT_CODES = { SIGINT: 130, SIGTERM: 143, SIGHUP: 129 } as const;

/** How long aborted work has to clean up after itself. */
const GRACE_MS = 3000;

/** Turns Ctrl-C, and being told to end, into an abort signal. */
export class Interrupts {
  /** Set once we have been interrupted. */
  exitCode?: number;
  #controller?: AbortController;

  /** Until some work asks for this there is nothing to clean up, and an interrupt ends the process at once. */
  get signal(): AbortSignal {
    this.#controller ??= this.#listen();
    return this.#controller.signal;
  }

  #listen(): AbortController {
    const controller = new AbortController();
    for (const [name, exitCode] of Object.entries(EXIT_CODES)) {
      if (Deno.build.os === "windows" && name !== "SIGINT") continue;
      Deno.addSignalListener(name as Deno.Signal, () => {
        this.exitCode = exitCode;
        controller.abort();
        setTimeout(() => Deno.exit(exitCode), GRACE_MS);
      });
    }
    return controller;
  }
}
