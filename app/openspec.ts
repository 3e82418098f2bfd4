/** OpenSpec's `### Requirement:` sections, as `.requisito` files that nothing measures yet. */
import { basename, dirname, join } from "node:path";
import { Fault, type Lang } from "../core/diagnostic.ts";
import { checkRequirement } from "../core/requirement.ts";
import { printTree } from "../dsl/document.ts";
import { splitLines } from "../dsl/lines.ts";
import { joined } from "../report/messages.ts";
import type { Notice, TextLine } from "../report/model.ts";
import { coverageWords as words, messages } from "./messages.ts";
import { folderFor } from "./project/locate.ts";
import { loadRequirements } from "./project/requirements.ts";
import { absolute, createFile, entryAt, filesUnder, readSource, relativePath } from "./system/files.ts";

export interface Section {
  readonly name: string;
  readonly text: string[];
  readonly scenarios: { readonly name: string; readonly text: string[] }[];
}

export function sectionsOf(markdown: string): Section[] {
  const sections: Section[] = [];
  let fence = "", current: Section | undefined;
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

function slug(name: string): string {
  return name.normalize("NFKD").replace(/\P{ASCII}/gu, "").toLowerCase().replace(/[^a-z0-9]+/g, "_").replace(
    /^_|_$/g,
    "",
  ).replace(/^(?=\d|$)/, "r_");
}

export function importSpecs(
  root: string,
  path: string,
  options: { domain?: string; write: boolean; lang: Lang },
): Notice {
  const { domain, write, lang } = options, lines: TextLine[] = [];
  const files = entryAt(path, true)?.isDirectory
    ? filesUnder(path, ["spec.md"], [], false).filter((file) => /^([^/]+\/)?spec\.md$/.test(relativePath(path, file)))
    : [path];
  const taken = new Set(loadRequirements(root, []).map(({ value }) => value.id));
  let added = 0;
  for (const file of files) {
    for (const { name, text, scenarios } of sectionsOf(readSource(file).text)) {
      const id = `${domain ?? slug(basename(dirname(absolute(file))))}.${slug(name)}`,
        unmeasured = words.notMeasuredYet(scenarios.map((each) => each.name));
      const tree = ["requisito", id, ["texto", text.join(" ") || name], [
        "fuente",
        `${relativePath(root, file)}#${name}`,
      ], ["sin_medir", unmeasured[lang]]];
      const target = join(folderFor(root, "requirements"), `${checkRequirement(tree).id}.requisito`),
        isNew = !taken.has(id) && !entryAt(target);
      if (isNew && write) createFile(target, printTree("requirement", tree, new Map(), lang));
      lines.push(isNew ? joined(`+ ${id}   `, unmeasured) : joined(`= ${id}   `, words.leftAlone));
      taken.add(id);
      added += Number(isNew);
    }
  }
  if (lines.length === 0) throw new Fault(words.noRequirements(path));
  return {
    kind: "notice",
    exitCode: 0,
    lines: [...lines, "", words.imported(added, write), ...write || added === 0 ? [] : [messages.writeHint]],
  };
}
