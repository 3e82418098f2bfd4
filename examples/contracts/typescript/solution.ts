export function split(cents: number, people: number): number[] {
  const share = Math.floor(cents / people);
  return Array.from({ length: people }, (_, person) => person < cents % people ? share + 1 : share);
}
