import { Fault } from "../../core/diagnostic.ts";
import { messages } from "./messages.ts";

type Encoding = "ascii so far" | "utf-8" | "utf-16le" | "utf-16be" | "windows-1252" | "as named";

const utf8 = new TextEncoder();
const LINE_FEED = 0x0a;
const NOTHING = new Uint8Array(0);

/**
 * Turns a file's bytes into UTF-8, a piece at a time, however it was saved. While they are ASCII the encodings
 * agree; the first piece that is not settles it, and a file that later contradicts that is refused.
 */
export class Transcoder {
  #encoding: Encoding | undefined;
  #decoder: TextDecoder | undefined;
  /** The start of a character that the previous piece cut in two. */
  #held: Uint8Array = NOTHING;
  #linesBefore = 0;

  readonly #named: string | undefined;

  /** With `encoding` nothing is guessed, though a byte order mark still overrules it. */
  constructor(encoding?: string) {
    this.#named = encoding === undefined ? undefined : encodingNamed(encoding);
  }

  /** Any bytes read as Windows-1252, so nothing shows that it was the right choice. */
  get hasGuessed(): boolean {
    return this.#encoding === "windows-1252";
  }

  /** The first piece must hold the file's first four bytes. What comes back ends on a whole character. */
  convert(piece: Uint8Array, isLast: boolean): Uint8Array {
    let bytes = this.#encoding ? concatenated(this.#held, piece) : this.#begin(piece);
    if (this.#encoding === "as named") return this.#decoded(this.#named!, bytes, isLast);
    if (this.#encoding === "utf-16le" || this.#encoding === "utf-16be") {
      return this.#decoded(this.#encoding, bytes, isLast);
    }
    const whole = isLast ? bytes.length : wholeCharacters(bytes);
    this.#held = bytes.slice(whole);
    bytes = bytes.subarray(0, whole);
    const converted = this.#guessed(bytes);
    this.#linesBefore += countLineEnds(bytes);
    return converted;
  }

  #guessed(bytes: Uint8Array): Uint8Array {
    if (isAscii(bytes)) return bytes;
    if (this.#encoding !== "windows-1252" && isUtf8(bytes)) {
      this.#encoding = "utf-8";
      return bytes;
    }
    if (this.#encoding === "utf-8" || hasUtf8Letters(bytes)) {
      const isOdd = this.#encoding === "windows-1252" ? hasUtf8Letters : (line: Uint8Array) => !isUtf8(line);
      const line = this.#linesBefore + firstLineWhere(bytes, isOdd);
      throw new Fault({ ...messages.mixedEncodings(), span: { line, column: 1, length: 1 } });
    }
    this.#encoding = "windows-1252";
    return utf8.encode(new TextDecoder("windows-1252").decode(bytes));
  }

  #begin(bytes: Uint8Array): Uint8Array {
    const [a, b, c, d] = bytes;
    const startsWith = (...mark: number[]): boolean => mark.every((byte, i) => bytes[i] === byte);
    if (startsWith(0xef, 0xbb, 0xbf)) {
      this.#encoding = "utf-8";
      return bytes.subarray(3);
    }
    const isOfficeFile = startsWith(0x50, 0x4b, 3) || startsWith(0xd0, 0xcf, 0x11);
    if (isOfficeFile || startsWith(0, 0) || (c === 0 && d === 0)) throw new Fault(messages.notText());
    const hasMark = startsWith(0xff, 0xfe) || startsWith(0xfe, 0xff);
    if (this.#named && !hasMark) this.#encoding = "as named";
    else if (startsWith(0xff, 0xfe) || b === 0) this.#encoding = "utf-16le";
    else this.#encoding = startsWith(0xfe, 0xff) || a === 0 ? "utf-16be" : "ascii so far";
    return bytes;
  }

  #decoded(encoding: string, bytes: Uint8Array, isLast: boolean): Uint8Array {
    this.#decoder ??= new TextDecoder(encoding, { fatal: true });
    try {
      return utf8.encode(this.#decoder.decode(bytes, { stream: !isLast }));
    } catch {
      throw new Fault(this.#encoding === "as named" ? messages.notInEncoding(encoding) : messages.brokenUtf16());
    }
  }
}

export function decodeText(bytes: Uint8Array): string {
  return new TextDecoder().decode(new Transcoder().convert(bytes, true));
}

/** The WHATWG name of the encoding that `label` stands for. */
function encodingNamed(label: string): string {
  try {
    return new TextDecoder(label).encoding;
  } catch {
    throw new Fault(messages.unknownEncoding(label));
  }
}

export function concatenated(a: Uint8Array, b: Uint8Array): Uint8Array {
  if (a.length === 0) return b;
  const both = new Uint8Array(a.length + b.length);
  both.set(a);
  both.set(b, a.length);
  return both;
}

/** Where the last character starts, if it is not ASCII and so may go on in the next piece. */
function wholeCharacters(bytes: Uint8Array): number {
  for (let at = bytes.length - 1; at >= Math.max(0, bytes.length - 3) && bytes[at] >= 0x80; at--) {
    if (bytes[at] >= 0xc0) return at;
  }
  return bytes.length;
}

function countLineEnds(bytes: Uint8Array): number {
  let count = 0;
  for (let at = bytes.indexOf(LINE_FEED); at >= 0; at = bytes.indexOf(LINE_FEED, at + 1)) count++;
  return count;
}

/** From 1. The last line is taken if no other is the one. */
function firstLineWhere(bytes: Uint8Array, isTheOne: (line: Uint8Array) => boolean): number {
  let start = 0;
  for (let line = 1;; line++) {
    const end = bytes.indexOf(LINE_FEED, start);
    if (end < 0 || isTheOne(bytes.subarray(start, end))) return line;
    start = end + 1;
  }
}

function isAscii(bytes: Uint8Array): boolean {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let seen = 0, at = 0;
  for (; at + 16 <= bytes.length; at += 16) {
    seen |= view.getInt32(at, true) | view.getInt32(at + 4, true) | view.getInt32(at + 8, true) |
      view.getInt32(at + 12, true);
  }
  for (; at < bytes.length; at++) seen |= bytes[at];
  return (seen & 0x80808080) === 0;
}

function isUtf8(bytes: Uint8Array): boolean {
  try {
    new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}

/** Accented letters and punctuation in UTF-8. As Windows-1252 they would read "Ã±" or "â€", which nobody writes. */
function hasUtf8Letters(bytes: Uint8Array): boolean {
  return bytes.some((byte, at) =>
    (byte === 0xc3 && (bytes[at + 1] & 0xc0) === 0x80) || (byte === 0xe2 && bytes[at + 1] === 0x80)
  );
}
