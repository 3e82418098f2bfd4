/** `corpus`: the check of the cases and, on request, their counts or their list. */
import { listCases } from "../../app/case_list.ts";
import { messages as inputMessages } from "../../app/plugin/messages.ts";
import { type InputOf, misuse, usageOf } from "../../app/plugin/params.ts";
import type { Context } from "../../app/plugin/plugin.ts";
import { AS_JSON, FORMAT, FORMATS } from "../../app/plugin/shared_params.ts";
import { loadStored } from "../../app/test/stored.ts";
import type { Case, GapState } from "../../core/corpus/case.ts";
import type { Message } from "../../core/diagnostic.ts";
import { compareText } from "../../core/value.ts";
import { spelled } from "../../dsl/keywords.ts";
import { joined, testWords } from "../../report/messages.ts";
import type { Notice, Report, TextLine } from "../../report/model.ts";
import { CORPUS } from "./input.ts";
import { corpusWords as words } from "./messages.ts";
import { testing } from "./test.ts";

export async function showCorpus(input: InputOf<typeof CORPUS>, context: Context): Promise<Report> {
  const { wantsSummary, wantsList } = input;
  if (!wantsSummary && !wantsList) return await testing("corpus")(input, context);
  const { format = "text", json } = context.given(FORMATS);
  const clash = wantsSummary && wantsList ? CORPUS.wantsList : json ? AS_JSON : format === "text" ? undefined : FORMAT;
  if (clash) {
    const asked = wantsSummary ? CORPUS.wantsSummary : CORPUS.wantsList;
    misuse(inputMessages.exclusive(usageOf(asked)[context.lang], usageOf(clash)[context.lang]));
  }
  return wantsSummary ? await summary(context) : await listCases(input, context);
}

async function summary(context: Context): Promise<Notice> {
  const { ownCases, faults } = await loadStored(await context.project({ onlyMeasures: [] }));
  if (faults.length > 0) return { kind: "notice", exitCode: 1, lines: [testWords.corpusFailed(faults.length)], faults };
  if (ownCases.length === 0) return { kind: "notice", exitCode: 1, lines: [words.noCases] };
  const cases = ownCases.map(({ value }) => value);
  const valuesOf = (field: string): string[] => cases.map(({ document }) => document.get(field) as string);
  const asWord = (word: string): Message => spelled("value", word);
  const sections = [
    tally(words.byLabel, valuesOf("etiqueta"), asWord),
    tally(words.byDetection, valuesOf("como_se_detecto"), asWord),
    tally(words.byProvenance, cases.map(({ provenance }) => provenance), asWord),
    ...(Object.keys(words.gaps) as GapState[]).map((state) => gapLines(cases, state)),
    tally(words.byMeasure, cases.flatMap(({ measureId }) => measureId ?? []), joined),
  ];
  const lines = [testWords.corpusOk(cases.length), ...sections.flatMap((section) => ["", ...section])];
  return { kind: "notice", exitCode: 0, lines };
}

/** The most frequent first. */
function tally(heading: Message, values: readonly string[], shown: (value: string) => Message): TextLine[] {
  const counts = [...Map.groupBy(values, (value) => value)].map(([value, { length }]) => ({ value, length }));
  counts.sort((a, b) => b.length - a.length || compareText(a.value, b.value));
  return [heading, ...counts.map(({ value, length }) => joined(String(length).padStart(4), "  ", shown(value)))];
}

function gapLines(cases: readonly Case[], state: GapState): TextLine[] {
  const gaps = cases.filter(({ gap }) => gap?.state === state);
  return [joined(words.gaps[state], ` (${gaps.length}):`), ...gaps.map(({ id }) => `  · ${id}`)];
}
