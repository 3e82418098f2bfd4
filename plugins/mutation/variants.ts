/** The ways in which a target is rewritten for a run. */
import { type Edit, FORCED_FAILURE, LOADED, type Site, STARTED } from "../../profiles/site.ts";
import { isCompiled } from "./compiled.ts";
import type { Mutant, Target } from "./targets.ts";

/** How much the tests let us put in their code: probes on all statements, only round its loading, or a comment. */
export type Probing = "statements" | "loading" | "none";

/** Where the probes of a run write, and the targets that number them. */
export interface Listener {
  readonly sink: string;
  readonly targets: readonly Target[];
}

const PROBE_LABEL = "@oracle-probe:";
export const PROBE_LINE = new RegExp(`${PROBE_LABEL}\\d+:\\d+`, "g");

export const labelOf = (lane: Listener, target: Target): string => `${PROBE_LABEL}${lane.targets.indexOf(target)}:`;

export function wasPassed(
  trial: { readonly probed: ReadonlySet<string> },
  lane: Listener,
  target: Target,
  probe: number,
): boolean {
  return (probe === STARTED && isCompiled(target)) || trial.probed.has(labelOf(lane, target) + probe);
}

/** A linter or a test that reads the source may refuse probes. Tests that refuse even a comment would kill anything. */
export async function mostProbing<Run>(
  probing: Probing,
  runWith: (probing: Probing) => Promise<Run>,
  passes: (run: Run) => boolean,
): Promise<{ probing: Probing; run: Run }> {
  const run = await runWith(probing);
  if (passes(run) || probing === "none") return { probing, run };
  return mostProbing(probing === "statements" ? "loading" : "none", runWith, passes);
}

/** The same program, which says where it has been. */
export function harmless(lane: Listener, target: Target, probing: Probing): Uint8Array {
  const { source, mutator } = target, end = source.text.length;
  const comment = { start: end, end, text: `\n${mutator.comment}\n` };
  const sites = probing === "statements" ? target.found.sites : [];
  return source.edited(probing === "none" ? [comment] : reporting(lane, target, sites));
}

export function mutation(lane: Listener, { target, site }: Mutant, probing: Probing): Edit[] {
  const change = { ...site, text: site.typed ?? site.text };
  if (isCompiled(target)) return [change];
  return probing === "none" ? [site] : [...reporting(lane, target, []), change];
}

/** Raises on reaching any of these probes. */
export function trapped(target: Target, probes: ReadonlySet<number>): Uint8Array {
  const { source, mutator, found } = target;
  // A compiled file does not load; the nearest thing is that it is built.
  const end = source.text.length;
  if (isCompiled(target) && probes.has(STARTED)) {
    return source.edited([{ start: end, end, text: `\n${FORCED_FAILURE}` }]);
  }
  return source.edited([
    ...mutator.raising(found, source.text),
    ...found.probes.filter(({ number }) => probes.has(number)),
  ]);
}

/** Probes round its loading, and before each of `sites`. */
export function reporting(lane: Listener, target: Target, sites: readonly Site[]): Edit[] {
  const { source, mutator, found } = target;
  const wanted = new Set([STARTED, LOADED, ...sites.map(({ probe }) => probe)]);
  return [
    ...mutator.reporting(found, source.text, lane.sink, labelOf(lane, target)),
    ...found.probes.filter(({ number }) => wanted.has(number)),
  ];
}
