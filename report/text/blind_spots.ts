import type { Judged } from "../../core/judge.ts";
import { isBuiltInMeasure, measureName } from "../../core/names.ts";
import { joined } from "../messages.ts";
import type { TextLine } from "../model.ts";
import { alcanceOf } from "../verdict.ts";
import { briefWords } from "./brief_messages.ts";

const MOST_LISTED = 12;
const SHOWN_OF_MANY = 4;

/**
 * A line for each measure. Of more than a dozen, a few and a count: the project's own, and then the last built-in ones,
 * since a gate checks its terms first and the work itself last.
 */
export function blindSpotLines(verdicts: readonly Judged[], isVerbose: boolean): TextLine[] {
  const lineOf = (verdict: Judged): TextLine =>
    joined("  · ", measureName(verdict.measure.id), ": ", alcanceOf(verdict));
  if (isVerbose || verdicts.length <= MOST_LISTED) return verdicts.map(lineOf);
  const { own = [], builtIn = [] } = Object.groupBy(
    verdicts,
    ({ measure }) => isBuiltInMeasure(measure.id) ? "builtIn" : "own",
  );
  const shown = [...own, ...builtIn.reverse()].slice(0, SHOWN_OF_MANY);
  return [...shown.map(lineOf), joined("  ", briefWords.moreBlindSpots(verdicts.length - shown.length))];
}
