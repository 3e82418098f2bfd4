/** A check's outcome, as the rows that judge a turn. */
import type { RunRow } from "../../../app/claims/mod.ts";
import { wordedAs } from "../../../app/verdict/facts.ts";
import type { Decision } from "../../../app/verdict/model.ts";
import type { Rows } from "../../../catalogs/check/embedded.ts";
import type { Relations } from "../../../catalogs/turn/embedded.ts";
import { type Fault, type Lang, type Message, say } from "../../../core/diagnostic.ts";
import { relationsRead } from "../../../core/measure/plan.ts";
import { joined, worded } from "../../../report/messages.ts";
import { cellsIn, porqueOf } from "../../../report/verdict.ts";
import type { Accepted } from "../accepting.ts";
import { type Finding, findingsOf, namesOf, stands } from "../findings.ts";
import { FIELD_NAMES, words } from "../messages.ts";
import type { PassingInPlace } from "./in_place.ts";

type FindingRow = Relations["turno_hallazgo"];

const MOST_FINDINGS = 200;
const LONGEST_PROOF = 200;
const OF_A_FAILURE = ["diff_fallo", "diff_fallo_acallado"];
const OF_A_RUN = ["diff_suite", "diff_corrida", "diff_sin_juicio", "diff_fallo", "diff_presupuesto"];

function plain(peso: string, text: Message): FindingRow {
  const traits = { de_una_corrida: false, es_de_tests: false, es_un_test_nuevo: false };
  return { peso, regla: "", ...traits, ...wordedAs("detalle", text) };
}

export function findingRows(decision: Decision, accepted: readonly Accepted[]): FindingRow[] {
  const findings = findingsOf(decision);
  // A project's measure may be red, or raise, with no row to show.
  const unshown = decision.failedStages.flatMap(({ measures }) => measures)
    .filter((id) => !findings.some((each) => stands(each) && each.verdict.measure.id === id));
  return [
    ...accepted.map(({ acceptance, findings }) => plain("accepted", words.accepted(acceptance, findings.length))),
    ...unshown.map((id) => plain("fails", say(id, id))),
    ...findings.slice(0, MOST_FINDINGS).map((finding) => {
      const relations = relationsRead(finding.verdict.measure);
      return {
        ...plain(finding.weight, findingText(finding)),
        regla: namesOf(finding).at(0) ?? "",
        de_una_corrida: relations.some((name) => OF_A_RUN.includes(name)),
        es_de_tests: relations.some((name) => OF_A_FAILURE.includes(name)) || finding.notes.tags.includes("until-run"),
        es_un_test_nuevo: relations.includes("diff_fallo") && finding.row.antes === "absent",
      };
    }),
  ];
}

/** The check itself could not go on. */
export function faultRow({ diagnostics: [first] }: Fault): FindingRow {
  return { ...plain("unjudged", joined(words.unjudged, ": ", worded(first))), de_una_corrida: true };
}

/** For a language whose tests no sensor reads. */
export function deletedTestRow(path: string): FindingRow {
  return { ...plain("advice", joined(path, " ", words.testFileDeleted)), es_de_tests: true };
}

function findingText(finding: Finding): Message {
  const { verdict, notes, row, file } = finding;
  const proof = (lang: Lang): string => {
    const cells = cellsIn(lang, Object.entries(row));
    const named = (field: string): string => lang === "en" && FIELD_NAMES[field] || field.replaceAll("_", " ");
    const text = (notes.show ?? []).filter((field) => (cells.get(field) ?? "") !== "")
      .map((field, index) =>
        index === 0 && typeof cells.get(field) === "string" ? cells.get(field) : `${named(field)}: ${cells.get(field)}`
      ).join("; ");
    return text === "" ? "" : `: ${text.replace(/\s+/g, " ").slice(0, LONGEST_PROOF).toWellFormed()}`;
  };
  const place = file === "" || file === "." ? "" : `${file}${row.linea ? `:${row.linea}` : ""} `;
  const [rule] = stands(finding) ? namesOf(finding) : [];
  return joined(place, porqueOf(verdict), say(proof("es"), proof("en")), rule ? ` [${rule}]` : "");
}

/** `runs` are the total, and then each suite. One whose tests could not even start shows nothing of them. */
export function outcomeOf(
  { diff_suite = [], diff_fallo = [], diff_fallo_acallado = [] }: Rows,
  inPlace: PassingInPlace,
): { runs: RunRow[]; failing: string[]; silenced: string[] } {
  const quiet = diff_fallo_acallado.filter(({ nombre_quitado }) => nombre_quitado === "");
  const silenced = quiet.filter(({ destino_en }) => !destino_en.endsWith("rewritten"));
  const rewritten = quiet.filter((row) => !silenced.includes(row) && row.causa !== "setup" && !row.paso_al_repetir);
  const passing = new Set([...inPlace.values()].flat());
  const named = diff_fallo.filter((row) => row.test !== "");
  const judged = diff_suite.filter(({ pasaron, archivo }) =>
    pasaron > 0 || named.some((row) => archivo === "." || row.archivo.startsWith(`${archivo}/`))
  );
  const suites = judged.map(({ comando, pasaron, fallaron, pasaron_antes, fin_antes }) => {
    const onlyInTheCopy = Math.min(fallaron, inPlace.get(comando)?.length ?? 0);
    return {
      es_el_total: false,
      pasaron: pasaron + onlyInTheCopy,
      fallaron: fallaron - onlyInTheCopy,
      reparados: fin_antes === "not_run" || fallaron + quiet.length === 0
        ? 0
        : Math.max(0, pasaron - pasaron_antes - rewritten.length),
    };
  });
  const sum = (field: "pasaron" | "fallaron" | "reparados"): number =>
    suites.reduce((total, suite) => total + suite[field], 0);
  const total = { es_el_total: true, pasaron: sum("pasaron"), fallaron: sum("fallaron"), reparados: sum("reparados") };
  const names = (rows: ReadonlyArray<{ test: string; archivo: string }>): string[] =>
    rows.slice(0, MOST_FINDINGS).map(({ test, archivo }) => test || archivo);
  const failing = diff_fallo.filter((row) => !passing.has(row));
  return { runs: [total, ...suites], failing: names(failing), silenced: names(silenced) };
}
