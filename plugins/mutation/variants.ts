/** The ways in which a target is rewritten for a run. */
import { type Edit, LOADED, STARTED } from "../../profiles/site.ts";
import { type Lane, PROBE_LABEL, type Trial } from "./lane.ts";
import type { Mutant, Target } from "./targets.ts";

/** How much the tests let us put in their code: probes on all statements, only round its loading, or a comment. */
export type Probing = "statements" | "loading" | "none";

const labelOf = (lane: Lane, target: Target): string => `${PROBE_LABEL}${lane.harness.targets.indexOf(target)}:`;

export function wasPassed(trial: Trial, lane: Lane, target: Target, probe: number): boolean {
  return trial.probed.has(labelOf(lane, target) + probe);
}

/** The same program, which says where it has been. */
export function harmless(lane: Lane, target: Target, probing: Probing): Uint8Array {
  const { source, mutator } = target, end = source.text.length;
  const comment = { start: end, end, text: `\n${mutator.comment}\n` };
  return source.edited(probing === "none" ? [comment] : reporting(lane, target, probing));
}

export function mutated(lane: Lane, { target, site }: Mutant, probing: Probing): Uint8Array {
  const change = { ...site, text: site.typed ?? site.text };
  return target.source.edited(probing === "none" ? [site] : [...reporting(lane, target, "loading"), change]);
}

/** Raises on reaching any of these probes. */
export function trapped({ source, mutator, found }: Target, probes: ReadonlySet<number>): Uint8Array {
  return source.edited([
    ...mutator.raising(found, source.text),
    ...found.probes.filter(({ number }) => probes.has(number)),
  ]);
}

function reporting(lane: Lane, target: Target, probing: Probing): Edit[] {
  const { source, mutator, found } = target;
  const wanted = new Set([STARTED, LOADED, ...probing === "statements" ? found.sites.map(({ probe }) => probe) : []]);
  return [
    ...mutator.reporting(found, source.text, lane.sink, labelOf(lane, target)),
    ...found.probes.filter(({ number }) => wanted.has(number)),
  ];
}
