/** The distinct texts of one batch. Hashing and probing are those of core/store/text_pool.ts, which takes them over. */
import {
  IS_LOOSE,
  KEY_OF_TEXT,
  NAME_COUNT,
  NAMES,
  TEXT_BYTES,
  TEXT_COUNT,
  TEXT_HASHES,
  TEXT_SLOT_COUNT,
  TEXT_SLOTS,
  TEXT_STARTS,
} from "./layout.ts";

const FEWEST_SLOTS = 256;
const UNLISTED = -1;

let count = 0;
let slots = FEWEST_SLOTS;
/** A text is written here, after the last one kept, and `intern` then keeps it if it is new. */
export let draft = TEXT_BYTES;

/** The table starts at a size that would have held the last batch, since the next is likely to be like it. */
export function clearTexts(): void {
  while (slots > FEWEST_SLOTS && count * 16 < slots) slots >>= 1;
  memory.fill(TEXT_SLOTS, 0, slots << 2);
  count = 0;
  draft = TEXT_BYTES;
  let name = NAMES;
  for (let left = load<i32>(NAME_COUNT); left > 0; left--) {
    const length = load<i32>(name);
    memory.copy(draft, name + 4, length);
    intern(draft + length);
    name += 4 + ((length + 3) & ~3);
  }
}

export function closeTexts(): void {
  if (count * 4 > slots) grow();
  store<i32>(TEXT_COUNT, count);
  store<i32>(TEXT_SLOT_COUNT, slots);
}

/** The number of the text that runs from `draft` to `end`. */
export function intern(end: i32): i32 {
  const start = draft;
  const length = end - start;
  const hash = inline.always(hashOf(start, length));
  const wrap = slots - 1;
  let slot = hash & wrap;
  for (let entry = load<i32>(slot << 2, TEXT_SLOTS); entry != 0; entry = load<i32>(slot << 2, TEXT_SLOTS)) {
    if (((entry ^ hash) & ~wrap) == 0) {
      const id = (entry & wrap) - 1;
      const from = load<i32>(id << 2, TEXT_STARTS);
      const to = load<i32>(id << 2, TEXT_STARTS + 4);
      if (to - from == length && inline.always(areSame(TEXT_BYTES + from, start, length))) return id;
    }
    slot = (slot + 1) & wrap;
  }
  const id = count++;
  draft = end;
  store<i32>(id << 2, end - TEXT_BYTES, TEXT_STARTS + 4);
  store<i32>(id << 2, hash, TEXT_HASHES);
  store<i32>(id << 2, 0, KEY_OF_TEXT);
  if (count * 4 > slots) grow();
  else fillSlot(slot, hash, id);
  return id;
}

/** The number of a column's text. That of a loose column is new, and is not in the hash table. */
export function textFor(column: i32, end: i32): i32 {
  if (!load<u8>(column, IS_LOOSE)) return intern(end);
  const id = count++;
  draft = end;
  store<i32>(id << 2, end - TEXT_BYTES, TEXT_STARTS + 4);
  store<i32>(id << 2, UNLISTED, KEY_OF_TEXT);
  return id;
}

export function areSame(a: i32, b: i32, length: i32): bool {
  let at = 0;
  for (; length - at > 16; at += 16) {
    if (v128.any_true(v128.xor(v128.load(a + at), v128.load(b + at)))) return false;
  }
  const differing = i8x16.bitmask(i8x16.ne(v128.load(a + at), v128.load(b + at)));
  return (differing & ((1 << (length - at)) - 1)) == 0;
}

function hashOf(start: i32, length: i32): i32 {
  let hash = length;
  let at = start;
  for (const last = start + length - 4; at <= last; at += 4) hash = mixed(hash, load<i32>(at));
  return mixed(mixed(hash, load<i32>(at) & ((1 << ((length & 3) << 3)) - 1)), 0);
}

function mixed(hash: i32, word: i32): i32 {
  const product = (hash ^ word) * <i32> 0x9e3779b1;
  return product ^ (product >>> 15);
}

function fillSlot(slot: i32, hash: i32, id: i32): void {
  store<i32>(slot << 2, (hash & -slots) | (id + 1), TEXT_SLOTS);
}

function grow(): void {
  while (count * 4 > slots) slots <<= 1;
  memory.fill(TEXT_SLOTS, 0, slots << 2);
  for (let id = 0; id < count; id++) {
    if (load<i32>(id << 2, KEY_OF_TEXT) == UNLISTED) continue;
    const hash = load<i32>(id << 2, TEXT_HASHES);
    let slot = hash & (slots - 1);
    while (load<i32>(slot << 2, TEXT_SLOTS) != 0) slot = (slot + 1) & (slots - 1);
    fillSlot(slot, hash, id);
  }
}
