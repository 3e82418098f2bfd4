/** The measures' verdict on a round, with the lines that show a person what happened. */
import { diffLine } from "../../report/text/terminal.ts";
import type { Project } from "../../app/project/project.ts";
import { judgeFacts } from "../../app/verdict/facts.ts";
import { EMBEDDED as BASE } from "../../catalogs/embedded.ts";
import { EMBEDDED } from "../../catalogs/mutation/embedded.ts";
import { isForgiven } from "../../core/judge.ts";
import { relationsRead } from "../../core/measure/plan.ts";
import { joined } from "../../report/messages.ts";
import type { JudgeReport, TextLine } from "../../report/model.ts";
import { isUnjudged, mutationFacts } from "./facts.ts";
import { words } from "./messages.ts";
import type { Outcome, Result, Round } from "./model.ts";

const PROCESS_MEASURES =
  /proceso\.(codigo_con_mutante_que_lo_mata|ronda_mutacion_concluyente|arnes_con_bytecode_frio)\./;
const CATALOG = {
  ...Object.fromEntries(Object.entries(BASE).filter(([path]) => PROCESS_MEASURES.test(path))),
  ...EMBEDDED,
};

/** A red on one of these relations is about the round, not about the tests: it could not judge them. */
const OF_THE_ROUND = ["corrida_mutacion", "objetivo_mutado", "mutante_sin_juicio"];
const OUTPUT_LINES_SHOWN = 20;

const FIELDS = {
  "proceso.codigo_con_mutante_que_lo_mata": ["cambio"],
  "proceso.ronda_mutacion_concluyente": ["mutantes", "baseline_estado", "errores_arnes", "timeouts", "parcial"],
  "mutacion.equivalentes_sobreviven": ["id", "razon_equivalente"],
  "mutacion.mutantes_cargan": ["cambio", "causa"],
  "mutacion.tests_alcanzan_la_copia": ["estado_fallo_forzado"],
  "mutacion.tests_toleran_un_comentario": ["estado_cambio_inocuo"],
};

export function judgeRound(round: Round, project?: Project): JudgeReport {
  const facts = mutationFacts(round);
  // The project's measures on the mutants of measures read a relation of the same name.
  const ownMeasures = project?.ownMeasures.filter(({ value }) => value.id !== "proceso.test_con_mutante_que_lo_mata");
  const report = judgeFacts(CATALOG, facts, project && { ...project, ownMeasures: ownMeasures! });
  const isInconclusive = report.verdicts.some((verdict) =>
    verdict.kind === "red" && !isForgiven(verdict) &&
    relationsRead(verdict.measure).every((name) => OF_THE_ROUND.includes(name))
  );
  const json = {
    esquema: "oracle.mutar-codigo/v1",
    corrida: facts.corrida_mutacion[0],
    resumen: tally(round),
    mutantes: round.results,
  };
  return {
    ...report,
    exitCode: isInconclusive ? 2 : report.exitCode,
    sensed: { lines: [...roundLines(round)], json, fields: FIELDS },
  };
}

export type Tally = ReturnType<typeof tally>;

/** Each mutant is in one count. */
function tally({ results }: Round) {
  const counted = results.filter((result) => !result.equivalente_declarado);
  const count = (isOfKind: (result: Result) => boolean): number => counted.filter(isOfKind).length;
  const doesNotLoad = ({ causa }: Result): boolean => causa === "no_compila" || causa === "no_importa";
  return {
    mutantes: counted.length,
    muertos: count(({ murio }) => murio),
    sobrevivientes: count(({ estado, causa }) => estado === "pasaron" && causa === ""),
    sin_cobertura: count(({ causa }) => causa === "sin_cobertura"),
    no_cargan: count(doesNotLoad),
    errores_arnes: count((result) => result.error_arnes && !doesNotLoad(result)),
    timeouts: count(({ timeout }) => timeout),
    equivalentes: results.length - counted.length,
  };
}

function* roundLines(round: Round): Iterable<TextLine> {
  const { baseline, results } = round, counted = results.filter((result) => !result.equivalente_declarado);
  if (!baseline) return yield { tone: "warning", text: words.nothingToMutate(round.total_sitios) };
  if (baseline.estado !== "pasaron") {
    yield { tone: "bad", text: joined(words.redBaseline, words.ending(baseline)) };
    return yield* [...outputLines(baseline), words.baselineHelp];
  }
  for (const result of counted.filter(({ estado, causa }) => estado === "pasaron" && causa === "")) {
    yield* [{ tone: "bad", text: joined(words.survivor, result.id) }, ...diffLines(result), ""];
  }
  for (const [i, result] of counted.filter(isUnjudged).entries()) {
    yield { tone: "warning", text: joined(words.unjudged, result.id, ": ", words.ending(result)) };
    yield* [...diffLines(result), ...i === 0 ? outputLines(result) : [], ""];
  }
  yield* round.notas.map((note) => words.notes[note]);
  yield words.tally(tally(round));
  if (round.reutilizados > 0) yield words.reused(round.reutilizados);
  if (round.parcial) yield { tone: "warning", text: words.partial(results.length, round.total_sitios) };
}

function diffLines({ diff }: Result): TextLine[] {
  return diff.split("\n").map(diffLine);
}

function outputLines({ salida }: Outcome): TextLine[] {
  const lines = salida.split(/\r?\n/).filter((line) => line.trim() !== "").slice(-OUTPUT_LINES_SHOWN);
  return lines.map((line) => ({ tone: "quiet", text: `  | ${line.slice(0, 300)}` }));
}
