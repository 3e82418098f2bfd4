/** A round for the measures to judge, with the lines that show a person what happened. */
import type { Observation } from "../../app/verdict/model.ts";
import { CATALOG, type Rows } from "../../catalogs/mutation/embedded.ts";
import { mutatorName } from "../../core/names.ts";
import type { Json } from "../../core/value.ts";
import { joined } from "../../report/messages.ts";
import type { Brief, Sensed, TextLine } from "../../report/model.ts";
import { briefWords } from "../../report/text/brief_messages.ts";
import { firstFew } from "../../report/text/first_few.ts";
import { diffLine, outputLine } from "../../report/text/terminal.ts";
import { countedIn, isUnjudged, mutationFacts } from "./facts.ts";
import { words } from "./messages.ts";
import type { Outcome, Result, Round, Tally } from "./model.ts";
import { markedSources } from "./sources.ts";

const OUTPUT_LINES_SHOWN = 20;
const TESTS_SHOWN = 3;
const MUTANTS_IN_BRIEF = 10;

export function observeRound(round: Round): Observation & { facts: Rows; tell(): Sensed } {
  const facts = mutationFacts(round);
  const [corrida] = facts.corrida_mutacion;
  const json = { esquema: "oracle.mutar-codigo/v1", corrida, resumen: tally(round), mutantes: round.results };
  const tell = (): Sensed => ({
    lines: [...roundLines(round, false)],
    brief: briefOf(round),
    json,
    sources: markedSources(round),
  });
  const ofTheHarness = ["corrida_mutacion", "objetivo_mutado", "mutante_sin_juicio"];
  // The measures on the mutants of measures read a relation of the same name.
  return { kind: "observation", catalog: CATALOG, facts, without: ["mutants-of-measures"], ofTheHarness, tell };
}

function briefOf(round: Round): Brief {
  const told = new Set<Json>(
    countedIn(round).filter((each) => hasSurvived(each) || isUnjudged(each)).map(({ id }) => id),
  );
  return { leading: [...roundLines(round, true)], trailing: [], tells: (fact) => told.has(fact.get("id") ?? null) };
}

function hasSurvived({ estado, causa }: Result): boolean {
  return estado === "pasaron" && causa === "";
}

function tally(round: Round): Tally {
  const { results } = round;
  const counted = countedIn(round);
  const count = (isOfKind: (result: Result) => boolean): number => counted.filter(isOfKind).length;
  const doesNotLoad = ({ causa }: Result): boolean => causa === "no_compila" || causa === "no_importa";
  return {
    mutantes: counted.length,
    muertos: count(({ murio }) => murio),
    sobrevivientes: count(hasSurvived),
    sin_cobertura: count(({ causa }) => causa === "sin_cobertura"),
    no_cargan: count(doesNotLoad),
    errores_arnes: count((result) => result.error_arnes && !doesNotLoad(result)),
    timeouts: count(({ timeout }) => timeout),
    equivalentes: results.filter((result) => result.equivalente_declarado).length,
    inviables: results.filter((result) => result.inviable && !result.equivalente_declarado).length,
  };
}

function* roundLines(round: Round, isBrief: boolean): Iterable<TextLine> {
  const { baseline, results } = round;
  const counted = countedIn(round);
  const more = round.sitios_sin_usar ? [words.moreOperators(round.sitios_sin_usar)] : [];
  if (!baseline) return yield* [{ tone: "warning", text: words.nothingToMutate(round.total_sitios) }, ...more];
  if (baseline.estado !== "pasaron") {
    yield { tone: "bad", text: joined(words.redBaseline, words.ending(baseline)) };
    return yield* [...outputLines(baseline), words.baselineHelp, ...notImportable(baseline, round)];
  }
  const most = isBrief ? MUTANTS_IN_BRIEF : Infinity;
  const survivors = counted.filter(hasSurvived);
  yield* firstFew(survivors.map(survivorLines), most);
  if (isBrief && survivors.length > 0) yield joined("  ", briefWords.next, words.killIt);
  yield* firstFew(counted.filter(isUnjudged).map((result, i) => unjudgedLines(result, i === 0)), most);
  for (const { id, cambio } of isBrief ? [] : results.filter((result) => result.inviable)) {
    yield { tone: "quiet", text: joined(words.unviable, mutatorName(id), `: ${cambio}`) };
  }
  yield* otherFailureCode(counted);
  yield* round.notas.map((note) => words.notes[note]);
  for (const path of round.bytecode_viejo ?? []) yield { tone: "warning", text: words.staleBytecode(path) };
  yield* more;
  yield words.tally(tally(round));
  if (round.reutilizados > 0) yield words.reused(round.reutilizados);
  if (round.parcial) yield { tone: "warning", text: words.partial(results.length, round.total_sitios) };
}

function* survivorLines(result: Result): Iterable<TextLine> {
  yield { tone: "bad", text: joined(words.survivor, mutatorName(result.id)) };
  yield* [...diffLines(result), ...testLines(result)];
}

function* unjudgedLines(result: Result, showsOutput: boolean): Iterable<TextLine> {
  yield { tone: "warning", text: joined(words.unjudged, mutatorName(result.id), ": ", words.ending(result)) };
  yield* [...diffLines(result), ...showsOutput ? outputLines(result) : []];
}

/** Nothing was killed, and the command that failed always exited alike. */
function otherFailureCode(results: readonly Result[]): TextLine[] {
  const failed = results.filter(({ error_arnes, causa }) => error_arnes && causa === "");
  const [code, ...others] = new Set(failed.map(({ codigo_salida }) => codigo_salida));
  const isLikely = code > 1 && code < 100 && others.length === 0 && !results.some(({ murio }) => murio);
  return isLikely ? [words.otherFailureCode(code)] : [];
}

/** The copy adds nothing to Python's path, so a target's package that is not installed is missing there too. */
function notImportable({ salida }: Outcome, { objetivos }: Round): TextLine[] {
  const name = /No module named '(\w+)'/.exec(salida)?.[1];
  const holder = new RegExp(`^(.+?)/${name}(/.*)?\\.py$`);
  const folder = name && objetivos.map(({ archivo }) => holder.exec(archivo)?.[1]).find(Boolean);
  return name && folder ? [words.notImportable(name, folder)] : [];
}

function diffLines({ diff }: Result): TextLine[] {
  return diff.split("\n").map(diffLine);
}

function testLines({ tests, total_tests = 0 }: Result): TextLine[] {
  return tests?.length ? [{ tone: "quiet", text: words.ranBy(tests.slice(0, TESTS_SHOWN), total_tests) }] : [];
}

function outputLines({ salida }: Outcome): TextLine[] {
  const lines = salida.split(/\r?\n/).filter((line) => line.trim() !== "").slice(-OUTPUT_LINES_SHOWN);
  return lines.map((line) => ({ tone: "quiet", text: outputLine(line.slice(0, 300)) }));
}
