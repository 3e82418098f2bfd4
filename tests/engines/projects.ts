/** Small projects, and what the command says of them. */
import { openProject } from "../../app/project/project.ts";
import { diagnosticsOf } from "../../core/diagnostic.ts";
import { judgeGiven } from "../../plugins/measures/judge.ts";
import { worded } from "../../report/messages.ts";
import { config } from "../support/project.ts";

/** `clauses` are parted by " / ". The summary and the threshold are those of a rule that allows no row, unless given. */
export function measure(id, clauses) {
  const lines = clauses.split(" / ");
  const closing = lines.filter((line) => /^(threshold|requires) /.test(line));
  const body = [
    ...lines.filter((line) => !closing.includes(line)).map((line) =>
      /^(key|aggregate) /.test(line) ? `    ${line}` : line
    ),
    ...lines.some((line) => line.startsWith("summary ")) ? [] : ["summary count(1)"],
    ...closing[0]?.startsWith("threshold ") ? [] : ["threshold <= 0 by contract"],
    ...closing,
    'blind_spot "the rest"',
  ];
  return { [`catalogs/${id}.oracle`]: `measure ${id}:\n${body.map((line) => `    ${line}\n`).join("")}` };
}

/** `measures` has each one's clauses by its id. */
export function project(measures, settings) {
  return Object.assign(config(settings), ...Object.entries(measures).map(([id, clauses]) => measure(id, clauses)));
}

export const ENGLISH = ["--lang", "en"];

/** Why `judge` could not judge, found without starting the command. `input` has its flags by their names in the code. */
export async function complaintOf(folder, input, status = () => {}) {
  const opened = await openProject(folder.path, {});
  const context = { project: () => opened, signal: new AbortController().signal, progress: { status } };
  try {
    const { errors } = await judgeGiven({ evidence: [], ids: [], keys: [], ...input }, context);
    return errors[0]?.diagnostic.message.en;
  } catch (error) {
    return worded(diagnosticsOf(error)[0]).en;
  } finally {
    opened.close();
  }
}
