import { type Message, say } from "../../core/diagnostic.ts";
import { displayed } from "../../core/display.ts";
import type { Judgement } from "../../core/judge.ts";
import { measureName } from "../../core/names.ts";
import { joined, listed, testWords as words, verdictWords } from "../messages.ts";
import type { MetaLayer, TextLine, WatchedShadow } from "../model.ts";
import { porqueOf } from "../verdict.ts";
import { englishIdWidth, errorLines, verdictLines } from "./judge.ts";

/** Policies on the project. A red also says why the rule exists, since its reader did not write it. */
export function* policyLines(judgement: Judgement): Iterable<TextLine> {
  const idWidth = englishIdWidth(judgement.verdicts);
  for (const verdict of judgement.verdicts) {
    yield* verdictLines(verdict, "  ", undefined, idWidth);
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
  for (const watched of shadows) {
    yield joined("  · ", measureName(watched.id), "  (", shadowFigures(watched), ")");
    yield joined("      ", verdictWords.because(watched.shadow.porque || "—"));
  }
  yield* policyLines(watchers);
}

/** Its age, its debt and its cap. */
export function shadowFigures({ shadow: { days, cota }, verdict, measuredOn }: WatchedShadow): Message {
  const evidence = measuredOn === "--con" ? say("--con", "--with") : joined(measuredOn ?? "");
  const where = measuredOn ? joined(" ", say("en ", "at "), evidence) : "";
  const debt = verdict ? joined(words.value(displayed(verdict.value)), where) : words.notMeasured;
  return listed([verdictWords.age(days), debt, ...cota === undefined ? [] : [words.cota(cota)]], "; ");
}
