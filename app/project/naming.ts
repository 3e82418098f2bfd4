/** What a name that was typed in English means in one project. The project's own names always win. */
import { PLUGIN_READS } from "../../catalogs/ids.embedded.ts";
import type { Case } from "../../core/corpus/case.ts";
import type { Diagnostic } from "../../core/diagnostic.ts";
import { spelledFor } from "../../core/english/evidence.ts";
import { withCanonicalForm } from "../../core/english/measure.ts";
import {
  fieldMeant,
  isOurField,
  OPEN_RELATIONS,
  ourRelationsIn,
  relationsTakenBy,
} from "../../core/english/relations.ts";
import type { Language } from "../../core/measure/expression.ts";
import type { Measure } from "../../core/measure/plan.ts";
import {
  canonicalField,
  canonicalMeasure,
  canonicalMutator,
  canonicalRelation,
  isBuiltInFile,
} from "../../core/names.ts";
import { RESERVED_RELATIONS } from "../../core/reflection/relations.ts";
import { allFields, type Declaration } from "../../core/relation/declaration.ts";
import { located } from "../../dsl/document.ts";
import type { Loaded } from "../../dsl/load.ts";
import { messages as settingMessages } from "../settings/messages.ts";
import type { Config } from "./config.ts";
import { hasEnglishExtension } from "./layout.ts";
import { CONFIG_FILE } from "./locate.ts";
import { messages } from "./messages.ts";

export interface Naming {
  /** The relations and the measures that the project and its libraries have of their own. */
  readonly ownNames: ReadonlySet<string>;
}

type Declarations = ReadonlyMap<string, Declaration>;
type Measures = ReadonlyMap<string, Loaded<Measure>>;

/** `written` are a project's measures and its libraries', and `declared` their declarations. */
export function ownNamesOf(
  written: readonly Measure[],
  declared: Iterable<Loaded<Declaration>>,
  { sources, keysIn }: Pick<Config, "sources" | "keysIn">,
): Set<string> {
  const names = new Set([
    ...[...declared].filter((each) => !describesOurs(each)).map(({ value }) => value.name),
    ...sources.flatMap(({ relation }) => relation ?? []),
    ...relationsTakenBy(written),
  ]);
  // A measure that has only its id in English may be older than that id, unless the project's keys are English too.
  const mayBeOlder = (measure: Measure): boolean =>
    keysIn === "es" && [...ourRelationsIn(measure, names)].every(([name, relation]) => name === relation);
  const ids = written.filter((each) => replacedBy(each, names) === undefined || mayBeOlder(each)).map(({ id }) => id);
  return new Set([...names, ...ids]);
}

/**
 * The base catalog asks for the units of all that a rule compares, so a project may declare a relation of Oracle's.
 * A `.relacion` with an English name may be older than that name, and a one-word name may be anybody's.
 */
function describesOurs({ value, document }: Loaded<Declaration>): boolean {
  const relation = canonicalRelation(value.name);
  const mayBe = relation === value.name ? relation.includes("_") : hasEnglishExtension(document.file);
  return mayBe &&
    (OPEN_RELATIONS.includes(relation) || allFields(value).every(({ name }) => isOurField(relation, name)));
}

/** With those that describe a relation of Oracle's in English under the names that canonical forms read. */
export function canonicalDeclarations(declarations: Declarations, { ownNames }: Naming): Declarations {
  const entries = [...declarations.values()].map((declaration): [string, Declaration] => {
    const name = canonicalRelation(declaration.name);
    if (
      name === declaration.name || ownNames.has(declaration.name) || declarations.has(name) ||
      OPEN_RELATIONS.includes(name) || RESERVED_RELATIONS.has(name)
    ) {
      return [declaration.name, declaration];
    }
    const fields = allFields(declaration).flatMap((field) =>
      [...new Set([canonicalField(name, field.name), fieldMeant(name, field.name)])].map((each) => ({
        ...field,
        name: each,
      }))
    );
    return [name, { name, fields, variants: [], alcance: declaration.alcance }];
  });
  return new Map(entries);
}

/** A measure under a built-in's English id replaces it only if it is plainly about the same facts. */
function replacedBy(measure: Measure, ownNames: ReadonlySet<string>): string | undefined {
  const id = canonicalMeasure(measure.id);
  if (id === measure.id || ownNames.has(measure.id) || !Object.hasOwn(PLUGIN_READS, id)) return undefined;
  const isAboutThem = [...ourRelationsIn(measure, ownNames)].some(([written, relation]) =>
    written !== relation || PLUGIN_READS[id].split(" ").includes(relation)
  );
  return isAboutThem ? id : undefined;
}

/** With its canonical form, and under the canonical id if it replaces a built-in measure. */
export function named(measure: Measure, { language, ownNames }: Naming & { language: Language }): Measure {
  const own = new Set([...ownNames, ...relationsTakenBy([measure])]);
  const id = replacedBy(measure, own);
  return withCanonicalForm(id === undefined ? measure : { ...measure, id }, language, own);
}

export function allNamed(measures: Measures, naming: Naming & { language: Language }, faults: Diagnostic[]): Measures {
  const byId = new Map<string, Loaded<Measure>>();
  for (const { value: written, document } of measures.values()) {
    const value = isBuiltInFile(document.file) ? written : named(written, naming);
    const earlier = byId.get(value.id)?.document.file;
    if (earlier === undefined) byId.set(value.id, { value, document });
    else faults.push(located(document, { ...messages.repeatedMeasure(written.id, earlier), path: "1" }));
  }
  return byId;
}

/** Whether a declaration's text gives its relation the English name of one of Oracle's. It then bears on the rules. */
export function takesEnglishName(text: string): boolean {
  return [...text.matchAll(/\brela[ct]ion\W+(?=(\w+))/g)].some(([, name]) => canonicalRelation(name) !== name);
}

/** The id of the measure that `typed` names, if there is one. */
export function idMeant({ ownNames }: Naming, typed: string): string {
  return ownNames.has(typed) ? typed : canonicalMeasure(typed);
}

/** With each shadow and equivalent under its canonical id. */
export function configNamed(config: Config, naming: Naming, faults: Diagnostic[]): Config {
  const rekeyed = <T>(entries: ReadonlyMap<string, T>, meant: (typed: string) => string): Map<string, T> => {
    for (const [id, [first, again]] of Map.groupBy(entries.keys(), meant)) {
      const english = first === id ? again : first;
      if (again !== undefined) faults.push({ ...settingMessages.bothNames(id, english), file: CONFIG_FILE });
    }
    return new Map([...entries].map(([typed, entry]) => [meant(typed), entry]));
  };
  const mutantMeant = (typed: string): string =>
    typed.replace(/^([^·]*)·(.*)$/s, (_, id, name) => `${idMeant(naming, id)}·${canonicalMutator(name)}`);
  return {
    ...config,
    shadows: rekeyed(config.shadows, (typed) => idMeant(naming, typed)),
    equivalents: rekeyed(config.equivalents, mutantMeant),
  };
}

/** The case under its measure's canonical id, and with evidence that the measure can read. */
export function caseNamed(each: Case, project: Naming & { measures: Measures }): Case {
  if (each.measureId === null) return each;
  const measureId = idMeant(project, each.measureId);
  const measure = project.measures.get(measureId)?.value;
  return measure ? spelledFor(measure, { ...each, measureId }, project.ownNames) : each;
}
