import { witnessCount } from "../../core/engine/frame.ts";
import type { Lang } from "../../core/diagnostic.ts";
import { largest } from "../../core/lists.ts";
import { pageWords } from "../messages.ts";
import { harmless } from "../text/terminal.ts";
import { type Check, firstWitnesses, MARKS, preamble, type VerdictReport } from "./checks.ts";

const WITNESSES_SHOWN = 10;

/** Text that makes no link, mention, markup or table cell. */
export function plain(text: string): string {
  return harmless(text).replace(/[\\`*_[\]|~#!$]|(?<=\w):(?=\/)|(?<=www)\./g, "\\$&").replace(
    /[&<>]/g,
    (character) => `&#${character.charCodeAt(0)};`,
  ).replaceAll("@", "@\u2060");
}

/** In a fence longer than any run of backticks inside. */
export function fenced(text: string): string {
  const fence = "`".repeat(largest((text.match(/`+/g) ?? []).map((run) => run.length), 2) + 1);
  return `${fence}\n${text.trimEnd()}\n${fence}`;
}

export function markdown(report: VerdictReport, checks: readonly Check[], lang: Lang): string {
  const rows = checks.map(({ id, status, summary }) => `| ${MARKS[status]} | ${plain(id)} | ${plain(summary)} |`);
  const witnesses = checks.filter((check) => check.witnesses.length > 0).map((check) => {
    const shown = firstWitnesses(check, WITNESSES_SHOWN).map(({ text, place }) =>
      harmless((place ? `${place.file}:${place.line}  ` : "") + text)
    );
    const left = witnessCount(check.witnesses) - shown.length;
    return `### ${plain(check.id)}\n\n${fenced([...shown, ...left > 0 ? [`+${left}`] : []].join("\n"))}`;
  });
  const blindSpots = checks.flatMap(({ id, blindSpot }) => blindSpot ? [`- ${plain(id)}: ${plain(blindSpot)}`] : []);
  const opening = [
    `## Oracle: ${pageWords.outcomes[report.exitCode][lang]}`,
    ...[preamble(report, lang).join("\n")].filter(Boolean).map(fenced),
  ];
  if (report.kind === "judge" && report.sensed?.isWhole && report.errors.length === 0) {
    return `${opening.join("\n\n")}\n`;
  }
  return [
    ...opening,
    [`| | ${pageWords.check[lang]} | ${pageWords.result[lang]} |`, "|---|---|---|", ...rows].join("\n"),
    ...witnesses,
    ...blindSpots.length > 0 ? [`### ${pageWords.notLookedAt[lang]}`, blindSpots.join("\n")] : [],
  ].join("\n\n") + "\n";
}
