/** Every member of a gzip. zlib stops, with no error, at zeros after a member, which tapes and preallocated logs have. */
import { createGunzip, type Gunzip } from "node:zlib";
import { Fault } from "../../core/diagnostic.ts";
import { messages } from "./messages.ts";

export async function* gunzipped(pieces: AsyncIterable<Uint8Array>, chunkSize: number): AsyncIterable<Uint8Array> {
  let inflater: Inflater | undefined;
  try {
    for await (let rest of pieces) {
      while (rest.length > 0) {
        if (!inflater) rest = afterZeros(rest);
        if (rest.length === 0) break;
        inflater ??= new Inflater(chunkSize);
        const before = inflater.stream.bytesWritten;
        yield* inflater.output(rest);
        rest = rest.subarray(inflater.stream.bytesWritten - before);
        if (rest.length === 0) break;
        inflater.stream.destroy();
        inflater = undefined;
      }
    }
    if (inflater) yield* inflater.output();
  } finally {
    inflater?.stream.destroy();
  }
}

function afterZeros(bytes: Uint8Array): Uint8Array {
  const start = bytes.findIndex((byte) => byte !== 0);
  return bytes.subarray(start < 0 ? bytes.length : start);
}

class Inflater {
  readonly stream: Gunzip;
  #error?: Error;
  #hasEnded = false;
  #wake = (): void => {};

  constructor(chunkSize: number) {
    this.stream = createGunzip({ chunkSize });
    this.stream.on("readable", () => this.#wake());
    this.stream.on("end", () => {
      this.#hasEnded = true;
      this.#wake();
    });
    this.stream.on("error", (error) => {
      this.#error = error;
      this.#wake();
    });
  }

  /** What `piece` inflates to; with none, whatever is left. */
  async *output(piece?: Uint8Array): AsyncIterable<Uint8Array> {
    let isTaken = false;
    const taken = (error?: Error | null): void => {
      this.#error ??= error ?? undefined;
      isTaken = true;
      this.#wake();
    };
    if (piece) this.stream.write(piece, taken);
    else this.stream.end();
    while (true) {
      if (this.#error) throw new Fault(messages.badGzip(this.#error.message));
      const chunk: Uint8Array | null = this.stream.read();
      if (chunk) yield new Uint8Array(chunk.buffer, chunk.byteOffset, chunk.length);
      else if (piece ? isTaken : this.#hasEnded) return;
      else await new Promise<void>((resolve) => this.#wake = resolve);
    }
  }
}
