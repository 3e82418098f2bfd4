/**
 * Regular expressions in time proportional to pattern × text, whatever either is: every way of matching advances
 * together, so nothing backtracks. JavaScript's own engine only ever tests one character against one class.
 */
import { Fault } from "../diagnostic.ts";
import { messages } from "./messages.ts";

interface State {
  /** Sticky. It matches one character, or for an anchor, none. */
  readonly test?: RegExp;
  readonly isAnchor?: boolean;
  readonly next: State[];
  seenAt?: object;
}

/** Given what comes after it, builds its states and returns the first. */
type Piece = (after: State) => State;

const MOST_STATES = 20_000, DEEPEST_GROUP = 100;
export const ANCHOR = /[$^]|\\[bB]/y;
export const CLASS =
  /\[(?:\\[^]|[^\]\\])*\]|\\(?:[pPu]\{[^}]*\}|u[\da-fA-F]{4}|x[\da-fA-F]{2}|[^1-9k])|[^\\()|*+?{[]/uy;
export const QUANTIFIER = /(?:[*+?]|\{(\d+)(,(\d*))?\})\??/y;

/** A test for whether `pattern` matches anywhere in a text. `(?i)` at its start ignores letter case. */
export function compilePattern(pattern: string): (text: string) => boolean {
  const [flags, first] = pattern.startsWith("(?i)") ? ["iuy", 4] : ["uy", 0];
  let at = first, states = 0;
  const refuse = (): never => {
    throw new Fault(messages.badPattern(pattern, at + 1));
  };
  const take = (token: RegExp): RegExpExecArray | null => {
    token.lastIndex = at;
    const found = token.exec(pattern);
    at += found?.[0].length ?? 0;
    return found;
  };
  const state = (made: State): State => ++states > MOST_STATES ? refuse() : made;

  const single = (source: string, isAnchor: boolean): Piece => {
    try {
      const test = new RegExp(portable(source), flags);
      return (after) => state({ test, isAnchor, next: [after] });
    } catch {
      return refuse();
    }
  };
  const atom = (depth: number): Piece => {
    if (!take(/\((?:\?:|(?!\?))/y)) return single((take(CLASS) ?? refuse())[0], false);
    const inner = depth < DEEPEST_GROUP ? alternatives(depth + 1) : refuse();
    return take(/\)/y) ? inner : refuse();
  };
  const repeated = (piece: Piece): Piece => {
    const found = take(QUANTIFIER);
    if (!found) return piece;
    const [fewest, most] = boundsOf(found);
    if (most < fewest || fewest > MOST_STATES) refuse();
    return (after) => {
      let entry = most === Infinity ? state({ next: [after] }) : after;
      if (most === Infinity) entry.next.push(piece(entry));
      else for (let i = fewest; i < most; i++) entry = state({ next: [piece(entry), after] });
      for (let i = 0; i < fewest; i++) entry = piece(entry);
      return entry;
    };
  };
  const alternatives = (depth: number): Piece => {
    const options: Piece[][] = [[]];
    while (at < pattern.length && pattern[at] !== ")") {
      const anchor = take(ANCHOR);
      if (!anchor && take(/\|/y)) options.push([]);
      else options.at(-1)!.push(anchor ? single(anchor[0], true) : repeated(atom(depth)));
    }
    return (after) => state({ next: options.map((pieces) => pieces.reduceRight((rest, piece) => piece(rest), after)) });
  };

  const whole = alternatives(0), accept: State = { next: [] }, start = at < pattern.length ? refuse() : whole(accept);
  return (text) => matches(start, accept, text);
}

function boundsOf([[mark], low, comma, high]: RegExpExecArray): [number, number] {
  return [
    Number(low ?? mark === "+"),
    mark === "?" ? 1 : mark !== "{" || high === "" ? Infinity : Number(comma ? high : low),
  ];
}

/** Escaped punctuation is itself, as in every other dialect. */
export function portable(source: string): string {
  return source
    .replace(/\\([^])/g, (all, mark) => /[ -/:-@[-`{-~]/.test(mark) ? `\\x${mark.charCodeAt(0).toString(16)}` : all)
    .replace(/^[\]}]$/, "\\$&");
}

function matches(start: State, accept: State, text: string): boolean {
  let waiting: State[] = [];
  for (let at = 0; at <= text.length; at += (text.codePointAt(at) ?? 0) > 0xffff ? 2 : 1) {
    const live = waiting, visit = waiting = [];
    for (let state: State | undefined = start; state; state = live.pop()) {
      if (state === accept) return true;
      if (state.seenAt === visit) continue;
      state.seenAt = visit;
      if (state.test) state.test.lastIndex = at;
      if (!state.test || state.test.test(text)) (state.test && !state.isAnchor ? waiting : live).push(...state.next);
    }
  }
  return false;
}
