/** Bytes, characters and lines. */

/** Line feeds so far. */
export let lines = 0;

export function resetLines(): void {
  lines = 0;
}

export function countLines(count: i32): void {
  lines += count;
}

export function byteAt(at: i32): i32 {
  return <i32> load<u8>(at);
}

export function isAscii(start: i32, end: i32): bool {
  for (let at = start; at < end; at++) if (byteAt(at) >= 0x80) return false;
  return true;
}

/** The bytes of the character at `at`, if JavaScript's `trim` would drop it; else 0. */
export function spaceLength(at: i32): i32 {
  const first = byteAt(at);
  if (first < 0x80) return <i32> (first == 0x20 || <u32> (first - 0x09) < 5);
  if (first == 0xc2) return byteAt(at + 1) == 0xa0 ? 2 : 0;
  if ((first & 0xf0) != 0xe0) return 0;
  const code = ((first & 0x0f) << 12) | ((byteAt(at + 1) & 0x3f) << 6) | (byteAt(at + 2) & 0x3f);
  const isSpace = code == 0x1680 || <u32> (code - 0x2000) <= 0x0a || code == 0x2028 || code == 0x2029 ||
    code == 0x202f || code == 0x205f || code == 0x3000 || code == 0xfeff;
  return isSpace ? 3 : 0;
}

/** The same, of the character before `end` in sound UTF-8. */
export function spaceLengthBefore(end: i32): i32 {
  let start = end - 1;
  while ((byteAt(start) & 0xc0) == 0x80) start--;
  return spaceLength(start);
}

/** The bytes of the character at `at`, which is not ASCII; 0 if it is not sound UTF-8. */
export function characterLength(at: i32): i32 {
  const word = load<i32>(at);
  const lead = word & 0xff;
  const second = (word >> 8) & 0xff;
  if ((word & 0xc0e0) == 0x80c0) return lead >= 0xc2 ? 2 : 0;
  if ((word & 0xc0c0f0) == 0x8080e0) return (lead == 0xe0 && second < 0xa0) || (lead == 0xed && second >= 0xa0) ? 0 : 3;
  if ((word & <i32> 0xc0c0c0f8) != <i32> 0x808080f0) return 0;
  return lead > 0xf4 || (lead == 0xf0 && second < 0x90) || (lead == 0xf4 && second >= 0x90) ? 0 : 4;
}

/** Returns the position after it. A lone surrogate takes three bytes, as in core/store/utf8.ts. */
export function writeCharacter(at: i32, code: i32): i32 {
  if (code < 0x80) {
    store<u8>(at, code);
    return at + 1;
  }
  const trailing = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  store<u8>(at, (0xff80 >> trailing) | (code >> (6 * trailing)));
  for (let i = 1; i <= trailing; i++) store<u8>(at + i, 0x80 | ((code >> (6 * (trailing - i))) & 0x3f));
  return at + trailing + 1;
}
