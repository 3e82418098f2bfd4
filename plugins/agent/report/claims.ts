/** What a report says of the work behind it, beside the ledger, as rows. */
import { agentClaimsIn, fixFacts, toolClaimsIn, troublesIn } from "../../../app/claims/mod.ts";
import type { Relations, Rows } from "../../../catalogs/agent/embedded.ts";
import { mayHaveTested } from "./checks.ts";
import type { Draft } from "./draft.ts";
import type { Ledger } from "./ledger.ts";
import { REPORT_FILE } from "../messages.ts";

type Action = Relations["accion_de_agente"];

/** The tools that run code, taken together. A report for a person seldom names one. */
const SANDBOX = "sandbox";
const RUNS_CODE = ["ejecucion", "comando"];
/** Elsewhere, `2 failed` may be a line of the data. */
const TO_MEND = /\b(?:fix|bug|debug|repair|implement|refactor|tests\b|arregl|corrig|correg|repar[ae]|depur|pruebas)/i;
const ALIASES = {
  [SANDBOX]:
    /\b(?:sandbox|code execution|(?:python )?interpreter|execution environment|ejecuci[oó]n de c[oó]digo|int[eé]rprete(?: de python)?|entorno de ejecuci[oó]n)\b|(?<=\b(?:run|execute|ejecutar) )(?:any |ningún )?(?:code|código)(?=[.,;])/gi,
};

/** `offered` names the tools of the run. */
export function recordFacts(draft: Draft, objective: string, ledger: Ledger, offered: readonly string[]): Rows {
  const report = { file: REPORT_FILE.es, text: draft.text };
  const { actions, executions, outputs } = ledger;
  const names = [...new Set([...offered, ...actions.map(({ herramienta }) => herramienta)])]
    .filter((name) => /^\w+$/.test(name) && name !== SANDBOX);
  const uses = [
    ...names.map((name) => useOf(name, actions.filter(({ herramienta }) => herramienta === name))),
    useOf(SANDBOX, actions.filter(({ clase }) => RUNS_CODE.includes(clase))),
  ];
  // The objective may tell the agent to use other agents, which makes them no part of its data.
  const data = [objective.replace(/(?:sub-?|other |otros )agent/gi, ""), ...outputs.map(({ text }) => text)].join("\n");
  return {
    ...fixFacts(report, executions),
    informe_de_arreglo: TO_MEND.test(objective) ? [{ reparos: troublesIn(report.text) }] : [],
    comprobacion_de_agente: executions.filter(mayHaveTested).map(({ action }) => ({ numero: action })),
    afirmacion_de_agentes: agentClaimsIn(report.text, report.file, data),
    afirmacion_de_herramienta: toolClaimsIn(report.text, report.file, [...names, SANDBOX], ALIASES),
    // A call that was turned down started no agent.
    uso_de_herramienta: uses.map((use) => use.delega ? { ...use, llamadas: ledger.delegations } : use),
  };
}

function useOf(herramienta: string, calls: readonly Action[]): Relations["uso_de_herramienta"] {
  return {
    herramienta,
    llamadas: calls.filter(({ resultado }) => resultado === "bien" || resultado === "falla").length,
    delega: herramienta === "delegate",
    con_resultados: true,
    tropiezos: calls.filter(({ resultado }) => resultado !== "bien").length,
    ultima: calls.at(-1)?.resultado ?? "",
  };
}
