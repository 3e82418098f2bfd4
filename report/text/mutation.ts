import { NAMED_MUTATORS } from "../../core/mutation/named.ts";
import { changesBehaviour, kills, survives } from "../../core/mutation/run.ts";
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
  yield {
    tone: survivors.length > 0 ? "bad" : "good",
    text: words.mutants(mutants.length, dead.length, survivors.length),
  };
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
      ...equivalents.map(({ id, reason }) => `  · ${id}: ${reason}`),
    ];
  }
  for (const fault of faults) yield* diagnosticLines(fault, "✗ ");
  yield* policies.verdicts.length + policies.errors.length === 0
    ? ["", words.noPolicies]
    : ["", words.policies, ...policyLines(policies)];
  if (survivors.length > 0) yield* ["", { tone: "bad", text: words.survivors }];
  for (const survivor of survivors) yield* survivorLines(survivor);
}

function* survivorLines({ mutant, file, line, before, after }: Survivor): Iterable<TextLine> {
  yield joined("  · ", words.survivor(mutant.name, mutant.measure.id));
  yield { tone: "quiet", text: `    --> ${file}${line === undefined ? "" : `:${line}`}` };
  for (const text of before) yield { tone: "bad", text: `    - ${text}` };
  for (const text of after) yield { tone: "good", text: `    + ${text}` };
  yield joined("    ", words.killedWith, REMEDIES[mutant.remedy]);
}
