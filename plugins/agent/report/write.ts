/** Has the model write its report, and write it again for as long as the measures object and tries are left. */
import type { Project } from "../../../app/project/project.ts";
import type { Decision } from "../../../app/verdict/model.ts";
import { clipped } from "../loose.ts";
import { evidenceText, REPORT_FORMAT, REPORTER } from "../loop/prompts.ts";
import type { Pursuit } from "../loop/pursue.ts";
import { type Session, tell } from "../session.ts";
import { recordFacts } from "./claims.ts";
import { type Draft, draftOf } from "./draft.ts";
import { senseDraft, type Sensing } from "./facts.ts";
import { editedSinceTests } from "./stale.ts";
import { judge, objections, witnessesTagged } from "./verdict.ts";

const REWRITES = 2;

export async function writeReport(
  session: Session,
  { objective, notes }: Pursuit,
  project?: Project,
): Promise<Sensing & { draft: Draft }> {
  const { model, ledger, tools } = session;
  const { outputs } = ledger;
  const edits = editedSinceTests(ledger, session.workspace).map((editado) => ({ editado }));
  let draft: Draft | undefined;
  let complaint = "";
  for (let rewrites = 0;; rewrites++) {
    const earlier = draft;
    const reply = await model.ask(REPORTER, REPORT_FORMAT, (room) =>
      [
        `Objective: ${clipped(objective, room * 0.2)}`,
        `Notes (not evidence):\n${clipped(notes.join("\n"), room * 0.15)}`,
        evidenceText(outputs, room * 0.4),
        ...earlier ? [`Your last report:\n${clipped(earlier.text, room * 0.15)}`, clipped(complaint, room * 0.1)] : [],
        earlier ? "Write the report again, mended." : "Write the report.",
      ].join("\n\n"));
    draft = draftOf(reply, earlier);
    const { facts, sums } = await senseDraft(draft, objective, outputs, ledger.executions);
    const record = recordFacts(draft, objective, ledger, [...tools.keys()]);
    const sensing = { facts: { ...facts, ...record, edicion_sin_probar: edits }, sums };
    const verdict = judge(sensing.facts, project);
    if (verdict.exitCode !== 1 || rewrites === REWRITES || outputs.length === 0) return { ...sensing, draft };
    tell(session, { type: "rewrite", objections: objections(verdict) });
    complaint = complaintOf(verdict, sensing);
  }
}

function complaintOf(verdict: Decision, { sums, facts }: Sensing): string {
  const figures = (tag: string): string =>
    [...new Set(witnessesTagged(verdict, tag).map((row) => row.texto))].join("; ");
  const arithmetic = `Declared arithmetic does not hold:\n${sums.map(({ en }) => en).join("\n")}`;
  const lastRuns = facts.corrida_impresa?.filter(({ vigente }) => vigente).map((run) => run.renglon_fuente) ?? [];
  const calls = facts.uso_de_herramienta?.filter(({ ultima }) => ultima !== "")
    .map(({ herramienta, llamadas, tropiezos }) =>
      `${herramienta} ran ${llamadas} time(s), with ${tropiezos} failure(s)`
    );
  const started = facts.uso_de_herramienta?.find(({ delega }) => delega)?.llamadas ?? 0;
  const record = `The record of calls is: ${calls?.join("; ") || "(none)"}. It belies this, so correct it:`;
  const adviceByTag: Record<string, string> = {
    unbacked: `No program printed these figures, so leave them out: ${figures("unbacked") || "(the report is empty)"}`,
    echoed: `You typed these figures into the code, so they were not computed; leave them out: ${figures("echoed")}`,
    arithmetic,
    unchecked: arithmetic,
    unquoted: "The report must quote the result exactly as a program printed it.",
    belied: `The last run of the tests printed: ${
      lastRuns.join("; ")
    }\nIt belies this, so say instead what still fails: ${figures("belied")}`,
    unsaid: `Say that tests still fail. Their last run printed: ${lastRuns.join("; ")}`,
    stale: `Code was edited after the tests last ran. Say that they were not run again, in place of: ${
      figures("stale")
    }`,
    untested: `No test was run, so do not say: ${figures("untested")}`,
    other_agents: `Only ${started} other agent(s) were started, so do not say: ${figures("other_agents")}`,
    credited_tool: `${record} ${figures("credited_tool")}`,
    blamed_tool: `${record} ${figures("blamed_tool")}`,
    cut: "The report was cut off. Make it much shorter.",
  };
  const adviceOn = (id: string): string =>
    verdict.notes.get(id)?.tags.map((tag) => adviceByTag[tag]).find(Boolean) ?? `It fails the measure ${id}.`;
  return [...new Set(objections(verdict).map(adviceOn))].join("\n");
}
