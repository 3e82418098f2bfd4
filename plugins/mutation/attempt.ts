/** Runs one mutant, and tells a failing test from a mutant that never got as far as one. Both usually exit 1. */
import { basename } from "node:path";
import { ranOutOfTime } from "../../app/test_runs/time_outs.ts";
import { LOADED, STARTED } from "../../profiles/site.ts";
import { isCompiled, whyNoKill } from "./compiled.ts";
import type { Controls } from "./controls.ts";
import type { CommandRun, Lane } from "./lane.ts";
import type { Cause, Outcome, Result } from "./model.ts";
import type { Mutant } from "./targets.ts";
import { withUsersLines } from "./user_lines.ts";
import { mutation, wasPassed } from "./variants.ts";

/** What tsc, Deno and mypy print. */
export const TYPE_ERROR = /\berror TS\d+:|\bTS\d+ \[ERROR\]|^error: Type checking failed|^\S+\.pyi?:\d+: error: /m;
/** What unittest, pytest, Deno, Jest, Vitest and Mocha print when a file of tests does not load. */
const LOAD_ERROR =
  /Failed to import test module|ERROR collecting|ImportError while loading conftest|\(uncaught error\)|Test suite failed to run|Failed Suites \d|Exception during run:/;
export const SYNTAX_ERROR = /^(SyntaxError|IndentationError): |source code could not be parsed/m;
/** What pytest-cov, coverage.py, Jest, Vitest, c8, nyc and Node print when too little was covered. */
const UNDER_THRESHOLD =
  /Required test coverage of .* not reached|Coverage failure: total of|coverage threshold for .* not met|does not meet (\S+ )?threshold/;
/** The lines by which runners sum up a failure: pytest; unittest, Deno and TAP; Jest and Vitest; Mocha and AVA; Jasmine; Node. */
const TEST_FAILED = [
  /^[= ]*(\d+ \w+, )*[1-9]\d* (failed|errors?)\b.* in \d|^ERROR \S+\.py\b/,
  /^(FAILED|not ok)\b/,
  /^ *(Tests:?|Test Suites:|Test Files|Errors) +[1-9]\d* (failed|errors?)\b/,
  /^ *[1-9]\d* (failing|tests? failed)$/,
  /^\d+ specs?, [1-9]\d* failures?/,
  /^[#ℹ] fail +[1-9]/,
];
const LONGEST_CHANGE = 80;

export const NOT_RUN: Outcome = {
  estado: "pasaron",
  causa: "sin_cobertura",
  codigo_salida: -1,
  salida: "",
  salida_truncada: false,
};

export async function attempt(lane: Lane, mutant: Mutant, controls: Controls): Promise<Outcome> {
  const { target } = mutant;
  const edits = mutation(lane, mutant, controls.probing);
  const trial = await lane.run(new Map([[target, target.source.edited(edits)]]), lane.harness.limits.seconds);
  const outcome = { ...trial.outcome, salida: withUsersLines(trial.outcome.salida, target, edits) };
  if (outcome.estado === "pasaron" || outcome.causa !== "" || outcome.codigo_salida < 0) return outcome;
  if (ranOutOfTime(trial.output) && !ranOutOfTime(controls.harmless.output)) return { ...outcome, estado: "timeout" };
  if (isCompiled(target)) {
    const causa = whyNoKill(target, trial, controls.harmless);
    return causa === undefined ? outcome : { ...outcome, estado: "error_arnes", causa };
  }
  const causa = whyNotLoaded(lane, mutant, trial, controls);
  if (causa !== "") return { ...outcome, estado: "error_arnes", causa };
  const isOnlyUncovered = UNDER_THRESHOLD.test(trial.output) && !hasFailingTest(trial, controls.harmless);
  return isOnlyUncovered ? { ...outcome, estado: "pasaron" } : outcome;
}

function hasFailingTest(run: CommandRun, harmless: CommandRun): boolean {
  const usual = new Set(harmless.output.split(/\r?\n/));
  return run.output.split(/\r?\n/).some((line) => !usual.has(line) && TEST_FAILED.some((form) => form.test(line)));
}

/** Only what differs from the harmless run counts: a script may exit before its last line, and tests may print anything. */
function whyNotLoaded(lane: Lane, { target }: Mutant, trial: CommandRun, { harmless }: Controls): Cause {
  const missed = (probe: number): boolean =>
    wasPassed(harmless, lane, target, probe) && !wasPassed(trial, lane, target, probe);
  const prints = (pattern: RegExp): boolean => pattern.test(trial.output) && !pattern.test(harmless.output);
  const hasLoaded = wasPassed(trial, lane, target, LOADED);
  if (prints(TYPE_ERROR) || (!hasLoaded && prints(SYNTAX_ERROR))) return "no_compila";
  if (missed(STARTED)) return trial.outcome.estado === "tests_fallaron" ? "no_compila" : "";
  if (missed(LOADED) || prints(LOAD_ERROR)) return "no_importa";
  const name = basename(target.path).replace(/\W/g, "\\$&");
  const atTopLevel = new RegExp(`[/\\\\]${name}", line \\d+, in <module>|^\\s+at \\S+/${name}:\\d+:\\d+$`, "m");
  return !wasPassed(harmless, lane, target, STARTED) && prints(atTopLevel) ? "no_importa" : "";
}

export function resultOf({ id, target, site, line, column }: Mutant, outcome: Outcome, reason?: string): Result {
  const { estado } = outcome, change = site.change.replace(/\s+/g, " ");
  return {
    id,
    apunta_a: target.path,
    cambio: change.length > LONGEST_CHANGE
      ? `${change.slice(0, LONGEST_CHANGE - 5).toWellFormed()}…${change.slice(-4)}`
      : change,
    tipo: "codigo",
    murio: estado === "tests_fallaron",
    tests_fallaron: estado === "tests_fallaron",
    error_arnes: estado === "error_arnes",
    timeout: estado === "timeout",
    equivalente_declarado: reason !== undefined,
    razon_equivalente: reason ?? "",
    linea: line,
    columna: column,
    operador: site.operator,
    diff: target.source.hunk(site).toWellFormed(),
    ...isCompiled(target) && outcome.causa === "no_compila" && { inviable: true },
    ...outcome,
    salida: estado === "pasaron" ? "" : outcome.salida,
  };
}
