/** Takes into the baseline what somebody other than the agent changed. */
import { compareText } from "../../../core/value.ts";
import type { Memory } from "../memory.ts";
import type { Hashes, Pin } from "../model.ts";
import { baselineAt, takePin } from "./baseline.ts";
import { Objects } from "./snapshot.ts";

/** The pin of `memory`, with the files that are `theirs` as they are now; and the rules and frozen files among them. */
export async function adoptedPin(
  root: string,
  memory: Memory,
  held: Pin,
  isTheirs: (path: string) => boolean,
): Promise<{ pin: Pin; guarded: string[] }> {
  const fresh = await takePin(root, memory, held.keys, "fresh");
  const [before, now] = [held, fresh].map((pin) => baselineAt(root, pin));
  const mixed = <T>(earlier: Iterable<[string, T]>, present: Iterable<[string, T]>): [string, T][] => [
    ...[...earlier].filter(([path]) => !isTheirs(path)),
    ...[...present].filter(([path]) => isTheirs(path)),
  ];
  const guarded = new Set<string>();
  const mixedHashes = (earlier: Hashes = {}, present: Hashes = {}): Hashes => {
    for (const path of Object.keys(earlier)) if (isTheirs(path) && earlier[path] !== present[path]) guarded.add(path);
    return Object.fromEntries(mixed(Object.entries(earlier), Object.entries(present)));
  };
  const rules = Object.fromEntries(
    Object.keys({ ...before.rules, ...now.rules }).map((at) => [at, mixedHashes(before.rules[at], now.rules[at])]),
  );
  const frozen = mixedHashes(before.frozen, now.frozen);
  const objects = new Objects(root);
  const pin = {
    tree: objects.putJson(mixed(before.tree, now.tree).sort(([a], [b]) => compareText(a, b))),
    guarded: objects.putJson({ ...objects.json<object>(held.guarded), rules, frozen }),
    keys: held.keys,
  };
  return { pin, guarded: [...guarded] };
}
