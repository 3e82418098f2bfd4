/** `init --desde`: sources, declarations and candidate rules, from real files. */
import { join } from "node:path";
import { draftDeclaration, draftedFields } from "../../../app/evidence/draft.ts";
import { optionsIn } from "../../../app/evidence/given.ts";
import type { Source, SourceOptions } from "../../../app/evidence/source.ts";
import { isUsualMarker } from "../../../app/evidence/table/markers.ts";
import { readConfig } from "../../../app/project/config.ts";
import { standardMacros } from "../../../app/project/embedded.ts";
import { folderFor, newFilePath } from "../../../app/project/layout.ts";
import { loadDeclarations } from "../../../app/project/loading.ts";
import { CONFIG_FILE } from "../../../app/project/locate.ts";
import { ownSources } from "../../../app/project/sources.ts";
import { today } from "../../../app/system/clock.ts";
import { entryAt, readSource, shownPath } from "../../../app/system/files.ts";
import { createFiles, replaceFile } from "../../../app/system/writing.ts";
import type { Lang } from "../../../core/diagnostic.ts";
import { RESERVED_RELATIONS } from "../../../core/reflection/relations.ts";
import { RELATION_NAME } from "../../../core/relation/declaration.ts";
import type { Table } from "../../../core/store/table.ts";
import { printTree } from "../../../dsl/document.ts";
import { joined } from "../../../report/messages.ts";
import type { TextLine } from "../../../report/model.ts";
import { aliasOf, type Candidate, candidatesFor, type TypedProfile } from "./candidates.ts";
import { type Profile, profileOf } from "./columns.ts";
import { keysAmong } from "./keys.ts";
import { KINDS, words } from "./messages.ts";
import { claimed, identifierOf, relationNameOf } from "./names.ts";
import { pathsFrom, withSources } from "./settings.ts";
import { survey, type Surveyed } from "./survey.ts";

interface Relation {
  readonly surveyed: Surveyed;
  readonly table: Table;
  readonly untyped: Table;
  /** The columns that can be read in one way only. */
  readonly columns: TypedProfile[];
  readonly unsettled: string[];
  readonly doubtful: string[];
}

/** Reads the files, and gives what writes the drafts: a file that cannot be read leaves nothing behind. */
export async function prepareDrafts(root: string, input: SourceOptions & { files: readonly string[] }, lang: Lang) {
  const config = await readConfig(root);
  const surveyed = await survey(input.files, optionsIn(input), config.limits);
  const isKnown = (source: Source): boolean =>
    config.sources.some(({ relation, paths }) =>
      relation === source.relation && (relation !== undefined || paths.includes(pathsFrom(root, source)[0]))
    );
  return (): TextLine[] => {
    const relations = surveyed.flatMap(relationsOf);
    const keys = relations.flatMap(({ columns }) => keysAmong(columns));
    const drafts = new Drafts(root, lang);
    for (const relation of relations) {
      if (isKnown(relation.surveyed.source)) drafts.lines.push(words.known(relation.table.name), "");
      else drafts.add(relation, keys);
    }
    const path = join(root, CONFIG_FILE);
    const sources = surveyed.map(({ source }) => source).filter((source) => !isKnown(source));
    createFiles(drafts.files);
    if (sources.length > 0) replaceFile(path, withSources(readSource(path).text, sources, root, lang));
    return [...drafts.lines, ...surveyed.flatMap(({ notes }) => notes), ...words.nextSteps(drafts.rules)];
  };
}

function relationsOf(surveyed: Surveyed): Relation[] {
  return surveyed.tables.map((table, at) => {
    const untyped = surveyed.untyped[at];
    const relation: Relation = { surveyed, table, untyped, columns: [], unsettled: [], doubtful: [] };
    const { notMissing = [] } = surveyed.source.options;
    for (const { name, readings, markers } of draftedFields([untyped])) {
      const column = { ...profileOf(table, name), type: readings[0].type };
      const isDoubtful = [...column.values].map(String).some((cell) =>
        isUsualMarker(cell) && !notMissing.includes(cell) && !notMissing.includes(`${name}=${cell}`)
      );
      if (readings.length > 1 || markers.length > 0) relation.unsettled.push(name);
      else if (isDoubtful) relation.doubtful.push(name);
      else if (column.type !== "objeto") relation.columns.push(column);
    }
    return relation;
  });
}

class Drafts {
  readonly files: Record<string, string> = {};
  readonly lines: TextLine[] = [];
  rules = 0;
  readonly #ids = new Set<string>();
  readonly #macros = standardMacros();
  readonly #declared: ReadonlyMap<string, unknown>;

  constructor(readonly root: string, readonly lang: Lang) {
    this.#declared = loadDeclarations(ownSources(root, "relations", []), []);
  }

  add(
    { surveyed: { source }, table, untyped, columns, unsettled, doubtful }: Relation,
    keys: readonly Profile[],
  ): void {
    const { root, lang, lines } = this;
    const [first, ...more] = pathsFrom(root, source);
    const from = first + (more.length > 0 ? ` +${more.length}` : "") + (source.selector ? `#${source.selector}` : "");
    lines.push(words.relation(table.name, table.length, from));
    if (RESERVED_RELATIONS.has(table.name) || !RELATION_NAME.test(table.name)) {
      lines.push(words.undeclarable(table.name), "");
      return;
    }
    const path = newFilePath(root, "relation", relationNameOf(table.name), lang);
    const declaration = this.#declared.has(table.name) ? undefined : draftDeclaration(table.name, [untyped], lang);
    if (declaration !== undefined && this.#offer(path, declaration)) lines.push(`  + ${shownPath(path)}`);
    for (const candidate of candidatesFor(columns, keys, today())) this.#addRule(candidate);
    const { nullMarkers = [] } = source.options;
    if (nullMarkers.length > 0) lines.push(words.markers(nullMarkers.join(", ")));
    if (unsettled.length > 0) lines.push(words.unsettled(unsettled.join(", "), shownPath(path)));
    if (doubtful.length > 0) lines.push(words.doubtful(doubtful.join(", ")));
    lines.push("");
  }

  #addRule({ column: { relation, field }, kind, macro, arguments: args, seen }: Candidate): void {
    const { root, lang } = this;
    const { ending, blind } = KINDS[kind];
    const id = claimed(`${relationNameOf(relation)}.${identifierOf(field, "field")}_${ending[lang]}`, this.#ids);
    const call = [macro, id, relation, aliasOf(relation), ...args, "", "tanteo", "universal", blind[lang]];
    const text = `${words.heading(today(), seen)[lang]}\n${printTree("measure", call, this.#macros, lang)}`;
    const path = join(folderFor(root, "measures", lang), `${id}.oracle`);
    if (!this.#offer(path, text)) return;
    this.lines.push(joined(`  + ${shownPath(path)}: `, seen));
    this.rules++;
  }

  /** A file that is there is left alone. */
  #offer(path: string, text: string): boolean {
    if (entryAt(path) || path in this.files) return false;
    this.files[path] = text;
    return true;
  }
}
