/** Numbers in JSON's grammar, rounded as `Number` rounds them. What cannot be settled here is left pending. */
import { FLOAT, INT, PENDING } from "./columns.ts";
import { POWERS_OF_FIVE, POWERS_OF_TEN } from "./layout.ts";

/** Up to here a power of ten is exact in a double. */
const LARGEST_POWER = 22;
/** So many always fit in 64 bits. */
const MOST_DIGITS = 19;
const HIDDEN_BIT: u64 = 1 << 52;
const LARGEST_EXACT: u64 = (1 << 53) - 1;

/** What `readNumber` read last. */
export let numberTag = 0;
export let numberValue: f64 = 0;
/** The digits after its mark. */
export let numberDecimals = 0;

export function preparePowers(): void {
  let ten: f64 = 1;
  let five: u64 = 1;
  for (let power = 0; power <= LARGEST_POWER; power++) {
    store<f64>(power << 3, ten, POWERS_OF_TEN);
    store<u64>(power << 3, five, POWERS_OF_FIVE);
    ten *= 10;
    five *= 5;
  }
}

export function digitAt(at: i32): u32 {
  return <u32> load<u8>(at) - 0x30;
}

/** Returns the position after the number, or 0 if none starts here. `mark` is the byte before its decimals. */
export function readNumber(start: i32, mark: i32): i32 {
  const isNegative = load<u8>(start) == 0x2d;
  const first = start + <i32> isNegative;
  let at = first;
  let digits: u64 = 0;
  for (let digit = digitAt(at); digit < 10; digit = digitAt(++at)) digits = digits * 10 + digit;
  let count = at - first;
  if (count == 0 || (count > 1 && digitAt(first) == 0)) return 0;
  let power = 0;
  if (<i32> load<u8>(at) == mark) {
    const point = at++;
    for (let digit = digitAt(at); digit < 10; digit = digitAt(++at)) digits = digits * 10 + digit;
    power = point + 1 - at;
    if (power == 0) return 0;
    count -= power;
  }
  numberDecimals = -power;
  if (count > 15 || (load<u8>(at) | 0x20) == 0x65) return finishLongNumber(start, at, digits, power);
  // Both operands are exact, so the one rounding of the division gives the nearest double.
  if (power == 0) settle(INT, <f64> (isNegative ? -<i64> digits : <i64> digits));
  else settle(FLOAT, signed(<f64> <i64> digits / load<f64>(-power << 3, POWERS_OF_TEN), isNegative));
  return at;
}

function settle(tag: i32, value: f64): void {
  numberTag = tag;
  numberValue = value;
}

function signed(size: f64, isNegative: bool): f64 {
  return isNegative ? -size : size;
}

function finishLongNumber(start: i32, digitsEnd: i32, digits: u64, decimalPower: i32): i32 {
  const isNegative = load<u8>(start) == 0x2d;
  let at = digitsEnd;
  let power = decimalPower;
  if ((load<u8>(at) | 0x20) == 0x65) {
    const sign = load<u8>(++at);
    if (sign == 0x2d || sign == 0x2b) at++;
    if (digitAt(at) >= 10) return 0;
    let exponent = 0;
    for (; digitAt(at) < 10; at++) exponent = min(exponent * 10 + <i32> digitAt(at), 1 << 24);
    power += sign == 0x2d ? -exponent : exponent;
  }
  settle(PENDING, 0);
  if (significantDigits(start, digitsEnd) > MOST_DIGITS || abs(power) > LARGEST_POWER) return at;
  if (at == digitsEnd && power == 0) {
    if (digits <= LARGEST_EXACT) settle(INT, signed(<f64> digits, isNegative));
    return at;
  }
  const scale = load<f64>(abs(power) << 3, POWERS_OF_TEN);
  if (digits <= LARGEST_EXACT) {
    settle(FLOAT, signed(power < 0 ? <f64> digits / scale : <f64> digits * scale, isNegative));
  } else if (power < 0) {
    const size = nearestQuotient(digits, -power);
    if (size > 0) settle(FLOAT, signed(size, isNegative));
  }
  return at;
}

function significantDigits(start: i32, end: i32): i32 {
  let count = 0;
  for (let at = start; at < end; at++) if (digitAt(at) < 10 && (count > 0 || digitAt(at) > 0)) count++;
  return count;
}

/**
 * The double nearest to `digits / 10^decimals`, or 0 if unsure. The plain division rounds twice, and may be off by a
 * unit in the last place. Its error, counted in such units and times 5^decimals, is a small integer, so arithmetic
 * that wraps at 64 bits finds it exactly. That power is odd, so there are no ties.
 */
function nearestQuotient(digits: u64, decimals: i32): f64 {
  const bits = reinterpret<u64>(<f64> digits / load<f64>(decimals << 3, POWERS_OF_TEN));
  const mantissa = (bits & (HIDDEN_BIT - 1)) | HIDDEN_BIT;
  const shift = 1075 - <i32> (bits >> 52) - decimals;
  // Next to a power of two, the units on either side differ.
  if (shift < 0 || mantissa < HIDDEN_BIT + 4 || mantissa > LARGEST_EXACT - 4) return 0;
  const five = load<i64>(decimals << 3, POWERS_OF_FIVE);
  let error = (shift < 64 ? <i64> (digits << <u64> shift) : 0) - <i64> mantissa * five;
  let nearest = bits;
  for (; error * 2 > five; error -= five) nearest++;
  for (; error * 2 < -five; error += five) nearest--;
  return reinterpret<f64>(nearest);
}
