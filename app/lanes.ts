/** `work` on each item, each lane taking the next as it comes free. After an error no more are begun. */
export async function inLanes<Lane, Item, Result>(
  lanes: readonly Lane[],
  items: readonly Item[],
  work: (lane: Lane, item: Item) => Promise<Result>,
): Promise<Result[]> {
  // A generator, unlike an array's iterator, is closed for all when one loop over it throws.
  const queue = function* (): Generator<[number, Item]> {
    yield* items.entries();
  }();
  const results: Result[] = [];
  const ends = await Promise.allSettled(lanes.map(async (lane) => {
    for (const [i, item] of queue) results[i] = await work(lane, item);
  }));
  for (const end of ends) if (end.status === "rejected") throw end.reason;
  return results;
}
