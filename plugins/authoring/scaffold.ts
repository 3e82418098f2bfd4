/** Files to fill in. Each opens with a comment that keeps `test` red until it is deleted. */
import { join } from "node:path";
import { sectionsOf } from "../../app/openspec.ts";
import { messages as inputMessages } from "../../app/plugin/messages.ts";
import { type InputOf, misuse } from "../../app/plugin/params.ts";
import type { Context } from "../../app/plugin/plugin.ts";
import { standardMacros } from "../../app/project/embedded.ts";
import { newFilePath } from "../../app/project/layout.ts";
import { loadRequirements } from "../../app/project/loading.ts";
import { readSource } from "../../app/system/files.ts";
import { replaceFile } from "../../app/system/writing.ts";
import { Fault, type Lang, say } from "../../core/diagnostic.ts";
import { brief } from "../../core/display.ts";
import { object } from "../../core/json/write.ts";
import { messages as measureMessages } from "../../core/measure/messages.ts";
import { isNode, type Json } from "../../core/value.ts";
import { CASE_ID, MEASURE_ID } from "../../core/vocabulary.ts";
import { printTree } from "../../dsl/document.ts";
import { format } from "../../dsl/format.ts";
import { splitLines } from "../../dsl/lines.ts";
import type { Notice } from "../../report/model.ts";
import { NEW_MEASURE } from "./input.ts";
import { scaffoldWords as words } from "./messages.ts";
import { caseDocument, caseFile, created, freeNumber, type NewCase, numbered, splitId } from "./new_case.ts";

function scenarioIn(spec: string, name: string): string {
  const scenarios = sectionsOf(readSource(spec).text).flatMap((section) => section.scenarios);
  const found = scenarios.find((each) => each.name === name);
  if (!found) throw new Fault(words.noScenario(name));
  return found.text.join("\n");
}

export function startMeasure(input: InputOf<typeof NEW_MEASURE>, context: Context): Notice {
  const { id, spec, scenarioName, requirement } = input;
  if (spec === undefined && scenarioName !== undefined) {
    misuse(inputMessages.extraOperand(scenarioName, NEW_MEASURE.spec.about!));
  }
  const scenario = spec === undefined ? input.scenario : scenarioIn(spec, scenarioName ?? "");
  const { lang } = context;
  const root = context.projectRoot();
  if (!MEASURE_ID.test(id)) throw new Fault(measureMessages.badId(brief(id)));
  const [group, name] = splitId(id);
  const number = freeNumber(root, "", 2);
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
  const sample = (id: string, outcome: Blank["outcome"]) =>
    blankCase(root, group, { id, measureId: input.id, outcome, symptom }, lang);
  const cited = requirement === undefined ? undefined : citing(root, requirement, id);
  const notice = created({
    [newFilePath(root, "measure", join(group, id), lang)]: [
      words.mark[lang],
      ...story.map((line) => `# ${line}`),
      printTree("measure", call, standardMacros(), lang),
    ].join("\n"),
    ...sample(numbered(number, name, red), "red"),
    ...sample(numbered(number + 1, name, green), "green"),
  }, words.next);
  if (cited) replaceFile(cited.file, cited.text);
  return notice;
}

export function startCase({ path }: { path: string }, context: Context): Notice {
  const root = context.projectRoot();
  const [group, id = "", ...extra] = path.replace(/\.cas[oe]$/, "").split("/");
  if (!/^[a-z][a-z0-9_-]*$/.test(group) || !CASE_ID.test(id) || extra.length > 0) {
    throw new Fault(words.badCasePath(path));
  }
  const measureId = `${group.replaceAll("-", "_")}.x`;
  return created(
    blankCase(root, group, { id, measureId, outcome: "red", symptom: words.symptom }, context.lang),
    words.next,
  );
}

type Blank = Pick<NewCase, "id" | "measureId" | "symptom"> & { readonly outcome: "red" | "green" };

function blankCase(root: string, group: string, blank: Blank, lang: Lang): Record<string, string> {
  const row = object({ [words.field[lang]]: blank.outcome === "red" ? -1n : 0n });
  const made = {
    ...blank,
    provenance: "construida",
    detectedBy: "persona",
    title: words[blank.outcome],
    lesson: words.lesson,
    evidence: object({ [words.relation[lang]]: [row] }),
  };
  return caseFile(root, group, caseDocument(root, made, lang), lang, `${words.mark[lang]}\n`);
}

/** The requirement's file, with the measure added to its `medido_por`. */
function citing(root: string, requirementId: string, measureId: string): { file: string; text: string } {
  const found = loadRequirements(root, []).find(({ value }) => value.id === requirementId);
  if (!found) throw new Fault(words.noRequirement(requirementId));
  const { value, document } = found;
  const clauses = (document.tree as Json[]).filter((node) => !isNode(node, "medido_por"));
  const measuredBy = ["medido_por", ...new Set([...value.measuredBy, measureId])];
  clauses.splice(value.unmeasured === "" ? clauses.length : -1, 0, measuredBy);
  return { file: document.file, text: format({ ...document, tree: clauses }, new Map()) };
}
