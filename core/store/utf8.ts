/** UTF-8 that also carries a lone surrogate, which JSON can spell and `TextEncoder` would replace. */

/** Writes `text` at the start of `bytes`, which needs room for three bytes a unit. Returns the bytes used. */
export function encodeInto(text: string, bytes: Uint8Array): number {
  let size = 0;
  for (let i = 0; i < text.length; i++) {
    const code = text.codePointAt(i)!;
    if (code < 0x80) {
      bytes[size++] = code;
      continue;
    }
    const trailing = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    bytes[size++] = (0xff80 >> trailing) | (code >> (6 * trailing));
    for (let shift = 6 * (trailing - 1); shift >= 0; shift -= 6) bytes[size++] = 0x80 | ((code >> shift) & 0x3f);
    if (trailing === 3) i++;
  }
  return size;
}

const strict = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
const SHORT = 24;

export function decode(bytes: Uint8Array, start: number, end: number): string {
  if (end - start > SHORT) {
    try {
      return strict.decode(bytes.subarray(start, end));
    } catch { /* It holds a lone surrogate, which the loop below can read. */ }
  }
  let text = "";
  for (let i = start; i < end;) {
    const lead = bytes[i++];
    if (lead < 0x80) {
      text += String.fromCharCode(lead);
      continue;
    }
    const trailing = lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : 3;
    let code = lead & (0x3f >> trailing);
    for (let n = 0; n < trailing; n++) code = (code << 6) | (bytes[i++] & 0x3f);
    text += String.fromCodePoint(code);
  }
  return text;
}
