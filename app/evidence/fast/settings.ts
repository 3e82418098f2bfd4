import type { Limits } from "../../../core/limits.ts";
import { encodeInto } from "../../../core/store/utf8.ts";
import { Unfit } from "./dialect.ts";
import * as at from "./scanner/layout.ts";

/** The start of a scanner's memory, being written. */
export class Settings {
  readonly #bytes = new Uint8Array(at.SETTINGS_END);
  readonly #words = new Int32Array(this.#bytes.buffer);
  #namesEnd = at.NAMES;

  /** `names` are distinct. */
  constructor(format: number, columns: number, names: readonly string[], limits: Limits) {
    this.set(at.FORMAT, format);
    this.set(at.COLUMN_COUNT, columns);
    this.set(at.ROW_LIMIT, at.MOST_ROWS);
    this.set(at.DEEPEST, limits.anidamiento);
    this.set(at.MOST_DIGITS, Math.min(limits.digitos, at.INPUT_BYTES));
    this.set(at.NAME_COUNT, names.length);
    for (const name of names) this.addName(name);
  }

  set(address: number, value: number): void {
    this.#words[address >> 2] = value;
  }

  /** Returns its address. */
  addName(name: string): number {
    const address = this.#namesEnd;
    if (address + 8 + name.length * 3 > at.SETTINGS_END) throw new Unfit();
    const length = encodeInto(name, this.#bytes.subarray(address + 4));
    this.set(address, length);
    this.#namesEnd += 4 + Math.ceil(length / 4) * 4;
    return address;
  }

  loosen(fields: readonly string[], loose: ReadonlySet<string> | undefined): void {
    this.#bytes.set(fields.map((field) => Number(loose?.has(field) ?? false)), at.IS_LOOSE);
  }

  bytes(): Uint8Array {
    return this.#bytes.subarray(0, this.#namesEnd);
  }
}
