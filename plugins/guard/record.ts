/** Puts an assessment in the ledger, with the moves that it means for each machine, and says what is news. */
import type { Lang } from "../../core/diagnostic.ts";
import type { Assessment } from "./assess.ts";
import type { Found } from "./findings.ts";
import type { State, States } from "./machines.ts";
import type { Memory } from "./memory.ts";
import type { Event, Finding, Move } from "./model.ts";
import { append } from "./store/append.ts";

/** With the closing line, five. */
export const FINDINGS_SHOWN = 4;
const FINDINGS_STORED = 50;

export interface Delta {
  /** Not told before, worst first. Those past `FINDINGS_SHOWN` stay new, and have their turn later. */
  readonly fresh: readonly Found[];
  readonly known: readonly Found[];
  readonly resolved: number;
}

export function isExcepted({ open }: Assessment, finding: Found): boolean {
  return finding.severity !== "aviso" && !open.includes(finding);
}

export function isCriticalExcused(assessment: Assessment): boolean {
  return assessment.found.some((each) => each.severity === "critica" && isExcepted(assessment, each));
}

export function deltaOf(assessment: Assessment, states: States): Delta {
  const { found, checks } = assessment;
  const present = new Set(found.map(({ fingerprint }) => fingerprint));
  const isFresh = (each: Found): boolean =>
    states.of("finding", each.fingerprint) !== "active" && !isExcepted(assessment, each);
  // What a failed check did not look at is not resolved.
  const gone = checks.some(({ status }) => status === "error") ? [] : goneFrom(states, present);
  return { fresh: found.filter(isFresh), known: found.filter((each) => !isFresh(each)), resolved: gone.length };
}

function goneFrom(states: States, present: ReadonlySet<string>): string[] {
  return [...states.all("finding")].filter(([id, state]) => state !== "resolved" && !present.has(id)).map(([id]) => id);
}

export function findingIn(lang: Lang, found: Found): Finding {
  const { covers: _, criterion: __, tags: ___, formerly: ____, ...finding } = found;
  return { ...finding, message: finding.message[lang] };
}

export interface Recording extends Pick<Event, "action" | "facts" | "inferences"> {
  /** Closing was asked for. */
  readonly isClosing?: boolean;
  /** The findings that are being told, if they are not the first of the new ones. */
  readonly shown?: readonly Found[];
}

export function record(root: string, assessment: Assessment, recording: Recording): Delta {
  const { action, facts, inferences, isClosing = false } = recording;
  const { found, diff, report } = assessment;
  let delta: Delta;
  append(root, (memory) => {
    const { states, stamp } = memory;
    const isSameTask = memory.session?.id === assessment.memory.session?.id;
    delta = deltaOf(assessment, states);
    const shown = recording.shown ?? delta.fresh.slice(0, FINDINGS_SHOWN);
    const gone = delta.resolved > 0 ? goneFrom(states, new Set(found.map(({ fingerprint }) => fingerprint))) : [];
    const moves = [
      ...found.flatMap((each) => findingMoves(states, each, isExcepted(assessment, each), shown.includes(each))),
      ...gone.flatMap((id) => states.walk("finding", id, "resolved")),
      ...isSameTask ? taskMoves(memory, assessment, isClosing) : [],
    ];
    const result = ["green", "red", "error"][report.exitCode];
    const findings = delta.fresh.slice(0, FINDINGS_STORED).map((each) => ({
      ...findingIn("es", each),
      message_en: each.message.en,
    }));
    const checks = assessment.checks.map((each) => ({ ...each, detail: each.detail.es, detail_en: each.detail.en }));
    return {
      action,
      ...stamp,
      diff,
      facts: { result, checks, findings, excused: isCriticalExcused(assessment), ...facts },
      inferences,
      moves,
    };
  });
  return delta!;
}

function findingMoves(states: States, { fingerprint }: Found, isExcused: boolean, isShown: boolean): Move[] {
  const state = states.of("finding", fingerprint);
  const back: State<"finding">[] = state === "resolved" ? ["new"] : [];
  const walk = (...path: State<"finding">[]): Move[] => states.walk("finding", fingerprint, ...back, ...path);
  if (isExcused) return state === "excepted" ? [] : walk("active", "excepted");
  if (state === "excepted") return isShown ? walk("expired", "active") : [];
  return isShown ? walk("active") : walk();
}

function taskMoves({ session, states, state }: Memory, { criteria, open }: Assessment, isClosing: boolean): Move[] {
  if (!session) return [];
  const moves = [...criteria].flatMap(([id, now]) => {
    const subject = `${session.id}/${id}`;
    return states.of("criterion", subject) === now ? [] : states.walk("criterion", subject, "unknown", now);
  });
  const walk = (...path: State<"session">[]): Move[] => [...moves, ...states.walk("session", session.id, ...path)];
  const standing = open.some(({ severity }) => severity === "critica") ? "blocked" : "active";
  if (state === "discovery") return isClosing ? walk("verifying") : moves;
  return isClosing ? walk("active", "verifying", open.length === 0 ? "completed" : standing) : walk(standing);
}
