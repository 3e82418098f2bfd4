/** Events and finished runs, as a person reads them. */
import type { Message } from "../../core/diagnostic.ts";
import { joined } from "../../report/messages.ts";
import type { JudgeReport, TextLine, Tone } from "../../report/model.ts";
import type { AgentEvent } from "./events.ts";
import { narration as words, replies, REPORT_FILE } from "./messages.ts";
import type { FinishedRun } from "./run.ts";

type Line = { readonly tone?: Tone; readonly text: string | Message };
type Tellers = { [Type in AgentEvent["type"]]?: (event: AgentEvent & { type: Type }, most: number) => Line[] };

const LONGEST_LINE = 200;

export const linesOf = (text: string): string[] => text.trimEnd().replaceAll("\t", "    ").split(/\r?\n/);

function block(text: string, margin: string, most: number, tone?: Tone): Line[] {
  const lines = linesOf(text);
  const width = most === Infinity ? most : LONGEST_LINE;
  const shown = lines.length <= most ? lines : [...lines.slice(0, most / 2), "…", ...lines.slice(-most / 2)];
  return shown.map((line) => ({ tone, text: margin + (line.length > width ? `${line.slice(0, width)}…` : line) }));
}

const argumentText = ([name, value]: [string, unknown]): string =>
  name === "code" && typeof value === "string"
    ? value
    : `${name}: ${typeof value === "string" ? value : JSON.stringify(value)}`;

const TELLERS: Tellers = {
  start: ({ preset, tools }) => [{ tone: "quiet", text: `${preset}: ${tools.join(", ")}` }],
  recall: ({ lessons }) => lessons.map((lesson) => ({ tone: "quiet", text: words.lesson(lesson) })),
  plan: ({ subtasks }, most) => [
    { text: "Plan" },
    ...subtasks.flatMap((text, i) => block(`${i + 1}. ${text}`, "  ", most)),
  ],
  subtask: ({ number, text }) => [{ text: words.subtask(number, linesOf(text).join(" ")) }],
  thought: ({ text }, most) => block(text, "  · ", most, "quiet"),
  action: ({ tool, arguments: args }, most) => [
    { text: `  → ${tool}` },
    ...Object.entries(args).flatMap((entry) => block(argumentText(entry), "    │ ", most, "quiet")),
  ],
  observation: ({ outcome, text }, most) =>
    outcome === "ok" ? block(text, "  ← ", most) : block(text, "  ✗ ", most, "warning"),
  compaction: ({ turns }) => [{ tone: "quiet", text: words.compacted(turns) }],
  critique: ({ verdict, reason }) => [{ text: words.critique(verdict, reason) }],
  rewrite: ({ objections }) => [{ tone: "warning", text: words.rewriting(objections.join(", ")) }],
  learnt: ({ name, standing }) => [{ text: replies.proposed(name, standing, "") }],
  warning: ({ text }, most) => block(text, "⚠ ", most, "warning"),
  end: ({ status }) => status === "interrupted" ? [{ tone: "warning", text: words.statuses.interrupted }] : [],
};

/** `most` is how many lines of each text are shown. The report and the artifacts are left to whoever shows the result. */
export function narrate(event: AgentEvent, most = 12): TextLine[] {
  const teller = TELLERS[event.type] as ((event: AgentEvent, most: number) => Line[]) | undefined;
  return (teller?.(event, most) ?? []).map(({ tone, text }) => {
    const indented = joined("    ".repeat(event.depth), text);
    return tone ? { tone, text: indented } : indented;
  });
}

/** Behind a margin, so that no line of the model's can pass for a line of the verdict. */
export function quotedReport(report: string): TextLine[] {
  return linesOf(report).map((line) => `│ ${line}`.trimEnd()).map((text) =>
    text.includes("⚠") ? { tone: "warning", text } : text
  );
}

export function reportOf({ id, report, verdict, artifacts, usage }: FinishedRun): JudgeReport {
  const lines = [
    ...quotedReport(report),
    "",
    ...artifacts.map(({ path }) => words.artifact(path)),
    { tone: "quiet", text: words.spent(id, usage.steps, usage.input + usage.output) } as const,
  ];
  const json = {
    corrida: id ?? null,
    informe: report,
    artefactos: artifacts.map(({ path, sha256 }) => ({ ruta: path, sha256 })),
    uso: {
      pasos: usage.steps,
      pedidos: usage.requests,
      tokens_de_entrada: usage.input,
      tokens_de_salida: usage.output,
    },
  };
  const files = new Map([[REPORT_FILE.es, REPORT_FILE]]);
  return { ...verdict, sensed: { ...verdict.sensed, lines, json, files } };
}
