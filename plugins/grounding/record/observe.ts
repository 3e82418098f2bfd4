/** A report against the record of the work behind it, as rows. */
import { agentClaimsIn, fixFacts, toolClaimsIn } from "../../../app/claims/mod.ts";
import { CATALOG, type Rows } from "../../../catalogs/record/embedded.ts";
import type { Message } from "../../../core/diagnostic.ts";
import type { SourceText } from "../../../dsl/document.ts";
import { argumentsOf, objectOf, textOf, textsOf, wrong } from "../arguments.ts";
import type { Sensed } from "../../../report/model.ts";
import { afterTheReds, type Comparison } from "../observation.ts";
import type { RecordCheck } from "./input.ts";
import { messages } from "./messages.ts";
import { unprintedFigures } from "./sums.ts";
import { countedUse } from "./uses.ts";

type OfEvidence = "check_derivation" | "check_fix_claims";

export function observeRecord(name: RecordCheck, given: unknown): Comparison {
  if (name === "check_derivation" || name === "check_fix_claims") {
    const args = argumentsOf(given, ["report", "evidence"]);
    const report = { file: "report", text: textOf(args.report, "report") };
    const evidence = textsOf(args.evidence, "evidence").map((text, i) => ({ file: `evidence[${i}]`, text }));
    return observeEvidence(name, report, evidence);
  }
  const args = argumentsOf(given, ["report", "tool_calls", ...name === "check_process_claims" ? [] : ["tool_names"]]);
  const report = { file: "report", text: textOf(args.report, "report") };
  return observeCalls(name, report, args.tool_calls, textsOf(args.tool_names ?? [], "tool_names"));
}

export function observeEvidence(name: OfEvidence, report: SourceText, evidence: readonly SourceText[]): Comparison {
  if (name === "check_derivation") {
    const rows = unprintedFigures(report, evidence);
    const sums = rows.filter(({ sumandos }) => sumandos > 0).map(({ texto, suma }) => messages.sum(texto, suma));
    return compared(report, { cifra_sin_imprimir: rows }, [messages.unprinted(rows.length, sums.length), ...sums]);
  }
  const facts = fixFacts(report, evidence);
  const last = facts.corrida_impresa.filter(({ vigente }) => vigente).map(messages.lastRun);
  if (last.length === 0) return compared(report, facts, [messages.noRun]);
  // A run that gives no counts is a run all the same.
  return { ...compared(report, facts, last), without: ["unseen_run"] };
}

/** With no `names`, the tools looked for are those of `counts`. */
export function observeCalls(
  name: Exclude<RecordCheck, OfEvidence>,
  report: SourceText,
  counts: unknown,
  names: readonly string[],
): Comparison {
  const calls = new Map(
    Object.entries(objectOf(counts, "tool_calls")).map(([tool, count]) => [tool, countOf(tool, count)]),
  );
  const sought = [...new Set(names.length > 0 ? names : calls.keys())].filter((each) => each.trim() !== "");
  const uses = [...new Set([...calls.keys(), ...sought])].map((tool) => countedUse(tool, calls.get(tool) ?? 0));
  const claims = toolClaimsIn(report.text, report.file, sought);
  const facts = { uso_de_herramienta: uses, afirmacion_de_herramienta: claims };
  const named = uses.filter((use) => claims.some(({ herramienta }) => herramienta === use.herramienta))
    .map(({ herramienta, llamadas }) => messages.called(herramienta, llamadas));
  if (name === "check_tool_failure_claims") return { ...compared(report, facts, named), without: ["credited_tool"] };
  const delegations = uses.filter(({ delega }) => delega).reduce((total, { llamadas }) => total + llamadas, 0);
  const withAgents = { ...facts, afirmacion_de_agentes: agentClaimsIn(report.text, report.file) };
  return { ...compared(report, withAgents, [messages.delegations(delegations), ...named]), without: ["blamed_tool"] };
}

function countOf(tool: string, given: unknown): number {
  const isCount = ["number", "bigint", "string"].includes(typeof given) && /^\d{1,15}$/.test(String(given));
  return isCount ? Number(given) : wrong(`tool_calls.${tool}`, messages.aCount, given);
}

function compared({ file, text }: SourceText, rows: Rows, lines: readonly Message[]): Comparison {
  const facts = { ...rows, informe_cotejado: [{ archivo: file, caracteres: text.trim().length }] };
  const tell = (): Sensed => ({ lines, brief: afterTheReds(lines), json: { hechos: facts } });
  return { kind: "observation", catalog: CATALOG, facts, lines, tell };
}
