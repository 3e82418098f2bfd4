/** A file or standard input as pieces of UTF-8: unzipped, transcoded, and never more than the limit. */
import { Fault } from "../../core/diagnostic.ts";
import { type Limits, overLimit } from "../../core/limits.ts";
import { concatenated, type Transcoder } from "../system/encoding.ts";

const PIECE_BYTES = 1 << 18;

export type Pieces = AsyncIterable<Uint8Array>;

export interface ByteSource {
  readSync(into: Uint8Array): number | null;
}

/** A piece is good only until the next is asked for. `onRead` hears how many of the source's bytes have been read. */
export async function plainPieces(
  source: ByteSource,
  limits: Limits,
  onRead: (bytes: number) => void,
): Promise<{ pieces: Pieces; isZipped: boolean }> {
  const { head, all } = await peeked(rawPieces(source, limits, onRead), 2);
  const isZipped = head[0] === 0x1f && head[1] === 0x8b;
  return { pieces: isZipped ? gunzipped(all, limits) : all, isZipped };
}

/** The first piece must hold the file's first four bytes. */
export async function* transcoded(pieces: Pieces, transcoder: Transcoder): Pieces {
  for await (const piece of pieces) yield transcoder.convert(piece, false);
  yield transcoder.convert(new Uint8Array(0), true);
}

/** At least `size` bytes from the start, if there are so many, and then the whole of `pieces` again. */
export async function peeked(
  pieces: Pieces,
  size: number,
): Promise<{ head: Uint8Array; isWhole: boolean; all: Pieces }> {
  const iterator = pieces[Symbol.asyncIterator]();
  let head: Uint8Array = new Uint8Array(0), isWhole = false;
  while (head.length < size && !isWhole) {
    const next = await iterator.next();
    if (next.done) isWhole = true;
    else head = concatenated(head, next.value.slice());
  }
  async function* all(): Pieces {
    yield head;
    if (!isWhole) yield* { [Symbol.asyncIterator]: () => iterator };
  }
  return { head, isWhole, all: all() };
}

export function checkSize(bytes: number, limits: Limits): void {
  if (bytes > limits.bytes_por_archivo) {
    throw new Fault(overLimit("bytes_por_archivo", limits, "el archivo", "the file"));
  }
}

async function* rawPieces(source: ByteSource, limits: Limits, onRead: (bytes: number) => void): Pieces {
  const buffer = new Uint8Array(PIECE_BYTES);
  for (let total = 0, size; (size = source.readSync(buffer)) !== null;) {
    checkSize(total += size, limits);
    onRead(total);
    yield buffer.subarray(0, size);
  }
}

async function* gunzipped(pieces: Pieces, limits: Limits): Pieces {
  let total = 0;
  for await (const piece of (await import("./gzip.ts")).gunzipped(pieces, PIECE_BYTES)) {
    checkSize(total += piece.length, limits);
    yield piece;
  }
}

/** For a consumer that holds a piece while it asks for the next. */
export async function* copies(pieces: Pieces): Pieces {
  for await (const piece of pieces) yield piece.slice();
}
