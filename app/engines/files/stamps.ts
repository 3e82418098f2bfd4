/** DuckDB reads a file once for its types and again for each scan, so a verdict holds only if it stayed the same. */
import { messages } from "../../evidence/messages.ts";
import { Refusal } from "../../refusal.ts";
import { entryAt, shownPath } from "../../system/files.ts";

function stampOf(path: string): string {
  const entry = entryAt(path, true);
  return JSON.stringify([entry?.ino, entry?.size, entry?.mtime]);
}

export class Stamps {
  readonly #byPath = new Map<string, string>();

  take(path: string): void {
    if (!this.#byPath.has(path)) this.#byPath.set(path, stampOf(path));
  }

  refuseChanged(): void {
    for (const [path, stamp] of this.#byPath) {
      if (stampOf(path) !== stamp) {
        throw new Refusal("evidencia_invalida", messages.changedWhileJudged(shownPath(path)));
      }
    }
  }
}
