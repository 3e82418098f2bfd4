/** The first screen: the verdict in plain words, the counts, the worst findings, what was judged and what was not. */
import { type Message, say } from "../../../core/diagnostic.ts";
import { witnessCount } from "../../../core/engine/frame.ts";
import { relationName } from "../../../core/names.ts";
import { realPlace } from "../checks.ts";
import { type Content, element, inline } from "../page.ts";
import { placesOf } from "../witness.ts";
import { lineCounts } from "./diff.ts";
import { blocksBesideFindings, type Contents, countsOf, STANDING_OF_WEIGHT } from "./findings.ts";
import { headlines, LEDES, MEANINGS, PLURALS, type Standing, STANDINGS, words } from "./messages.ts";
import { type Audience, clipped, code, sign } from "./parts.ts";

const WORST_SHOWN = 5;
const NAMED = 6;
const BLIND_SPOTS_SHOWN = 3;
const LONGEST_LEAD = 240;
const OUTCOMES = ["pass", "fail", "error"] as const;

/** What was asked for, which the report does not hold. */
export interface Subject {
  readonly verb?: Message;
  /** What that verb does. */
  readonly about?: Message;
  /** The name of the project's folder, or of the current one. */
  readonly project: string;
  /** The files and folders that the command named. */
  readonly paths: readonly string[];
}

/** A link to a finding. */
interface Lead {
  readonly anchor: string;
  readonly standing: Standing;
  readonly text: string;
  readonly detail: string;
}

export function headlineOf(contents: Contents): Message {
  const counts = countsOf(contents);
  const failed = counts.get("fail") ?? 0;
  const { exitCode } = contents.report;
  if (exitCode === 2) return headlines.unjudged;
  if (exitCode === 0) {
    if (contents.change?.runs.length === 0) return headlines.greenWithNoTests;
    return [...counts.keys()].every((each) => each === "pass") ? headlines.green : headlines.greenWithRemarks;
  }
  if (failed === 0) return headlines.redOtherwise;
  if (contents.change) return headlines.redChange(failed);
  return headlines.red(failed, contents.checks.filter(({ status }) => status !== "advice").length);
}

export function summary(contents: Contents, subject: Subject, audience: Audience): Content {
  const { lang, paths } = audience;
  const { report, change } = contents;
  const outcome = OUTCOMES[report.exitCode];
  const hints = report.kind === "judge" ? report.hints : report.kind === "findings" ? report.closing : [];
  const panel = (heading: Message, content: readonly Content[]): Content =>
    content.length === 0 ? [] : element("div", element("h2", heading[lang]), content);
  const list = (items: readonly Content[]): Content[] =>
    items.length === 0 ? [] : [element("ul", items.map((each) => element("li", each)))];
  return element(
    `header class="summary ${outcome}"`,
    element(
      'div class="verdict"',
      element("h1", sign(outcome), headlineOf(contents)[lang]),
      element("p", ledeOf(contents, subject, audience)),
    ),
    tiles(contents, audience),
    panel(words.worst, worst(contents, audience)),
    element(
      'div class="columns"',
      panel(words.judged, [element("dl", judged(contents, subject, audience))]),
      panel(words.notLookedAt, list(unseen(contents, audience))),
    ),
    panel(words.hints, list([...change?.hints ?? [], ...hints].map((hint) => paths.inWording(hint[lang])))),
  );
}

/** Many verbs give such reports, so the page says what this one does. */
function ledeOf({ report, change }: Contents, { verb, about }: Subject, { lang }: Audience): Content {
  if (change) return LEDES.change[lang];
  const isSensed = report.kind === "judge" && report.sensed !== undefined;
  if (!isSensed && report.kind !== "findings") return LEDES[report.kind][lang];
  const job = verb && about ? [code(`oracle ${verb[lang]}`), `: ${about[lang]}. `] : [];
  return [job, (isSensed ? LEDES.sensed : LEDES.findings)[lang]];
}

/** In the order of `STANDINGS`. */
export function presentStandings(contents: Contents): Array<[Standing, number]> {
  const counts = countsOf(contents);
  return (Object.keys(STANDINGS) as Standing[]).flatMap((each) => counts.has(each) ? [[each, counts.get(each)!]] : []);
}

function tiles(contents: Contents, { lang }: Audience): Content {
  const all = presentStandings(contents).map(([standing, count]) =>
    element(
      `li class="${standing}"`,
      inline("b", count.toLocaleString(lang)),
      " ",
      inline("span", (count === 1 ? STANDINGS : PLURALS)[standing][lang]),
      " ",
      inline("small", MEANINGS[standing][lang]),
    )
  );
  return all.length === 0 ? [] : element('ul class="tiles"', all);
}

function worst(contents: Contents, audience: Audience): Content[] {
  const { lang } = audience;
  const order = Object.keys(STANDINGS);
  const leads = [...findingLeads(contents, audience), ...blockLeads(contents, audience)]
    .sort((a, b) => order.indexOf(a.standing) - order.indexOf(b.standing));
  const links = leads.slice(0, WORST_SHOWN).map(({ anchor, standing, text, detail }) =>
    element(
      "li",
      sign(standing),
      inline("span", inline(`a href="#${anchor}"`, clipped(text, LONGEST_LEAD)), " ", code(detail)),
    )
  );
  const more = element(
    'p class="soft"',
    inline('a href="#attention"', words.andMore(leads.length - WORST_SHOWN)[lang]),
  );
  return leads.length === 0 ? [] : [element('ol class="leads"', links), leads.length > WORST_SHOWN ? more : []];
}

/** One for each rule, so that a rule with many findings hides no other. */
function findingLeads({ change }: Contents, { lang, paths }: Audience): Lead[] {
  const byRule = Map.groupBy(change?.findings.entries() ?? [], ([, { measure, weight }]) => `${measure} ${weight}`);
  return [...byRule.values()].map(([[position, { weight, reason, file, line }], ...others]) => ({
    anchor: `f${position}`,
    standing: STANDING_OF_WEIGHT[weight],
    text: reason[lang],
    detail: (line ? paths.place({ file, line }) : paths.file(file)) + (others.length > 0 ? ` +${others.length}` : ""),
  }));
}

function blockLeads(contents: Contents, { lang, paths }: Audience): Lead[] {
  return blocksBesideFindings(contents).flatMap(({ anchor, standing, checks }) =>
    checks.map((check) => {
      const { name, reason, summary, witnesses, verdict } = check;
      const place = realPlace(witnesses.length > 0 ? placesOf(check, 0)[0] : verdict ? undefined : check.place);
      const count = witnesses.length > 0 ? words.rows(witnessCount(witnesses))[lang] : "";
      const result = check.survivorOf ? words.unnoticed[lang] : summary;
      // A sensor's reason may state what should hold, and would read as good news by itself.
      const opening = check.sensed ? words.rule[lang] : `${name}: `;
      const text = verdict?.kind !== "red" ? result : reason ? opening + reason : name;
      const isNamed = text === name || text.startsWith(`${name}: `) || contents.report.kind === "failure";
      const detail = [isNamed ? "" : name, count, place ? paths.place(place) : ""];
      return { anchor, standing, text, detail: detail.filter(Boolean).join(" · ") };
    })
  );
}

/** A name of one word may be that of a user's table, read from standard input. */
function shownRelation(relation: string): Message {
  return relation.includes("_") ? relationName(relation) : say(relation, relation);
}

function judged({ report, change }: Contents, subject: Subject, { lang, paths }: Audience): Content {
  const entry = (term: Message, values: readonly Content[]): Content => {
    const more = values.length > NAMED ? [words.andMore(values.length - NAMED)[lang]] : [];
    const shown = [...values.slice(0, NAMED), ...more].map((value) => element("div", value));
    return values.length === 0 ? [] : [inline("dt", term[lang]), element("dd", shown)];
  };
  const read = report.kind === "judge" ? report.read ?? [] : [];
  const data = read.map(({ relation, rows, files }) => [
    code(files.length > 0 ? paths.file(files[0]) : shownRelation(relation)[lang]),
    files.length > 1 ? ` ${words.andMore(files.length - 1)[lang]}` : "",
    ` · ${words.rows(rows)[lang]}`,
  ]);
  const changed = change?.files.filter(({ state }) => state !== "unchanged") ?? [];
  const total = (side: "added" | "removed"): number => changed.reduce((sum, file) => sum + file[side], 0);
  return [
    entry(words.command, subject.verb ? [code(`oracle ${subject.verb[lang]}`)] : []),
    entry(words.project, [code(change?.root.split(/[/\\]/).at(-1) ?? subject.project)]),
    entry(words.data, data),
    entry(words.paths, read.length > 0 || change ? [] : subject.paths.map((path) => code(paths.file(path)))),
    entry(
      words.holds,
      report.kind === "test" ? [words.contents(report.counts.measures, report.counts.cases)[lang]] : [],
    ),
    change
      ? [
        entry(words.base, [code(
          change.fork.startsWith(change.base)
            ? change.fork.slice(0, 10)
            : `${change.base} (${change.fork.slice(0, 10)})`,
        )]),
        entry(words.changed, [[
          words.files(changed.length)[lang],
          " · ",
          lineCounts(total("added"), total("removed")),
        ]]),
        entry(words.ran, [
          ...change.runs.map((run) => paths.inWording(run[lang])),
          ...change.hasMutants ? [inline('small class="soft"', words.codeMutants[lang])] : [],
        ]),
      ]
      : [],
  ];
}

/** The project's own measures come first, since Oracle's have the same blind spots in every report. */
function unseen({ report, change, checks }: Contents, { lang, paths }: Audience): Content[] {
  const blind = [...new Map(checks.filter(({ blindSpot }) => blindSpot).map((check) => [check.id, check])).values()];
  const ownFirst = blind.toSorted((a, b) => Number(!realPlace(a.place)) - Number(!realPlace(b.place)));
  const named = change || report.kind === "test" ? [] : ownFirst.slice(0, BLIND_SPOTS_SHOWN);
  return [
    ...change?.unseen.map((line) => paths.inWording(line[lang])) ?? [],
    ...report.kind === "test" ? [words.currentData[lang]] : [],
    ...named.map(({ name, blindSpot }) => [code(name), " ", clipped(blindSpot!, LONGEST_LEAD)]),
    ...blind.length > named.length ? [inline('a href="#unseen"', words.allBlindSpots(blind.length)[lang])] : [],
  ];
}
