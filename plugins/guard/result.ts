/** An assessment as a report, as five lines, and as a full listing. */
import { factsNotice } from "../../app/verdict/facts.ts";
import { VERSION } from "../../app/version.ts";
import type { Rows } from "../../catalogs/guard/embedded.ts";
import { type Lang, type Message, say } from "../../core/diagnostic.ts";
import { measureName, subjectName } from "../../core/names.ts";
import { ownCommand } from "../../core/own_commands.ts";
import { joined, listed } from "../../report/messages.ts";
import type { ExitCode, JudgeReport, Report, TextLine } from "../../report/model.ts";
import { blindSpotLines } from "../../report/text/blind_spots.ts";
import { outputLine } from "../../report/text/terminal.ts";
import type { Assessment } from "./assess.ts";
import type { Found } from "./findings.ts";
import { words } from "./messages.ts";
import { type Delta, findingIn, FINDINGS_SHOWN, isExcepted } from "./record.ts";
import { commandOf } from "./sense/criteria.ts";
import { LEDGER_FILE } from "./store/places.ts";
import { hashOf } from "./task.ts";

export interface Result {
  readonly exitCode: ExitCode;
  /** Five at most. */
  readonly delta: readonly TextLine[];
  readonly listing: readonly TextLine[];
  readonly summary: Readonly<Record<string, unknown>>;
  readonly report: JudgeReport;
  readonly facts: Rows;
}

/** How the user asked for a verdict. */
export interface Output {
  readonly format?: string;
  readonly json?: boolean;
  readonly facts?: boolean;
  readonly isVerbose?: boolean;
}

const LONGEST_TEXT = 400;
const MOST_LISTED = 50;

const cut = (text: string): string =>
  text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT).toWellFormed()}…` : text;

export function findingText({ fingerprint, rule, file, line, subject, message, next, severity }: Found): Message {
  const at = file === LEDGER_FILE && subject ? [] : [`${file}:${line}`];
  const place = listed([...at, ...subject ? [subjectName(subject)] : []], " ");
  const remedy = severity === "aviso" ? "" : joined(" → ", ownCommand(next));
  const why = (text: string): string => cut(text.replace(/\s+/g, " "));
  const mark = severity === "aviso" ? "·" : "✗";
  const cause = say(why(message.es), why(message.en));
  return joined(`${mark} `, place, ": ", cause, " [", measureName(rule), ` ${fingerprint}]`, remedy);
}

/** In text, the lines of `form` stand in for the verdicts. */
export function reportOf(result: Result, form: "delta" | "closing" | "listing", output: Output): Report {
  const { facts, json, format, isVerbose = false } = output;
  if (facts) return factsNotice(result.facts);
  const isText = format === undefined ? !json : format === "text";
  if (!isText) return result.report;
  const { exitCode, report } = result;
  const isListed = isVerbose || form === "listing";
  const lines = isListed ? result.listing : result.delta;
  const closing = form === "closing" ? [words.beyondCriteria] : [];
  const unseen = isListed ? [words.notLookedAt, ...blindSpotLines(report, isVerbose)] : closing;
  return { kind: "notice", exitCode, lines: exitCode === 0 ? lines.toSpliced(-1, 0, ...unseen) : lines };
}

export function resultOf(lang: Lang, assessment: Assessment, delta: Delta, ms: number, wasClosing = false): Result {
  const { memory: { session }, open, criteria, report, facts } = assessment;
  // With no criteria, nothing was measured of the task.
  const exitCode = report.exitCode || (criteria.size > 0 ? 0 : 1);
  const isClosed = wasClosing && exitCode === 0;
  const proven = [...criteria.values()].filter((state) => state === "proven").length;
  const overflow = delta.fresh.length - FINDINGS_SHOWN;
  const excepted = delta.known.filter((each) => isExcepted(assessment, each));
  const tally = listed([
    words.verdict(report.exitCode, criteria.size > 0),
    criteria.size > 0 ? words.proven(proven, criteria.size) : words.noCriteria,
    ...overflow > 0 ? [words.moreNew(overflow)] : [],
    ...delta.known.length > excepted.length ? [words.known(delta.known.length - excepted.length)] : [],
    ...excepted.length > 0 ? [words.excepted(excepted.length)] : [],
    ...delta.resolved > 0 ? [words.resolved(delta.resolved)] : [],
    ...isClosed ? [words.closed] : [],
  ], " · ");
  const ifClean = criteria.size > 0 ? ownCommand("oracle guard close") : words.startCommand;
  const next = open.length > 0 ? ownCommand("oracle guard status") : ifClean;
  const closing: TextLine = {
    tone: exitCode === 0 ? "good" : "bad",
    text: isClosed ? tally : joined(tally, " → ", next),
  };
  const state = isClosed ? "completed" : sessionState(assessment);
  const summary = {
    format: "oracle.guardia/v1",
    version: VERSION,
    status: report.exitCode === 0 && criteria.size === 0 ? "no_criteria" : ["pass", "fail", "error"][exitCode],
    duration_ms: Math.round(ms),
    task: session ? taskSummary(assessment, state) : null,
    ...findingSummary(lang, assessment, delta),
    hints: report.hints.map((hint) => hint[lang]),
  };
  // Whoever asks to close is told why not, though it was told before.
  const told = [...delta.fresh, ...wasClosing ? delta.known.filter((each) => open.includes(each)) : []];
  const hints = report.hints.map((text): TextLine => ({ tone: "warning", text }));
  const listing: TextLine[] = [
    ...taskLines(assessment, state),
    ...exitCodeLines(assessment),
    ...findingLines(assessment),
    ...hints,
    { tone: closing.tone, text: open.length > 0 ? joined(tally, " → ", ownCommand(open[0].next)) : closing.text },
  ];
  return {
    exitCode,
    facts,
    summary,
    delta: [
      ...[...told.map(findingText), ...hints, ...exitCodeLines(assessment)].slice(0, FINDINGS_SHOWN),
      closing,
    ],
    listing,
    report: { ...report, exitCode, sensed: { ...report.sensed, lines: listing, json: { guard: summary } } },
  };
}

/** A green says what it rests on. */
function exitCodeLines({ memory, criteria, open }: Assessment): TextLine[] {
  const ids = [...criteria.keys()].filter((id) =>
    criteria.get(id) === "proven" && (memory.runs.get(id)?.by ?? "report") !== "report"
  );
  return ids.length > 0 && open.length === 0 ? [{ tone: "quiet", text: words.byExitCode(ids.join(", ")) }] : [];
}

function sessionState({ memory, open }: Assessment): string {
  if (memory.state === "discovery") return "discovery";
  return open.some(({ severity }) => severity === "critica") ? "blocked" : "active";
}

function taskSummary({ memory, criteria }: Assessment, state: string): Record<string, unknown> {
  const { id, task } = memory.session!;
  return {
    run_id: id,
    state,
    hash: hashOf(task),
    objective: cut(task.objective),
    type: task.type,
    scope: task.scope.slice(0, MOST_LISTED),
    frozen: task.frozen.slice(0, MOST_LISTED),
    criteria: task.criteria.slice(0, MOST_LISTED).map((each) => ({
      id: each.id,
      role: each.role,
      state: criteria.get(each.id),
      command: cut(commandOf(each)),
      judged_by: memory.runs.get(each.id)?.by ?? null,
    })),
    criteria_total: task.criteria.length,
  };
}

function findingSummary(
  lang: Lang,
  assessment: Assessment,
  { fresh, known, resolved }: Delta,
): Record<string, unknown> {
  const { checks, changed, baseline, facts } = assessment;
  const bounded = (all: readonly Found[]): unknown[] =>
    all.slice(0, MOST_LISTED).map((each) => ({
      ...findingIn(lang, each),
      message: cut(each.message[lang]),
      reproduce: cut(each.reproduce),
      state: isExcepted(assessment, each) ? "excepted" : all === fresh ? "new" : "active",
    }));
  return {
    looked_at: { baseline: baseline?.source ?? null, files: assessment.tree.size, changed: changed.length },
    findings: {
      new: bounded(fresh),
      known: bounded(known),
      new_total: fresh.length,
      known_total: known.length,
      resolved,
    },
    checks: checks.map((each) => ({ ...each, detail: cut(each.detail[lang]) })),
    signals: (facts.guardia_senal ?? []).map(({ sujeto, estado, valor, p, muestra }) => ({
      signal: sujeto,
      state: estado,
      value: valor,
      p,
      n: muestra,
    })),
  };
}

function taskLines({ memory, criteria, facts }: Assessment, state: string): TextLine[] {
  if (!memory.session) return [];
  const { id, task } = memory.session;
  return [
    `${task.type} ${id} (${state}): ${task.objective}`,
    ...task.criteria.map((each) => `  ${each.id} ${criteria.get(each.id)} (${each.role}): ${commandOf(each)}`),
    ...(["scope", "frozen"] as const).flatMap((term) =>
      task[term].map(({ path, source }) => `  ${term}: ${path} (${source})`)
    ),
    ...(facts.guardia_senal ?? []).map((row): TextLine => ({ tone: "quiet", text: words.signalLine(row) })),
  ];
}

function findingLines(assessment: Assessment): TextLine[] {
  const { found, checks, memory, facts } = assessment;
  const quiet = (text: string | Message): TextLine => ({ tone: "quiet", text });
  return [
    ...found.flatMap((each): TextLine[] => {
      const exception = facts.guardia_excepcion?.findLast(({ objeto }) =>
        [each.fingerprint, each.criterion].includes(objeto)
      );
      const run = each.tags.includes("refuted") ? memory.runs.get(each.subject) : undefined;
      return [
        findingText(isExcepted(assessment, each) ? { ...each, severity: "aviso" } : each),
        ...exception ? [quiet(words.exception(exception, isExcepted(assessment, each)))] : [],
        ...run?.output.split("\n").slice(-15).map((line) => quiet(`  ${outputLine(line)}`)) ?? [],
      ];
    }),
    ...checks.filter(({ status, check }) =>
      status === "skipped" && (memory.session || check === "rules" || check === "project")
    )
      .map(({ check, detail }) => quiet(words.skipped(check, detail))),
  ];
}
