/** Has the model write its report, and write it again for as long as the measures object and tries are left. */
import type { Project } from "../../../app/project/project.ts";
import type { JudgeReport } from "../../../report/model.ts";
import { clipped } from "../loose.ts";
import { evidenceText, REPORT_FORMAT, REPORTER } from "../loop/prompts.ts";
import type { Pursuit } from "../loop/pursue.ts";
import { type Session, tell } from "../session.ts";
import { type Draft, draftOf } from "./draft.ts";
import { senseDraft, type Sensing } from "./facts.ts";
import { CUT, ECHOED, FALSE_SUM, judge, objections, UNBACKED, UNQUOTED, UNREAD_SUM, witnessesOf } from "./verdict.ts";

const REWRITES = 2;

export async function writeReport(
  session: Session,
  { objective, notes }: Pursuit,
  project?: Project,
): Promise<Sensing & { draft: Draft }> {
  const { model, ledger: { outputs } } = session;
  let draft: Draft | undefined, complaint = "";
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
    const sensing = await senseDraft(draft, objective, outputs), verdict = judge(sensing.facts, project);
    if (verdict.exitCode !== 1 || rewrites === REWRITES || outputs.length === 0) return { ...sensing, draft };
    tell(session, { type: "rewrite", objections: objections(verdict) });
    complaint = complaintOf(verdict, sensing);
  }
}

function complaintOf(verdict: JudgeReport, { sums }: Sensing): string {
  const figures = (id: string): string => [...new Set(witnessesOf(verdict, id).map(({ texto }) => texto))].join("; ");
  const arithmetic = `Declared arithmetic does not hold:\n${sums.map(({ en }) => en).join("\n")}`;
  const advice: Record<string, string> = {
    [UNBACKED]: `No program printed these figures, so leave them out: ${figures(UNBACKED) || "(the report is empty)"}`,
    [ECHOED]: `You typed these figures into the code, so they were not computed; leave them out: ${figures(ECHOED)}`,
    [FALSE_SUM]: arithmetic,
    [UNREAD_SUM]: arithmetic,
    [UNQUOTED]: "The report must quote the result exactly as a program printed it.",
    [CUT]: "The report was cut off. Make it much shorter.",
  };
  return [...new Set(objections(verdict).map((id) => advice[id] ?? `It fails the measure ${id}.`))].join("\n");
}
