/** Small projects, and what the command says of them. */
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
