/** A saved verdict as the text of a comment. */
import { Fault } from "../../core/diagnostic.ts";
import type { SourceText } from "../../dsl/document.ts";
import { fenced, plain } from "../../report/formats/markdown.ts";
import { messages } from "./messages.ts";

const WITNESSES_SHOWN = 10;

interface Document {
  readonly ok?: unknown;
  readonly verdict?: unknown;
  readonly stage?: unknown;
  readonly medidas?: ReadonlyArray<{ id: string; ok: boolean; valor: unknown; umbral: string; testigos: unknown[] }>;
}

/** Markdown is taken as it is. JSON is any verdict of ours, or ccdd-gate's. */
export function commentText({ file, text }: SourceText): string {
  if (!/^\s*[{[]/.test(text)) return text;
  try {
    return fromJson(JSON.parse(text));
  } catch {
    throw new Fault(messages.notAVerdict(file));
  }
}

function fromJson({ ok, verdict, stage, medidas, ...rest }: Document): string {
  if (verdict === undefined && ok === undefined) throw new TypeError();
  const word = String(verdict ?? (ok === true ? "PASS" : "FAIL"));
  const heading = `## Oracle: ${plain(word)}${stage ? ` (${plain(String(stage))})` : ""}`;
  const red = medidas?.filter((each) => !each.ok).map(({ id, valor, umbral, testigos }) => {
    const rows = testigos.slice(0, WITNESSES_SHOWN).map((row) => JSON.stringify(row));
    return `### ✗ ${plain(`${id}: ${valor} (${umbral})`)}\n\n${fenced(rows.join("\n"))}`;
  });
  return [heading, ...red ?? [fenced(JSON.stringify(rest, null, 2))]].join("\n\n");
}
