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

type FindingRow = Relations["turno_hallazgo"];

const MOST_FINDINGS = 200;
const LONGEST_PROOF = 200;
const OF_A_RUN = ["diff_suite", "diff_corrida", "diff_sin_juicio", "diff_fallo", "diff_presupuesto"];

export function findingRows(decision: Decision, accepted: readonly Accepted[]): FindingRow[] {
  const plain = (peso: string, text: Message): FindingRow => (
    { peso, regla: "", de_una_corrida: false, es_de_tests: false, ...wordedAs("detalle", text) }
  );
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
        es_de_tests: relations.includes("diff_fallo") || finding.notes.tags.includes("until-run"),
      };
    }),
  ];
}

/** The check itself could not go on. */
export function faultRow({ diagnostics: [first] }: Fault): FindingRow {
  const detail = wordedAs("detalle", joined(words.unjudged, ": ", worded(first)));
  return { peso: "unjudged", regla: "", de_una_corrida: true, es_de_tests: false, ...detail };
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

/** The total, and then each suite. */
export function runRows({ diff_suite = [] }: Rows): RunRow[] {
  const suites = diff_suite.map(({ pasaron, fallaron, pasaron_antes, fin_antes }) => ({
    es_el_total: false,
    pasaron,
    fallaron,
    reparados: fin_antes === "not_run" || fallaron === 0 ? 0 : Math.max(0, pasaron - pasaron_antes),
  }));
  const sum = (field: "pasaron" | "fallaron" | "reparados"): number =>
    suites.reduce((total, suite) => total + suite[field], 0);
  return [
    { es_el_total: true, pasaron: sum("pasaron"), fallaron: sum("fallaron"), reparados: sum("reparados") },
    ...suites,
  ];
}
