/** What a reviewer reads: the acceptances, one list of findings, and what was not looked at. */
import { quoted } from "../../app/system/quote.ts";
import type { Decision, Facts } from "../../app/verdict/model.ts";
import type { Rows } from "../../catalogs/check/embedded.ts";
import { type Message, say } from "../../core/diagnostic.ts";
import { measureName } from "../../core/names.ts";
import { joined, listed } from "../../report/messages.ts";
import type { Sensed, TextLine } from "../../report/model.ts";
import { porqueOf } from "../../report/verdict.ts";
import type { Accepted } from "./accepting.ts";
import { type Finding, findingsOf, namesOf } from "./findings.ts";
import { words } from "./messages.ts";
import type { Change } from "./model.ts";
import { commandText, proofOf, reproducing } from "./proof.ts";

/** Of one measure in one file, and of advice in all. `--verbose` has the rest. */
const ALIKE_SHOWN = 3;
const ADVICE_SHOWN = 10;
const FILES_NAMED = 4;
const MARKS = { fails: "✗", unjudged: "?", shadowed: "!", advice: "·" } as const;

export interface Checked {
  readonly change: Change;
  readonly facts: Facts;
  readonly accepted: readonly Accepted[];
  readonly isQuick: boolean;
  /** The base is the tree as an agent's turn began, and the agent may have no leave to commit. */
  readonly isSnapshot?: boolean;
  /** Nobody named that base: an open turn made it the default. */
  readonly isTurnAssumed?: boolean;
  readonly isVerbose?: boolean;
}

export function tellOf(checked: Checked): (decision: Decision) => Sensed {
  const { change, facts, accepted, isQuick } = checked;
  return (decision) => {
    const findings = findingsOf(decision);
    const ran = (facts as Rows).diff_suite ?? [];
    return {
      isWhole: true,
      lines: [
        ...acceptanceLines(accepted, checked.isVerbose ? Infinity : ALIKE_SHOWN),
        ...listLines(findings.filter(({ weight }) => weight !== "advice"), checked, Infinity),
        ...listLines(findings.filter(({ weight }) => weight === "advice"), checked, ADVICE_SHOWN),
        words.compared(change.files.length, change.base, change.fork.slice(0, 10)),
        ...ran.map(({ comando, pasaron, fallaron }) => words.ran(comando, pasaron, fallaron)),
        ...mutantLines(facts),
        words.notLookedAt,
        ...unseenLines(checked).map((line) => joined("  · ", line)),
        "",
        ...howToAccept(findings, checked),
        verdictLine(decision, findings, checked),
      ],
      json: {
        esquema: "oracle.comprobar/v1",
        base: change.base,
        commit_base: change.fork,
        rapido: isQuick,
        hallazgos: findings.map((finding) => findingJson(finding, change)),
        aceptaciones: accepted.map(({ findings }, i) => ({
          ...facts.diff_aceptacion[i],
          hallazgos: findings.map((finding) => findingJson(finding, change)),
        })),
        no_mirado: unseenLines(checked).map(({ es, en }) => ({ motivo: es, motivo_en: en })),
      },
    };
  };
}

/** For the first finding that can be accepted. */
export function howToAccept(findings: readonly Finding[], { isSnapshot, change }: Checked): Message[] {
  const finding = findings.find((each) => each.weight === "fails" && namesOf(each).length > 0 && each.file);
  if (!finding) return [];
  const { file } = finding;
  const [rule] = namesOf(finding);
  return isSnapshot
    ? [words.howToAcceptInATurn(rule, quoted(file), quoted(change.base))]
    : [words.howToAccept(rule, /\s/.test(file) ? `"${file}"` : file)];
}

function placeOf({ file, row }: Finding): string {
  return file === "" ? "" : `${file}${row.linea ? `:${row.linea}` : ""}  `;
}

function findingJson(finding: Finding, change: Change): Record<string, unknown> {
  const { verdict, notes, row, weight } = finding;
  const { es, en } = porqueOf(verdict);
  const about = { medida: verdict.measure.id, regla: notes.rule ?? "", peso: weight, porque: es, porque_en: en };
  return { ...row, ...about, reproduce: reproducing(finding, change) };
}

function proofLines(finding: Finding): Message[] {
  return proofOf(finding).map(([field, value]) => joined(field, ": ", value));
}

function* listLines(findings: readonly Finding[], { change, isVerbose }: Checked, most: number): Iterable<TextLine> {
  // The cases of a parametrised test, or the mutants of one line, are one thing to a reader.
  const atOnePlace = Map.groupBy(findings, (each) => `${each.verdict.measure.id} ${placeOf(each)}`);
  const groups = Map.groupBy(
    [...atOnePlace.values()].map(([first]) => first),
    ({ verdict, file }) => `${verdict.measure.id} ${file}`,
  );
  const few = [...groups.values()].flatMap((alike) => alike.slice(0, ALIKE_SHOWN)).slice(0, most);
  const shown = isVerbose ? findings : few;
  for (const finding of shown) {
    const { verdict, weight } = finding;
    const what = verdict.measure.porque === "" ? measureName(verdict.measure.id) : porqueOf(verdict);
    const name = weight === "advice" || namesOf(finding).length === 0 ? "" : ` [${namesOf(finding)[0]}]`;
    const head = joined(
      `${MARKS[weight]} ${placeOf(finding)}`,
      what,
      name,
      weight === "shadowed" ? words.shadowed : "",
    );
    const command = reproducing(finding, change);
    yield { tone: weight === "fails" ? "bad" : "warning", text: head };
    yield* proofLines(finding).map((line) => joined("    ", line));
    if (command !== "") yield { tone: "quiet", text: joined("    $ ", commandText(command)) };
  }
  if (shown.length < findings.length) yield words.more(findings.length - shown.length);
  if (shown.length > 0) yield "";
}

function* acceptanceLines(all: readonly Accepted[], most: number): Iterable<TextLine> {
  for (const { acceptance, findings } of all) {
    yield { tone: "warning", text: words.accepted(acceptance, findings.length) };
    for (const finding of findings.slice(0, most)) {
      yield joined(
        `    ${placeOf(finding)}`,
        listed([porqueOf(finding.verdict), ...proofLines(finding).slice(0, 1)], "; "),
      );
    }
    if (findings.length > most) yield joined("    ", words.more(findings.length - most));
  }
  if (all.length > 0) yield "";
}

export function mutantLines({ diff_mutante = [] }: Rows): Message[] {
  const count = (...fates: string[]): number => diff_mutante.filter(({ ahora }) => fates.includes(ahora)).length;
  return diff_mutante.length === 0
    ? []
    : [words.mutants(diff_mutante.length, count("killed"), count("survived", "unreached"), count("unreached"))];
}

export function unseenLines({ facts, isQuick, isTurnAssumed }: Checked): Message[] {
  const { diff_sin_mirar = [], diff_test_roto = [], diff_suite = [], diff_ilegible = [] } = facts as Rows;
  const byReason = [...Map.groupBy(diff_sin_mirar, ({ motivo }) => motivo).values()].map((alike) =>
    joined(named(alike.map(({ archivo }) => archivo)), say(alike[0].motivo, alike[0].motivo_en))
  );
  const missing = [...diff_test_roto, ...(facts as Rows).diff_fallo_acallado ?? []].filter(({ nombre_quitado }) =>
    nombre_quitado !== ""
  );
  const unparsed = diff_ilegible.filter(({ ya_lo_era }) => ya_lo_era).map(({ archivo }) => archivo);
  return [
    ...isTurnAssumed ? [words.beforeTheTurn] : [],
    ...isQuick ? [words.nothingRan] : [],
    ...byReason,
    ...unparsed.length > 0 ? [joined(named(unparsed), words.neverParsed)] : [],
    ...[...Map.groupBy(missing, ({ archivo }) => archivo)].map(([file, tests]) =>
      joined(
        named([file]),
        words.missingNames(tests.map(({ test }) => test), [...new Set(tests.map((each) => each.nombre_quitado))]),
      )
    ),
    ...diff_suite.filter(({ pasaron, archivos_del_cambio }) => pasaron === 0 && archivos_del_cambio === 0)
      .map(({ comando, detalle }) => words.suiteDidNotRun(comando, detalle)),
    words.limits,
  ];
}

function named(files: readonly string[]): string {
  const all = [...new Set(files)].filter(Boolean);
  return all.length === 0
    ? ""
    : `${all.slice(0, FILES_NAMED).join(", ")}${all.length > FILES_NAMED ? ` (+${all.length - FILES_NAMED})` : ""}: `;
}

function verdictLine(
  { exitCode, failedStages }: Decision,
  findings: readonly Finding[],
  { accepted, isQuick }: Checked,
): TextLine {
  const excused = new Set(accepted.flatMap((each) => each.findings)).size;
  if (exitCode === 0) return { tone: "good", text: words.green(isQuick, excused) };
  // A project's measure may be red with no row to show.
  const count = findings.filter(({ weight }) => weight === "fails").length;
  const measures = failedStages.flatMap((stage) => stage.measures).filter((id) =>
    !findings.some(({ verdict }) => verdict.measure.id === id)
  );
  return {
    tone: "bad",
    text: joined(
      exitCode === 1 ? words.red(count) : words.unjudged,
      ...measures.map((id) => joined(" · ", measureName(id))),
    ),
  };
}
