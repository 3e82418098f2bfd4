/** The rows that made a measure red. */
import { type Lang, type Message, say } from "../../core/diagnostic.ts";
import { factsAt, originsAt, placesAt, witnessCount } from "../../core/engine/frame.ts";
import type { Judged } from "../../core/judge.ts";
import { namesIn } from "../../core/measure/english.ts";
import { fieldsRead } from "../../core/measure/plan.ts";
import type { JsonObject } from "../../core/value.ts";
import { joined, verdictWords as words } from "../messages.ts";
import type { Sensed, TextLine } from "../model.ts";
import { NAMING_FIELDS, porqueOf, sensedText, witnessText } from "../verdict.ts";
import { briefWords } from "./brief_messages.ts";

const SENSED_SHOWN = 20;
const MOST_FIELDS = 6;
/** A fact from JSON is shown whole, as programs that read this text expect. */
const SPREADSHEET = /\.(csv|tsv|xlsx?|ods)\b/i;
const LONGEST_WITNESS = 2000;

function inBoth(textIn: (lang: Lang) => string): Message {
  return say(textIn("es"), textIn("en"));
}

/** A wide row of a spreadsheet is cut to its first field, those that may name it, and those that the measure reads. */
function tellingFacts({ measure, witnesses }: Judged, row: number): ReadonlyMap<string, JsonObject> {
  const facts = factsAt(witnesses, row);
  const origins = originsAt(witnesses, row);
  const telling = new Set([
    ...NAMING_FIELDS,
    ...fieldsRead(measure).flatMap(({ field }) => [field, field.split(".")[0]]),
  ]);
  return new Map([...facts].map(([alias, fact]) => {
    const isWide = fact.size > MOST_FIELDS && SPREADSHEET.test(origins.get(alias)?.file ?? "");
    return [alias, isWide ? new Map([...fact].filter(([field], at) => at === 0 || telling.has(field))) : fact];
  }));
}

/** The first few on one line, and their places on the next. */
export function* witnessLines(verdict: Judged, margin: string, most: number): Iterable<TextLine> {
  const { witnesses } = verdict;
  const rows = Array.from({ length: Math.min(witnesses.length, most) }, (_, row) => row);
  if (rows.length === 0) return;
  const shown = inBoth((lang) =>
    rows.map((row) => witnessText(tellingFacts(verdict, row), namesIn(verdict, lang)))
      .map((text) => text.length > LONGEST_WITNESS ? `${text.slice(0, LONGEST_WITNESS)}…` : text).join("; ")
  );
  const left = witnessCount(witnesses) - rows.length;
  yield joined(`${margin}→ `, shown, left > 0 ? ` +${left}` : "");
  const places = rows.map((row) => placesAt(witnesses, row).map(({ file, line }) => `${file}:${line}`).join(", "));
  if (places[0] !== "") yield { tone: "quiet", text: joined(`${margin}  `, words.at([...new Set(places)].join("; "))) };
}

/** Why it matters, then a witness to a line: its place, and its other fields. */
export function* sensedLines(verdict: Judged, sensed: Sensed, isVerbose: boolean): Iterable<TextLine> {
  const { measure, witnesses } = verdict;
  if (measure.porque) yield { tone: "quiet", text: joined("      ", porqueOf(verdict)) };
  const tells = isVerbose ? undefined : sensed.brief?.tells;
  const rows = Array.from({ length: witnesses.length }, (_, row) => row)
    .filter((row) => !tells || ![...factsAt(witnesses, row).values()].some(tells));
  const shown = isVerbose ? rows : rows.slice(0, SENSED_SHOWN);
  for (const row of shown) {
    const [place] = originsAt(witnesses, row).values();
    const at = joined(...place ? [sensed.files?.get(place.file) ?? place.file, `:${place.line}  `] : []);
    const fieldsIn = (lang: Lang): string =>
      sensedText(
        factsAt(witnesses, row),
        place !== undefined,
        lang,
        sensed.fields?.[measure.id],
        namesIn(verdict, lang),
      );
    yield joined("      → ", inBoth((lang) => (at[lang] + fieldsIn(lang)).trimEnd().slice(0, LONGEST_WITNESS)));
  }
  if (rows.length > shown.length) yield joined("      ", briefWords.more(rows.length - shown.length));
}

/** A row about the project itself, by its id if it has one, or else by all its fields. */
export function witnessFields(verdict: Judged, row: number): Message {
  const facts = factsAt(verdict.witnesses, row);
  const fields = facts.size === 1 && [...facts.values()][0].has("id") ? ["id"] : undefined;
  return inBoth((lang) => sensedText(facts, false, lang, fields, namesIn(verdict, lang)).replace(/^id=/, ""));
}
