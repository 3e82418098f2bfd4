/** A small seeded generator (mulberry32), so that a failing sample can be found again by its seed. */
export class Random {
  constructor(private state) {}

  next() {
    let t = this.state = (this.state + 0x6d2b79f5) | 0;
    t = Math.imul(t ^ (t >>> 15), t | 1);
    t ^= t + Math.imul(t ^ (t >>> 7), t | 61);
    return ((t ^ (t >>> 14)) >>> 0) / 2 ** 32;
  }

  int(lowest, highest) {
    return lowest + Math.floor(this.next() * (highest - lowest + 1));
  }

  chance(probability) {
    return this.next() < probability;
  }

  pick(items) {
    return items[this.int(0, items.length - 1)];
  }

  many(fewest, most, make) {
    return Array.from({ length: this.int(fewest, most) }, (_, i) => make(i));
  }

  shuffled(items) {
    return items.map((item) => [this.next(), item]).sort((a, b) => a[0] - b[0]).map(([, item]) => item);
  }
}
