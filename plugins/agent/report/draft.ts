/** A report as the model handed it in, with what it declared about it. */
import { figureRows } from "../../grounding/mod.ts";
import type { ChatReply } from "../../../app/providers/mod.ts";
import { isMapping, listOf, objectIn, parsedJson, textOf, textsIn } from "../loose.ts";

export interface Draft {
  readonly text: string;
  readonly sums: readonly unknown[];
  readonly percentages: readonly unknown[];
  readonly judgments: readonly string[];
  readonly isCut: boolean;
}

/** A reply that is not the JSON we asked for is taken as the report itself, which then declares nothing. */
export function draftOf({ text, stop }: ChatReply, earlier?: Draft): Draft {
  const found = objectIn(text);
  const given = typeof found?.report === "string" ? found : {};
  const report = textOf(given.report ?? unfinished(text) ?? text).replace(/\r\n?/g, "\n");
  const claims = (name: "sums" | "percentages"): unknown[] => {
    const kept = earlier?.[name].filter((claim) => isStillMade(claim, report)) ?? [];
    const all = [...[given[name] ?? []].flat(), ...kept];
    return [...new Map(all.map((claim) => [JSON.stringify(claim), claim])).values()];
  };
  const opinions = [
    ...listOf(given.judgments).map(textOf),
    ...earlier?.judgments.filter((each) => report.includes(each)) ?? [],
  ];
  return {
    text: report,
    sums: claims("sums"),
    percentages: claims("percentages"),
    judgments: opinions.filter(Boolean),
    isCut: stop === "truncated" || stop === "refused",
  };
}

/** The report of a JSON reply that broke off. */
function unfinished(text: string): unknown {
  const start = /^\W*(?:json)?\s*\{\s*"report"\s*:\s*("(?:[^"\\]|\\[^u]|\\u\w{4})*)/.exec(text)?.[1];
  return start && parsedJson(`${start.replaceAll("\n", "\\n")}"`);
}

/** A false sum is not mended by ceasing to declare it: it stays declared while the report keeps all its figures. */
function isStillMade(claim: unknown, report: string): boolean {
  const numbers = isMapping(claim) ? textsIn({ ...claim, label: null }) : [];
  const rows = figureRows({ file: "", text: numbers.join(" ;\n") }, [{ file: "", text: report }], { byValue: true });
  return rows.length > 1 && rows.every(({ lecturas_respaldadas }) => lecturas_respaldadas > 0);
}
