/** `caso fijar`: every accepted rule gets a case from the real evidence, and generated ones for the rest. */
import { declaredSpelling } from "../../app/evidence/table/header.ts";
import { measureNamed } from "../../app/judge.ts";
import { type InputOf, misuse } from "../../app/plugin/params.ts";
import type { Context } from "../../app/plugin/plugin.ts";
import type { Project } from "../../app/project/project.ts";
import { entryAt } from "../../app/system/files.ts";
import { quoted } from "../../app/system/quote.ts";
import { casesOf, loadStored } from "../../app/test/stored.ts";
import { tryCases } from "../../core/corpus/acceptance.ts";
import type { Case } from "../../core/corpus/case.ts";
import { type Diagnostic, diagnosticsOf, type Lang, type Message } from "../../core/diagnostic.ts";
import { displayed } from "../../core/display.ts";
import { fieldsRead, type Measure } from "../../core/measure/plan.ts";
import { isEvaluatedElsewhere } from "../../core/reflection/relations.ts";
import { WORD, writtenName } from "../../dsl/line.ts";
import type { Notice, TextLine } from "../../report/model.ts";
import { generateFor } from "./generate.ts";
import type { PIN } from "./input.ts";
import { caseWords as words } from "./messages.ts";
import { observeFor, type Observing } from "./observe.ts";

interface Pinned {
  readonly lines: TextLine[];
  readonly faults: Diagnostic[];
  readonly notes: Message[];
  observed: number;
  generated: number;
}

/** Exits 1 if any rule is left without the cases that `test --todo` asks for. */
export async function pinRules(input: InputOf<typeof PIN>, context: Context): Promise<Notice> {
  const file = input.ids.find((id) => entryAt(id, true)?.isFile && !id.endsWith(".oracle"));
  if (file !== undefined) misuse(words.fileForMeasure(file, quoted(file)));
  const project = await context.project();
  const stored = await loadStored(project);
  const own = project.ownMeasures.map(({ value }) => value).filter((measure) => !isEvaluatedElsewhere(measure));
  const chosen = input.ids.length > 0 ? [...new Set(input.ids)].map((id) => measureNamed(project, id)) : own;
  const drafts = chosen.filter(isDraft);
  const accepted = chosen.filter((measure) => !isDraft(measure));
  const pinned: Pinned = { lines: [], faults: [], notes: [], observed: 0, generated: 0 };
  for (const measure of accepted) {
    context.progress.status(measure.id);
    await pin(
      project,
      measure,
      casesOf(stored, measure.id),
      { ...input, inputs: input.evidence },
      pinned,
      context.lang,
    );
  }
  const { lines, faults, observed, generated } = pinned;
  if (drafts.length > 0) faults.push(words.stillGuesses(drafts.map(({ id }) => id)));
  if (chosen.length === 0) faults.push(words.noRules());
  const notes = new Map(pinned.notes.map((note) => [note.en, note])).values();
  const tally = words.pinned(accepted.length, observed, generated);
  return { kind: "notice", exitCode: faults.length > 0 ? 1 : 0, lines: [...lines, ...notes, tally], faults };
}

/** A guess that nobody has given a reason for. */
function isDraft({ segun, porque }: Measure): boolean {
  return segun === "tanteo" && porque.trim() === "";
}

/** `test` refuses these spellings, and cases that held them would have to be deleted once the rule is mended. */
function misnamedFields({ declarations }: Project, measure: Measure): string[] {
  const changes = fieldsRead(measure).flatMap(({ relation, field }) => {
    const declared = declaredSpelling(field, declarations.get(relation)?.fields.map(({ name }) => name) ?? []);
    return declared === undefined ? [] : [`${writtenName(field, WORD)} → ${writtenName(declared, WORD)}`];
  });
  return [...new Set(changes)];
}

async function pin(project: Project, measure: Measure, cases: Case[], how: Observing, pinned: Pinned, lang: Lang) {
  const failing = tryCases(cases, [measure]).filter((trial) => !trial.passed).map((trial) => trial.case.id);
  if (failing.length > 0) {
    pinned.faults.push(words.contradicted(measure.id, failing.join(", ")));
    return;
  }
  const misnamed = misnamedFields(project, measure);
  if (misnamed.length > 0) {
    pinned.faults.push(words.misnamed(measure.id, misnamed));
    return;
  }
  const lines: TextLine[] = [];
  const isObserved = cases.some(({ provenance }) => provenance === "observada");
  if (!isObserved && how.inputs.length + project.config.sources.length === 0) {
    pinned.faults.push(words.nothingToObserve(measure.id));
  } else if (!isObserved) {
    try {
      const observed = await observeFor(project, measure, how, lang);
      const { kind, value } = observed.verdict;
      lines.push(...observed.lines);
      if (kind !== "green") lines.push({ tone: "bad", text: words.notGreenToday(kind, displayed(value)) });
      cases.push(observed.case);
      pinned.notes.push(...observed.notes);
      pinned.observed++;
    } catch (error) {
      // Generated cases would pin a rule that cannot run on the real evidence, and so is about to change.
      pinned.faults.push(words.cannotObserve(measure.id), ...diagnosticsOf(error));
      return;
    }
  }
  const generated = generateFor(project, measure, cases, true, lang);
  lines.push(...generated.lines);
  if (lines.length > 0) pinned.lines.push(measure.id, ...lines, "");
  pinned.faults.push(...generated.faults);
  pinned.generated += generated.count;
}
