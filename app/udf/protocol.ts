/**
 * Messages between Oracle and the sandbox. On the pipes, each is a frame: its length in four bytes, then its bytes.
 * A message is the length of a JSON header, the header, and then from the next multiple of eight its columns:
 * for each, a double and a tag for every row.
 */

export type Request =
  | { readonly load: string }
  | {
    readonly call: string;
    readonly rows: number;
    readonly columns: number;
    readonly isFloat: boolean;
    readonly values: string;
  };

export interface Module {
  readonly id: number;
  readonly links: Readonly<Record<string, number>>;
  run(exports: object, require: (specifier: string) => unknown): Promise<void>;
}

export interface Exported {
  readonly name: string;
  readonly text: string;
  readonly length: number;
  readonly declared?: unknown;
}

export type Reply =
  | { readonly exported: readonly Exported[] }
  /** With one column. Its texts and large integers are in `values`. */
  | { readonly values: readonly string[] }
  | { readonly threw: string; readonly row: number }
  | { readonly returned: string; readonly row: number }
  | Fatal;

/** The child's last word, in either language. */
export interface Fatal {
  readonly fatal: "memory" | "time" | "exit" | "crash" | "start";
  readonly detail?: string;
  readonly place?: Place | null;
}

export interface Place {
  /** From the project's root. */
  readonly file: string;
  readonly line: number;
}

/** A cell is its own number, 0 or 1, or a position in `values`. */
export interface Tags {
  readonly int: number;
  readonly float: number;
  readonly bool: number;
  readonly text: number;
  readonly big: number;
}

export interface Column {
  readonly data: Float64Array;
  readonly tags: Uint8Array;
}

/**
 * These travel to other threads and processes as their own source text, so they must use nothing from outside
 * themselves. The same holds for `bridge`, `host` and `worker`.
 */
export function pack(header: Request | Reply, rows: number, columns: number): { bytes: Uint8Array; columns: Column[] } {
  const text = new TextEncoder().encode(JSON.stringify(header));
  const start = (text.length + 4 + 7) & ~7, bytes = new Uint8Array(start + rows * columns * 9);
  new DataView(bytes.buffer).setUint32(0, text.length);
  bytes.set(text, 4);
  const columnAt = (_: unknown, i: number): Column => ({
    data: new Float64Array(bytes.buffer, start + i * rows * 8, rows),
    tags: new Uint8Array(bytes.buffer, start + columns * rows * 8 + i * rows, rows),
  });
  return { bytes, columns: Array.from({ length: columns }, columnAt) };
}

/** `bytes` must start its buffer. */
export function unpack<T>(bytes: Uint8Array): { header: T; columns(rows: number, count: number): Column[] } {
  const length = new DataView(bytes.buffer).getUint32(0), start = (length + 4 + 7) & ~7;
  return {
    header: JSON.parse(new TextDecoder().decode(bytes.subarray(4, 4 + length))),
    columns: (rows, count) =>
      Array.from({ length: count }, (_, i) => ({
        data: new Float64Array(bytes.buffer, start + i * rows * 8, rows),
        tags: new Uint8Array(bytes.buffer, start + count * rows * 8 + i * rows, rows),
      })),
  };
}

export function framed(message: Uint8Array): Uint8Array {
  const frame = new Uint8Array(message.length + 4);
  new DataView(frame.buffer).setUint32(0, message.length);
  frame.set(message, 4);
  return frame;
}

/** Calls `deliver` for each frame until the stream ends. A frame longer than `longest` is an error. */
export async function readFrames(
  stream: ReadableStream<Uint8Array>,
  longest: number,
  deliver: (message: Uint8Array) => void,
): Promise<void> {
  let target = new Uint8Array(4), filled = 0, isLength = true;
  for await (let piece of stream) {
    while (piece.length > 0) {
      const taken = Math.min(piece.length, target.length - filled);
      target.set(piece.subarray(0, taken), filled);
      piece = piece.subarray(taken);
      if ((filled += taken) < target.length) break;
      const length: number = isLength ? new DataView(target.buffer).getUint32(0) : 4;
      if (length > longest || length === 0) throw new RangeError(`a message of ${length} bytes`);
      if (!isLength) deliver(target);
      [target, filled, isLength] = [new Uint8Array(length), 0, !isLength];
    }
  }
}

export const WIRE = { pack, unpack, framed, readFrames };
export type Wire = typeof WIRE;

/** A script that calls `main` with the wire functions and these arguments. */
export function scriptOf(main: (wire: Wire, ...args: never[]) => unknown, ...args: string[]): string {
  const wire = Object.entries(WIRE).map(([name, code]) => `${name}: ${code}`).join(",\n");
  return `(${main})({${wire}}, ${args.join(", ")});`;
}

export function dataUrl(script: string): string {
  return `data:text/javascript,${encodeURIComponent(script)}`;
}
