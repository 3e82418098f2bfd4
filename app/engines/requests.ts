/** Which table or files each relation is, from the flags and `oracle.json`. An option is honoured or refused. */
import type { Message } from "../../core/diagnostic.ts";
import { type Measure, relationsRead } from "../../core/measure/plan.ts";
import { suggest } from "../../core/suggest.ts";
import { expectationsOf } from "../evidence/expectations.ts";
import { splitName } from "../evidence/format.ts";
import { flagSources, optionsIn, projectSources } from "../evidence/given.ts";
import { EVIDENCE, type EvidenceInput } from "../evidence/input.ts";
import { knownName } from "../evidence/intake.ts";
import { isGlob, type Source } from "../evidence/source.ts";
import { missingFlag, misuse, nameOf, type Params } from "../plugin/params.ts";
import type { Project } from "../project/project.ts";
import type { TableRequest } from "./engine.ts";
import type { EngineInput } from "./input.ts";
import { messages } from "./messages.ts";

/** Options that mean the same under an engine. A NULL is absent there with `nullIsAbsent` or without. */
const FOR_TABLES = ["nullIsAbsent", "nullMarkers", "notMissing"];
const FOR_FILES = [...FOR_TABLES, "readAs", "decimal", "emptyRows", "quotes"];

/** Its rows are compared with the files that they name, which only a local judgement does. */
const REFERENTS = "referente_declarado";

export interface Requests {
  readonly tables: readonly TableRequest[];
  /** No table was named, so each is looked for under its relation's name, and may not be there. */
  readonly areGuessed: boolean;
  readonly notes: Message[];
  readonly withEmptyRows: ReadonlySet<string>;
}

export function requestsOf(
  input: EvidenceInput & EngineInput,
  project: Project,
  chosen: readonly Measure[] | undefined,
  holds: "files" | "tables",
): Requests {
  const expectations = expectationsOf(project, chosen);
  const own = chosen ?? project.ownMeasures.map(({ value }) => value);
  const wanted = [
    ...new Set(own.flatMap((measure) => [
      ...relationsRead(measure),
      ...measure.requirements.map((each) => each.relation),
    ])),
  ];
  const areGuessed = holds !== "files" && input.evidence.length === 0;
  const sources = holds === "files"
    ? fileSources(input, project, [...expectations.keys()], chosen && wanted)
    : tableSources(
      areGuessed ? wanted.map((name) => `${name}="${name.replaceAll('"', '""')}"`) : input.evidence,
      input,
      [...expectations.keys()],
    );
  const byRelation = Map.groupBy(sources, ({ relation }) => relation!);
  if (holds !== "files") {
    const inFiles = project.config.sources.find(({ relation = "" }) =>
      wanted.includes(relation) && !byRelation.has(relation)
    );
    if (inFiles) misuse(messages.sourceInFiles(inFiles.relation!));
    for (const [relation, each] of byRelation) if (each.length > 1) misuse(messages.twoTables(relation));
  }
  if (byRelation.has(REFERENTS)) misuse(messages.notWithEngine(REFERENTS));
  for (const source of sources) refuseOptions(source, holds === "files" ? FOR_FILES : FOR_TABLES);
  const keys = keysIn(input.keys, [...byRelation.keys()]);
  const notes: Message[] = [];
  const withEmptyRows = new Set<string>();
  const tables = [...byRelation].map(([relation, sources]) => ({
    relation,
    sources,
    key: keys.get(relation),
    expectation: expectations.get(relation),
    limits: project.language.limits,
    notes,
    withEmptyRows,
  }));
  return { tables, areGuessed, notes, withEmptyRows };
}

/** When measures are chosen, only the relations that they want are taken from `oracle.json`. */
function fileSources(
  input: EvidenceInput,
  project: Project,
  relations: readonly string[],
  wanted?: readonly string[],
): Source[] {
  const named = (source: Source): Source => {
    if (source.relation !== undefined) return source;
    const [path] = source.paths;
    if (isGlob(path) || source.paths.length > 1) misuse(messages.needsRelation(path));
    const stem = source.selector?.split(".").at(-1) ?? splitName(path.replace(/[/\\]+$/, "")).stem;
    return { ...source, relation: knownName(stem, relations) ?? stem };
  };
  const given = flagSources(input).map(named);
  const stored = projectSources(input, project).map(named);
  if (given.length + stored.length === 0) missingFlag(EVIDENCE.evidence);
  const isNeeded = ({ relation }: Source): boolean =>
    !given.some((each) => each.relation === relation) && (wanted?.includes(relation!) ?? true);
  return [...given, ...stored.filter(isNeeded)];
}

/** `RELATION=TABLE`, or a table whose own name is the relation's. */
function tableSources(written: readonly string[], input: EvidenceInput, relations: readonly string[]): Source[] {
  return written.map((each) => {
    const [, relation, table = each] = /^([^="`/]+)=(.*)$/s.exec(each) ?? [];
    const stem = table.split(".").at(-1)!.replace(/["`]/g, "");
    return { relation: relation ?? knownName(stem, relations) ?? stem, paths: [table], options: optionsIn(input) };
  });
}

function refuseOptions({ options }: Source, honoured: readonly string[]): void {
  const flags: Params = EVIDENCE;
  for (const [name, value] of Object.entries(options)) {
    const isSet = Array.isArray(value) ? value.length > 0 : value !== undefined && value !== false;
    if (!isSet || honoured.includes(name) || (name === "encoding" && /^utf-?8$/i.test(value))) continue;
    misuse(messages.optionNotWithEngine(flags[name] ? nameOf(flags[name]) : { es: name, en: name }));
  }
}

function keysIn(written: readonly string[], relations: readonly string[]): Map<string, string[]> {
  const keys = new Map<string, string[]>();
  for (const each of written) {
    const [, relation, list] = /^([^=]+)=(.+)$/s.exec(each) ?? misuse(messages.badKey(each));
    const fields = list.split(",").map((field) => field.trim());
    if (fields.includes("") || new Set(fields).size < fields.length || keys.has(relation)) {
      misuse(messages.badKey(each));
    }
    if (!relations.includes(relation)) misuse(messages.keyOfNothing(relation, suggest(relation, relations)));
    keys.set(relation, fields);
  }
  return keys;
}
