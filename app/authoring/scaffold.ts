/** Files to fill in. Each opens with a comment that keeps `test` red until it is deleted. */
import { join } from "node:path";
import { Fault, type Lang, type Message, say } from "../../core/diagnostic.ts";
import { brief } from "../../core/display.ts";
import { object } from "../../core/json/write.ts";
import { messages as measureMessages } from "../../core/measure/messages.ts";
import { isNode, type Json } from "../../core/value.ts";
import { CASE_ID, MEASURE_ID } from "../../core/vocabulary.ts";
import { printTree } from "../../dsl/document.ts";
import { format } from "../../dsl/format.ts";
import { splitLines } from "../../dsl/lines.ts";
import type { Notice } from "../../report/model.ts";
import { sectionsOf } from "../openspec.ts";
import { standardMacros } from "../project/embedded.ts";
import { folderFor } from "../project/locate.ts";
import { loadRequirements } from "../project/requirements.ts";
import { createFiles, readSource, replaceFile, shownPath } from "../system/files.ts";
import { scaffoldWords as words } from "./messages.ts";
import { caseDocument, caseFile, freeNumber, numbered, splitId } from "./new_case.ts";

export interface ScaffoldOptions {
  readonly lang: Lang;
  /** GIVEN, WHEN and THEN lines. */
  readonly scenario?: string;
  readonly requirement?: string;
}

export function scenarioIn(spec: string, name: string): string {
  const found = sectionsOf(readSource(spec).text).flatMap(({ scenarios }) => scenarios).find((each) =>
    each.name === name
  );
  if (!found) throw new Fault(words.noScenario(name));
  return found.text.join("\n");
}

export function newMeasure(root: string, id: string, { lang, scenario, requirement }: ScaffoldOptions): Notice {
  if (!MEASURE_ID.test(id)) throw new Fault(measureMessages.badId(brief(id)));
  const [group, name] = splitId(id), number = freeNumber(root, "", 2);
  const story = splitLines(scenario ?? "").map((line) => line.replace(/^[\s#-]+|\*\*/g, "")).filter(Boolean);
  const symptom = story.length > 0 ? say(story.join("\n"), story.join("\n")) : words.symptom;
  const call = [
    "ninguno-requiere",
    id,
    words.relation[lang],
    "x",
    ["<", ["campo", "x", words.field[lang]], 0n],
    words.why[lang],
    "contrato",
    "universal",
    words.blind[lang],
  ];
  const [red, green] = lang === "en" ? ["red", "green"] : ["rojo", "verde"];
  const cited = requirement === undefined ? undefined : citing(root, requirement, id);
  const notice = created({
    [join(folderFor(root, "measures"), group, `${id}.oracle`)]: [
      words.mark[lang],
      ...story.map((line) => `# ${line}`),
      printTree("measure", call, standardMacros(), lang),
    ].join("\n"),
    ...blankCase(root, group, numbered(number, name, red), id, "red", symptom, lang),
    ...blankCase(root, group, numbered(number + 1, name, green), id, "green", symptom, lang),
  }, words.next);
  if (cited) replaceFile(cited.file, cited.text);
  return notice;
}

export function newCase(root: string, path: string, lang: Lang): Notice {
  const [group, id = "", ...extra] = path.replace(/\.caso$/, "").split("/");
  if (!/^[a-z][a-z0-9_-]*$/.test(group) || !CASE_ID.test(id) || extra.length > 0) {
    throw new Fault(words.badCasePath(path));
  }
  return created(blankCase(root, group, id, `${group.replaceAll("-", "_")}.x`, "red", words.symptom, lang), words.next);
}

export function created(files: Readonly<Record<string, string>>, closing: Message): Notice {
  createFiles(files);
  return { kind: "notice", exitCode: 0, lines: [...Object.keys(files).map((path) => `+ ${shownPath(path)}`), closing] };
}

function blankCase(
  root: string,
  group: string,
  id: string,
  measureId: string,
  outcome: "red" | "green",
  symptom: Message,
  lang: Lang,
): Record<string, string> {
  const evidence = object({ [words.relation[lang]]: [object({ [words.field[lang]]: outcome === "red" ? -1n : 0n })] });
  const made = {
    id,
    measureId,
    outcome,
    provenance: "construida",
    detectedBy: "persona",
    title: words[outcome],
    symptom,
    lesson: words.lesson,
    evidence,
  };
  return caseFile(root, group, caseDocument(root, made, lang), lang, `${words.mark[lang]}\n`);
}

/** The requirement's file, with the measure added to its `medido_por`. */
function citing(root: string, requirementId: string, measureId: string): { file: string; text: string } {
  const found = loadRequirements(root, []).find(({ value }) => value.id === requirementId);
  if (!found) throw new Fault(words.noRequirement(requirementId));
  const { value, document } = found, clauses = (document.tree as Json[]).filter((node) => !isNode(node, "medido_por"));
  clauses.splice(value.unmeasured === "" ? clauses.length : -1, 0, [
    "medido_por",
    ...new Set([...value.measuredBy, measureId]),
  ]);
  return { file: document.file, text: format({ ...document, tree: clauses }, new Map()) };
}
