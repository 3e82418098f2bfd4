import type { Judged } from "../../core/judge.ts";
import { isBuiltInMeasure, measureName } from "../../core/names.ts";
import { joined } from "../messages.ts";
import type { JudgeReport, TextLine } from "../model.ts";
import { alcanceOf } from "../verdict.ts";
import { briefWords } from "./brief_messages.ts";

const MOST_LISTED = 12;
const SHOWN_OF_MANY = 4;

/** A line for each measure. Of more than a dozen, a few and a count: the project's own, then those tagged `foremost`. */
export function blindSpotLines({ verdicts, notes }: JudgeReport, isVerbose: boolean): TextLine[] {
  if (isVerbose || verdicts.length <= MOST_LISTED) return verdicts.map(lineOf);
  const own = verdicts.filter(({ measure }) => !isBuiltInMeasure(measure.id));
  const foremost = verdicts.filter(({ measure }) => notes?.get(measure.id)?.tags?.includes("foremost"));
  const shown = [...new Set([...own, ...foremost, ...verdicts])].slice(0, SHOWN_OF_MANY);
  return [...shown.map(lineOf), joined("  ", briefWords.moreBlindSpots(verdicts.length - shown.length))];
}

function lineOf(verdict: Judged): TextLine {
  return joined("  · ", measureName(verdict.measure.id), ": ", alcanceOf(verdict));
}
