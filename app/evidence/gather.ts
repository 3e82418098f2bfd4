/** Joins one file's rows to those of the files before it, and gives them the fields that say where they were. */
import { Fault, type RowOrigin } from "../../core/diagnostic.ts";
import { Progressions } from "../../core/store/arrays.ts";
import type { Evidence } from "../../core/store/evidence.ts";
import { Table } from "../../core/store/table.ts";
import { sameJson } from "../../core/value.ts";
import type { Found } from "./documents/found.ts";
import { messages } from "./messages.ts";
import { ownField } from "./own_fields.ts";

/** The rows of several files, one file's after another's. */
class Gathered extends Table {
  readonly #files: Array<{ readonly firstRow: number; readonly file: string }> = [];
  readonly #lines = new Progressions();

  append(part: Table, ownFields: readonly string[], trails: readonly Found[]): void {
    const file = part.file!;
    const fields = ownFields.map((name) => [name, ownField(name)!] as const);
    if (part.header !== null && this.header !== null && !sameJson(part.header, this.header)) {
      throw new Fault(messages.otherKey(this.name, this.file!));
    }
    this.header ??= part.header;
    this.isTabular ||= part.isTabular;
    this.#files.push({ firstRow: this.length, file });
    for (let row = 0; row < part.length; row++) {
      const fact = part.fact(row);
      const line = part.origin(row)?.line ?? 0;
      for (const [name, valueAt] of fields) {
        const value = fact.has(name) ? undefined : valueAt({ file, line, row, found: trails[row] });
        if (value !== undefined) fact.set(name, value);
      }
      this.addFact(fact);
      this.#lines.push(line);
    }
  }

  override files(): string[] {
    return [...new Set(this.#files.map(({ file }) => file))];
  }

  override placeOf = (row: number): RowOrigin | undefined => {
    let [low, high] = [0, this.#files.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.#files[middle].firstRow <= row) low = middle;
      else high = middle - 1;
    }
    const line = this.#lines.at(row);
    return line === 0 ? undefined : { file: this.#files[low].file, line };
  };
}

interface Named {
  readonly read: Iterable<string>;
  readonly declared: ReadonlyMap<string, unknown>;
}

/** A relation's only file, if it was streamed and no row's own field is asked for, stays the table that its reader filled. */
export function gather(evidence: Evidence, part: Table, named: Named | undefined, trails: readonly Found[] = []): void {
  const { name, pool, limits } = part;
  const ownFields = [...new Set([...named?.read ?? [], ...named?.declared.keys() ?? []])].filter(ownField);
  const earlier = evidence.relations.get(name)!;
  if (earlier === part && ownFields.length === 0 && trails.length === 0) return;
  const whole = earlier instanceof Gathered ? earlier : new Gathered(name, pool, limits, earlier.file);
  if (earlier !== whole && earlier !== part) whole.append(earlier, [], []);
  whole.append(part, ownFields, trails);
  evidence.relations.set(name, whole);
}
