export function total(unit, count) {
  return count >= 10 ? unit * count * 0.9 : unit * count;
}
