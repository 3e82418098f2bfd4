import { witnessCount } from "../../core/engine/frame.ts";
import type { Lang } from "../../core/diagnostic.ts";
import { largest } from "../../core/lists.ts";
import { harmless } from "../text/terminal.ts";
import { type Check, MARKS, preamble, type VerdictReport } from "./checks.ts";
import { formatWords as words } from "./messages.ts";
import { firstWitnesses } from "./witness.ts";

const CHECKS_SHOWN = 100;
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

/** `checks` come worst first. */
export function markdown(report: VerdictReport, checks: readonly Check[], lang: Lang): string {
  const opening = [
    `## Oracle: ${words.outcomes[report.exitCode][lang]}`,
    ...[preamble(report, lang).join("\n")].filter(Boolean).map(fenced),
  ];
  if (report.kind === "judge" && report.sensed?.isWhole && report.errors.length === 0) {
    return `${opening.join("\n\n")}\n`;
  }
  const wrong = checks.filter(({ status }) => status !== "pass");
  const shown = wrong.slice(0, CHECKS_SHOWN);
  const passed = checks.length - wrong.length;
  const blindSpots = checks.flatMap(({ name, blindSpot }) =>
    blindSpot ? [`- ${plain(name)}: ${plain(blindSpot)}`] : []
  );
  return [
    ...opening,
    ...shown.length > 0 ? [checkTable(shown, lang)] : [],
    ...wrong.length > shown.length ? [plain(words.more(wrong.length - shown.length)[lang])] : [],
    ...shown.filter((check) => check.witnesses.length > 0).map((check) => witnessList(check, lang)),
    ...passed > 0 ? [`${MARKS.pass} ${words.passed(passed)[lang]}`] : [],
    ...blindSpots.length > 0 ? [`### ${words.notLookedAt[lang]}`, [...new Set(blindSpots)].join("\n")] : [],
  ].join("\n\n") + "\n";
}

function checkTable(checks: readonly Check[], lang: Lang): string {
  const rows = checks.map(({ name, status, summary }) => `| ${MARKS[status]} | ${plain(name)} | ${plain(summary)} |`);
  return [`| | ${words.check[lang]} | ${words.result[lang]} |`, "|---|---|---|", ...rows].join("\n");
}

function witnessList(check: Check, lang: Lang): string {
  const shown = firstWitnesses(check, lang, WITNESSES_SHOWN).map(({ text, place }) =>
    harmless((place ? `${place.file}:${place.line}  ` : "") + text)
  );
  const left = witnessCount(check.witnesses) - shown.length;
  return `### ${plain(check.name)}\n\n${fenced([...shown, ...left > 0 ? [`+${left}`] : []].join("\n"))}`;
}
