/** GitHub's workflow commands. It keeps the first ten annotations of each level in a step, and drops the rest unsaid. */
import type { Lang } from "../../core/diagnostic.ts";
import { witnessCount } from "../../core/engine/frame.ts";
import { harmless } from "../text/terminal.ts";
import type { Check } from "./checks.ts";
import { formatWords as words } from "./messages.ts";
import { type Result, resultsOf } from "./witness.ts";

const ANNOTATIONS = 10;
const LEVELS = { error: ["fail", "error"], warning: ["warning"], notice: ["advice"] };

interface Annotation extends Result {
  readonly check: Check;
}

/** `checks` come worst first. */
export function githubAnnotations(checks: readonly Check[], lang: Lang): string {
  const annotations = Object.entries(LEVELS).flatMap(([level, statuses]) =>
    levelLines(level, checks.filter(({ status }) => statuses.includes(status)), lang)
  );
  const blindSpots = checks.filter(({ status, blindSpot }) => status === "pass" && blindSpot)
    .map(({ name, blindSpot }) => `✓ ${harmless(`${name}: ${blindSpot}`)}`);
  return [...annotations, ...blindSpots].map((line) => `${line}\n`).join("");
}

function findingCount({ witnesses }: Check): number {
  return Math.max(1, witnessCount(witnesses));
}

/** The count of what was left out rides on the last annotation, and plain lines of the log say whose it is. */
function levelLines(level: string, checks: readonly Check[], lang: Lang): string[] {
  const chosen = worstOf(checks, lang);
  const left = checks.map((check) => ({
    check,
    count: findingCount(check) - chosen.filter((each) => each.check === check).length,
  })).filter(({ count }) => count > 0);
  const total = left.reduce((sum, { count }) => sum + count, 0);
  const closing = total > 0 ? ` (${words.notAnnotated(total)[lang]})` : "";
  return [
    ...chosen.map((each, i) => command(level, each, i === chosen.length - 1 ? closing : "")),
    ...left.map(({ check, count }) => harmless(`+${count} ${check.name}: ${check.summary}`)),
  ];
}

/** Each measure gets one before any gets a second. A measure's surviving mutants count as its own. */
function worstOf(checks: readonly Check[], lang: Lang): Annotation[] {
  const byMeasure = Map.groupBy(checks, ({ id, survivorOf }) => survivorOf ?? id);
  const queues = [...byMeasure.values()].slice(0, ANNOTATIONS).map((alike) =>
    alike.slice(0, ANNOTATIONS).flatMap((check) => annotationsOf(check, lang))
  );
  const rounds = Array.from({ length: ANNOTATIONS }, (_, round) => queues.flatMap((queue) => queue[round] ?? []));
  return rounds.flat().slice(0, ANNOTATIONS);
}

function annotationsOf(check: Check, lang: Lang): Annotation[] {
  const held = Math.min(ANNOTATIONS, Math.max(1, check.witnesses.length));
  return resultsOf(check, lang, ANNOTATIONS).slice(0, held).map((result) => ({ ...result, check }));
}

function command(level: string, { check, place, text }: Annotation, closing: string): string {
  const data = (value: string): string => harmless(value).replaceAll("%", "%25");
  const property = (value: string): string => data(value).replaceAll(":", "%3A").replaceAll(",", "%2C");
  // A sensor's rows mean little without the sentence that says what is wrong with them.
  const reason = check.sensed && check.reason ? `${check.reason} · ` : "";
  const at = place ? `file=${property(place.file)},line=${place.line},` : "";
  return `::${level} ${at}title=${property(check.name)}::${data(reason + text + closing)}`;
}
