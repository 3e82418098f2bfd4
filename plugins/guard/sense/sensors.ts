import type { Rows } from "../../../catalogs/guard/embedded.ts";
import { Fault, type Message, say } from "../../../core/diagnostic.ts";
import { listed } from "../../../report/messages.ts";
import type { Check, Guard } from "../model.ts";

/** Gathers facts. A sensor that fails becomes a row, and never an absence of findings. */
export class Sensors {
  readonly checks: Check[] = [];
  readonly facts: { -readonly [Name in keyof Rows]: Rows[Name] } = {};

  constructor(readonly guard: Guard) {}

  async attempt<T>(
    check: string,
    work: () => T | Promise<T>,
    onFailure: Check["status"] = "error",
  ): Promise<T | undefined> {
    try {
      const result = await work();
      this.checks.push({ check, status: "run", detail: say("", "") });
      return result;
    } catch (error) {
      this.checks.push({ check, status: onFailure, detail: errorMessage(error) });
      return undefined;
    }
  }

  async sense(check: string, work: () => Rows | Promise<Rows>): Promise<void> {
    Object.assign(this.facts, await this.attempt(check, work));
  }

  skip(check: string, why: Message): void {
    this.checks.push({ check, status: "skipped", detail: why });
  }
}

export function errorMessage(error: unknown): Message {
  if (!(error instanceof Fault)) return say(String(error), String(error));
  const [{ file, span, message, help }] = error.diagnostics;
  const place = [file, span?.line].filter(Boolean).join(":");
  return listed([...place ? [place] : [], message, ...help ? [help] : []], ": ");
}
