/** OpenSpec's `### Requirement:` sections, and their scenarios. */
import { splitLines } from "../dsl/lines.ts";

export interface Section {
  readonly name: string;
  readonly text: string[];
  readonly scenarios: { readonly name: string; readonly text: string[] }[];
}

export function sectionsOf(markdown: string): Section[] {
  const sections: Section[] = [];
  let fence = "";
  let current: Section | undefined;
  for (const line of splitLines(markdown)) {
    const mark = /^\s*(`{3,}|~{3,})/.exec(line)?.[1];
    if (mark && mark.startsWith(fence)) fence = fence ? "" : mark;
    if (mark || fence || line.trim() === "") continue;
    const [, level = "", kind, name] = /^(#+) +(?:(Requirement|Scenario): *(.*?)\s*$)?/.exec(line) ?? [];
    if (level === "###" && kind === "Requirement") sections.push(current = { name, text: [], scenarios: [] });
    else if (level === "####" && kind === "Scenario") current?.scenarios.push({ name, text: [] });
    else if (level !== "" && level.length <= 3) current = undefined;
    else (current?.scenarios.at(-1) ?? current)?.text.push(line.trim());
  }
  return sections;
}
