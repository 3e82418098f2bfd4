export function double(n: number): number {
  return n > 0 ? n * 2 : n + n;
}
