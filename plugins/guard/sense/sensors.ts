import type { Facts, Row } from "../../../app/verdict/facts.ts";
import { Fault, type Message } from "../../../core/diagnostic.ts";
import type { Check, Guard } from "../model.ts";

/** Gathers facts. A sensor that fails becomes a row, and never an absence of findings. */
export class Sensors {
  readonly checks: Check[] = [];
  readonly facts: Record<string, readonly Row[]> = {};

  constructor(readonly guard: Guard) {}

  async attempt<T>(
    check: string,
    work: () => T | Promise<T>,
    onFailure: Check["status"] = "error",
  ): Promise<T | undefined> {
    try {
      const result = await work();
      this.checks.push({ check, status: "run", detail: "" });
      return result;
    } catch (error) {
      this.checks.push({ check, status: onFailure, detail: errorText(error, this.guard) });
      return undefined;
    }
  }

  async sense(check: string, work: () => Facts | Promise<Facts>): Promise<void> {
    Object.assign(this.facts, await this.attempt(check, work));
  }

  skip(check: string, why: Message): void {
    this.checks.push({ check, status: "skipped", detail: why[this.guard.lang] });
  }
}

export function errorText(error: unknown, { lang }: Pick<Guard, "lang">): string {
  if (!(error instanceof Fault)) return String(error);
  const [{ file, span, message, help }] = error.diagnostics;
  return [[file, span?.line].filter(Boolean).join(":"), message[lang], help?.[lang]].filter(Boolean).join(": ");
}
