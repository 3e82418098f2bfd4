/**
 * The scanner's memory, which is all of its interface. This file is both TypeScript and AssemblyScript.
 * Each area has room for the most that a full input can need, so nothing checks for overflow. Untouched pages are free.
 */
export const INPUT_BYTES = 1 << 20;
export const MOST_ROWS = 1 << 14;
export const MOST_COLUMNS = 256;
/** Zeros after the input stop every loop, and let a load of 16 bytes start anywhere in it. */
export const PADDING = 64;
const MOST_VALUES = INPUT_BYTES / 2 + MOST_COLUMNS;

// Settings, each an i32.
export const FORMAT = 0;
export const COLUMN_COUNT = 4;
export const ROW_LIMIT = 8;
export const DEEPEST = 12;
export const MOST_DIGITS = 16;

// Values of FORMAT.
export const JSON_LINES = 0;
export const JSON_LIST = 1;

// Results, each an i32. Positions count from the start of the input.
export const START = 64;
export const END = 68;
export const ROWS = 72;
export const LINES = 76;
export const IS_CLOSED = 80;
export const FIRST_NULL = 84;
export const CHECKSUM = 88;
export const KEY_COUNT = 92;
export const DEFERRED_COUNT = 96;
export const TEXT_COUNT = 100;
export const TEXT_SLOT_COUNT = 104;

/** The wanted fields of JSON, each an i32 of its length and then its bytes, padded to four. */
export const NAMES = 1024;
export const NAMES_BYTES = 1 << 16;
export const SETTINGS_END = NAMES + NAMES_BYTES;

export const POWERS_OF_TEN = SETTINGS_END;
export const POWERS_OF_FIVE = POWERS_OF_TEN + 256;
/** For each column, the kinds that occur in it. */
export const MASKS = POWERS_OF_FIVE + 256;
export const INPUT = MASKS + MOST_COLUMNS * 4;

/** For each row, the bytes and the line feeds from START to it. */
export const ROW_STARTS = INPUT + INPUT_BYTES + PADDING;
export const ROW_LINES = ROW_STARTS + MOST_ROWS * 4 + PADDING;

/** Values left for the plain reader: row, column or -1, start and end. */
export const DEFERRED = ROW_LINES + MOST_ROWS * 4 + PADDING;

/** A `TextPool`, laid out as that class keeps one, and the hash of each text. */
export const TEXT_BYTES = DEFERRED + MOST_VALUES * 16;
export const TEXT_STARTS = TEXT_BYTES + INPUT_BYTES + NAMES_BYTES + PADDING;
export const TEXT_HASHES = TEXT_STARTS + MOST_VALUES * 4 + PADDING;
export const TEXT_SLOTS = TEXT_HASHES + MOST_VALUES * 4;

/** The key that each text names, or 0. */
export const KEY_OF_TEXT = TEXT_SLOTS + (1 << 21) * 8;
/** The fields met, in the order met: the text of each, and whether it held a list or an object. */
export const KEYS_MET = KEY_OF_TEXT + MOST_VALUES * 4;
export const KEYS = KEYS_MET + MOST_VALUES * 8;
export const KEY_BYTES = 40;
/** The keys of the nested objects that are open. */
export const OPEN_KEYS = KEYS + MOST_VALUES * KEY_BYTES;

/** Columns are not a power of two apart, which would make them fight over one line of the cache. */
export const COLUMN_CELLS = MOST_ROWS + 72;
export const TAGS = OPEN_KEYS + MOST_VALUES * 4;
export const CELLS = TAGS + MOST_COLUMNS * COLUMN_CELLS;
export const PAGES = (CELLS + MOST_COLUMNS * COLUMN_CELLS * 8 + 0xffff) >> 16;
