/** Hands each event to the archive and to the caller. */
import { nowUtc } from "../../app/system/clock.ts";
import type { AgentEvent, Happening } from "./events.ts";
import { oneLine } from "./loose.ts";
import type { Settings } from "./settings.ts";
import { Archive } from "./store/archive.ts";

export class Recorder {
  /** Its number in the archive. */
  id?: number;
  #archive?: Archive;
  #isRunning = false;

  constructor(readonly settings: Settings) {}

  async begin(data: string, objective: string, model: string): Promise<void> {
    this.#archive = this.settings.archive ? await Archive.open(data) : undefined;
    this.id = this.#archive?.begin(objective, model, nowUtc());
    this.#isRunning = true;
  }

  readonly record = (happening: Happening, depth = 0): void => {
    if (!this.#isRunning) return;
    const event: AgentEvent = { ...happening, depth, at: nowUtc() };
    this.#isRunning = event.type !== "end";
    this.#archive?.add(this.id!, event);
    this.settings.onEvent?.(event);
  };

  lessonsFor(objective: string): string[] {
    const runs = this.#archive?.lessonsFor(objective) ?? [];
    return runs.map(({ status, lesson }) => `[${status}] ${oneLine(lesson, 300)}`);
  }

  keepLesson(lesson: string): void {
    this.#archive?.keepLesson(this.id!, lesson);
  }

  [Symbol.dispose](): void {
    this.#archive?.[Symbol.dispose]();
  }
}
