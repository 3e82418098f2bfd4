/**
 * The scanner's memory, which is all of its interface. This file is both TypeScript and AssemblyScript.
 * Each area has room for the most that a full input can need, so nothing checks for overflow. Untouched pages are free.
 */
export const INPUT_BYTES = 1 << 20;
export const MOST_ROWS = 1 << 14;
export const MOST_COLUMNS = 256;
/** Zeros after the input stop every loop, and let a load of 16 bytes start anywhere in it. */
export const PADDING = 64;
const NAMES_BYTES = 1 << 16;
const MOST_VALUES = INPUT_BYTES / 2 + NAMES_BYTES / 4;

// Settings, each an i32.
export const FORMAT = 0;
export const COLUMN_COUNT = 4;
export const ROW_LIMIT = 8;
export const DEEPEST = 12;
export const MOST_DIGITS = 16;
export const NAME_COUNT = 20;
export const DELIMITER = 24;
export const HAS_QUOTES = 28;
export const WIDTH = 32;
export const SKIPS_EMPTY_ROWS = 36;
/** How many columns have a heading to be compared with, by which a repeated header is known. */
export const HEADING_COUNT = 40;

// Values of FORMAT.
export const JSON_LINES = 0;
export const JSON_LIST = 1;
export const CSV = 2;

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
export const EMPTY_ROWS = 108;
export const FIRST_EMPTY_LINE = 112;

/** For each column, a byte: 1 if nothing asks whether two of its texts are the same, so none need be looked up. */
export const IS_LOOSE = 512;

export const MOST_WIDTH = 4096;
/** For each column of a CSV, how to read it: the parts below, each an i32. */
export const PLANS = 1024;
export const PLAN_BYTES = 16;
/** The column that its cells go to, or -1. */
export const PLAN_COLUMN = 0;
export const PLAN_KIND = 4;
export const PLAN_MARK = 8;
/** The address of a name, or 0. */
export const PLAN_HEADING = 12;

// Values of PLAN_KIND. A cell that is not of the kind is deferred.
export const AS_UNKNOWN = 0;
export const AS_ASCII = 1;
export const AS_TEXT = 2;
export const AS_BOOLEAN = 3;
export const AS_INTEGER = 4;
export const AS_FLOAT = 5;

// The forms of the cells that were not deferred, as bits.
export const FORM_BOOLEAN = 1;
export const FORM_INTEGER = 2;
export const FORM_DECIMAL = 4;
/** `1.234`, which may also be a thousand and more. */
export const FORM_AMBIGUOUS = 8;
export const FORM_EXPONENT = 16;

/**
 * Texts that take the first numbers of the pool: JSON's wanted fields, or what may mark a missing cell in a CSV.
 * Each is an i32 of its length and then its bytes, padded to four. Headings follow them.
 */
export const NAMES = PLANS + MOST_WIDTH * PLAN_BYTES;
export const SETTINGS_END = NAMES + NAMES_BYTES;

export const POWERS_OF_TEN = SETTINGS_END;
export const POWERS_OF_FIVE = POWERS_OF_TEN + 256;
/** For each column, the kinds that occur in it. */
export const MASKS = POWERS_OF_FIVE + 256;
/** For each column of a CSV, the forms met and its first row that is not empty, or -1. */
export const FINDINGS = MASKS + MOST_COLUMNS * 4;
export const INPUT = FINDINGS + MOST_WIDTH * 8;

/** For each row, the bytes and the line feeds from START to it. */
export const ROW_STARTS = INPUT + INPUT_BYTES + PADDING;
export const ROW_LINES = ROW_STARTS + MOST_ROWS * 4 + PADDING;

/**
 * Values left for the plain reader, each as four i32. In JSON: row, column or -1, start and end.
 * In a CSV: row, column of the file, the cell's text in the pool, and nothing.
 */
export const DEFERRED = ROW_LINES + MOST_ROWS * 4 + PADDING;

/** A `TextPool`, laid out as that class keeps one, and the hash of each text. */
export const TEXT_BYTES = DEFERRED + MOST_VALUES * 16;
export const TEXT_STARTS = TEXT_BYTES + INPUT_BYTES + NAMES_BYTES + PADDING;
export const TEXT_HASHES = TEXT_STARTS + MOST_VALUES * 4 + PADDING;
export const TEXT_SLOTS = TEXT_HASHES + MOST_VALUES * 4;

/** The key that each text names, or 0. */
export const KEY_OF_TEXT = TEXT_SLOTS + (1 << 22) * 4;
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
