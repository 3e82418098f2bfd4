/** For lists as long as a user's file. Spread into a call, some 100,000 items overflow the stack. */

export function addAll<T>(list: T[], items: Iterable<T>): void {
  for (const item of items) list.push(item);
}

export function largest(numbers: readonly number[], floor = -Infinity): number {
  return numbers.reduce((most, each) => Math.max(most, each), floor);
}
