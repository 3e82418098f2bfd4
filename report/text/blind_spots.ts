import type { Judged } from "../../core/judge.ts";
import { isBuiltInMeasure, measureName } from "../../core/names.ts";
import { joined } from "../messages.ts";
import type { JudgeReport, TextLine } from "../model.ts";
import { alcanceOf } from "../verdict.ts";
import { briefWords } from "./brief_messages.ts";

const MOST_LISTED = 12;
const SHOWN_OF_MANY = 4;

/** A line for each measure. Of more than a dozen built-in ones, a few and a count, those tagged `foremost` first. */
export function blindSpotLines({ verdicts, notes }: JudgeReport, isVerbose: boolean): TextLine[] {
  const builtIn = verdicts.filter(({ measure }) => isBuiltInMeasure(measure.id));
  if (isVerbose || builtIn.length <= MOST_LISTED) return verdicts.map(lineOf);
  const own = verdicts.filter(({ measure }) => !isBuiltInMeasure(measure.id));
  const foremost = builtIn.filter(({ measure }) => notes?.get(measure.id)?.tags?.includes("foremost"));
  const shown = [...new Set([...foremost, ...builtIn])].slice(0, SHOWN_OF_MANY);
  return [...[...own, ...shown].map(lineOf), joined("  ", briefWords.moreBlindSpots(builtIn.length - shown.length))];
}

function lineOf(verdict: Judged): TextLine {
  return joined("  · ", measureName(verdict.measure.id), ": ", alcanceOf(verdict));
}
