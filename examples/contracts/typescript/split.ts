export function split(cents: number, people: number): number[] {
  return Array(people).fill(Math.round(cents / people));
}
