import { type Message, say } from "../../core/diagnostic.ts";
import { NAMED_MUTATORS } from "../../core/mutation/named.ts";
import { changesBehaviour, kills, survives } from "../../core/mutation/run.ts";
import { mutatorName } from "../../core/names.ts";
import { joined, REMEDIES, testWords as words } from "../messages.ts";
import type { MutationLayer, Survivor, TextLine } from "../model.ts";
import { diagnosticLines } from "./diagnostic.ts";
import { policyLines } from "./meta.ts";

export function* mutationLines(layer: MutationLayer): Iterable<TextLine> {
  const { mutants, survivors, unmutated, equivalents, faults, policies } = layer;
  const dead = mutants.filter((mutant) => !survives(mutant));
  const byBehaviour = dead.filter((mutant) => mutant.detections.some(changesBehaviour)).length;
  const observed = dead.filter((mutant) =>
    mutant.detections.some((each) => kills(each) && each.case.provenance === "observada")
  );
  yield mutantTally(layer);
  yield words.mutators(NAMED_MUTATORS.length);
  if (layer.isThorough) yield words.thorough;
  yield words.killedBy(byBehaviour, dead.length - byBehaviour);
  yield words.realBacking(observed.length, dead.length);
  const onlyGenerated = dead.filter((mutant) =>
    mutant.detections.every((each) => !kills(each) || each.case.provenance === "generada")
  );
  if (onlyGenerated.length > 0) yield words.onlyGenerated(onlyGenerated.length);
  yield words.detections(mutants.reduce((sum, mutant) => sum + mutant.detections.length, 0));
  if (unmutated.length > 0) yield* ["", words.unmutated, ...unmutated.map((id) => `  · ${id}`)];
  if (equivalents.length > 0) {
    yield* [
      "",
      words.equivalents(equivalents.length, mutants.length),
      ...equivalents.map(({ id, reason }) => joined("  · ", mutatorName(id), `: ${reason}`)),
    ];
  }
  for (const fault of faults) yield* diagnosticLines(fault, "✗ ");
  yield* policies.verdicts.length + policies.errors.length === 0
    ? ["", words.noPolicies]
    : ["", words.policies, ...policyLines(policies)];
  if (survivors.length > 0) yield* ["", { tone: "bad", text: words.survivors }];
  for (const alike of byChange(survivors)) {
    for (const { mutant } of alike) {
      yield joined("  · ", words.survivor(mutant.name, mutant.measure.id));
    }
    yield { tone: "quiet", text: joined("    --> ", placeOfSurvivor(alike[0])) };
    yield* changeLines(alike[0], "    ");
    yield joined("    ", words.killedWith, REMEDIES[alike[0].mutant.remedy]);
  }
}

export function mutantTally({ mutants, survivors }: MutationLayer): TextLine {
  const dead = mutants.filter((mutant) => !survives(mutant)).length;
  return { tone: survivors.length > 0 ? "bad" : "good", text: words.mutants(mutants.length, dead, survivors.length) };
}

/** Two mutators may make the same change, which is one thing to a reader. */
export function byChange(survivors: readonly Survivor[]): Survivor[][] {
  const keyOf = ({ mutant, before, after }: Survivor): string => JSON.stringify([mutant.measure.id, before, after]);
  return [...Map.groupBy(survivors, keyOf).values()];
}

export function placeOfSurvivor({ file, line, inEnglish }: Survivor): Message {
  const place = line === undefined ? file : `${file}:${line}`;
  return say(place, inEnglish?.file ?? place);
}

export function* changeLines(survivor: Survivor, margin: string): Iterable<TextLine> {
  const { inEnglish = survivor } = survivor;
  for (const [side, mark, tone] of [["before", "-", "bad"], ["after", "+", "good"]] as const) {
    for (const [at, text] of survivor[side].entries()) {
      yield { tone, text: joined(`${margin}${mark} `, say(text, inEnglish[side][at] ?? text)) };
    }
  }
}
