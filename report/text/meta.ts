import { displayed } from "../../core/display.ts";
import type { Judgement } from "../../core/judge.ts";
import { joined, listed, testWords as words, verdictWords } from "../messages.ts";
import type { MetaLayer, TextLine } from "../model.ts";
import { porqueOf } from "../verdict.ts";
import { errorLines, verdictLines } from "./judge.ts";

/** Policies on the project. A red also says why the rule exists, since its reader did not write it. */
export function* policyLines(judgement: Judgement): Iterable<TextLine> {
  for (const verdict of judgement.verdicts) {
    yield* verdictLines(verdict, "  ");
    if (verdict.kind === "red" && verdict.measure.porque !== "") {
      yield { tone: "quiet", text: joined("        ", porqueOf(verdict)) };
    }
  }
  yield* errorLines(judgement);
}

export function* metaLines({ policies, shadows, watchers }: MetaLayer): Iterable<TextLine> {
  yield words.metaLevel;
  yield* policyLines(policies);
  if (shadows.length > 0) yield* ["", { tone: "warning", text: words.shadows(shadows.length) }];
  for (const { id, shadow: { days, porque, cota }, verdict, measuredOn } of shadows) {
    const debt = verdict
      ? joined(words.value(displayed(verdict.value)), measuredOn ? joined(" ", verdictWords.at(measuredOn)) : "")
      : words.notMeasured;
    yield joined(
      `  · ${id}  (`,
      listed([verdictWords.age(days), debt, ...cota === undefined ? [] : [words.cota(cota)]], "; "),
      ")",
    );
    yield joined("      ", verdictWords.because(porque || "—"));
  }
  yield* policyLines(watchers);
}
