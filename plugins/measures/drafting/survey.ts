/** From the files that someone names to sources that read them, and the rows that those give. */
import { basename, dirname, resolve } from "node:path";
import { draftedFields } from "../../../app/evidence/draft.ts";
import { splitName } from "../../../app/evidence/format.ts";
import type { Expectation } from "../../../app/evidence/intake.ts";
import { filesOf } from "../../../app/evidence/matching.ts";
import { readEvidence } from "../../../app/evidence/read.ts";
import { isGlob, type Source, sourceOfFlag, type SourceOptions, STANDARD_INPUT } from "../../../app/evidence/source.ts";
import { isUsualMarker } from "../../../app/evidence/table/markers.ts";
import { misuse } from "../../../app/plugin/params.ts";
import { entryAt } from "../../../app/system/files.ts";
import { Fault, type Message } from "../../../core/diagnostic.ts";
import type { Limits } from "../../../core/limits.ts";
import type { Table } from "../../../core/store/table.ts";
import { NO_UNIT } from "../../../core/vocabulary.ts";
import { collectionsIn } from "./collections.ts";
import { profileOf } from "./columns.ts";
import { words } from "./messages.ts";
import { claimed, relationNameOf } from "./names.ts";

/** A source, and its rows as they will be read once their drafted declarations stand. */
export interface Surveyed {
  readonly source: Source;
  readonly tables: readonly Table[];
  /** The same rows before any declaration, from which declarations are drafted. */
  readonly untyped: readonly Table[];
  readonly notes: readonly Message[];
}

interface Reading extends Omit<Surveyed, "untyped"> {
  readonly hasNulls: boolean;
}

interface Shape {
  readonly source: Source;
  /** The selector that was found for a document, under which others like it give more rows of the same relation. */
  readonly shared?: string;
}

interface Shaped extends Shape {
  /** The file, folder or glob that gave it. */
  readonly written: string;
}

/** Keys that say nothing of what their rows are. */
const WRAPPERS = /^(data|items|results?|rows|records|values?|entries|features|datos|filas|resultados|registros)$/i;

/** Among codes such as `ES` and `AR`, `NA` is Namibia. */
const CODE = /^[^\p{Ll}]{1,3}$/u;

export async function survey(inputs: readonly string[], options: SourceOptions, limits: Limits): Promise<Surveyed[]> {
  const taken = new Set<string>();
  const surveyed: Surveyed[] = [];
  const shaped: Shaped[] = [];
  for (const { source, isNamed, written } of await sourcesOf(inputs, options, limits)) {
    shaped.push({ ...await withRowsFound(source, isNamed, limits), written });
  }
  for (const like of Map.groupBy(shaped, (each) => kinshipOf(each) ?? each).values()) {
    const source = await asOneSource(like, limits);
    const untyped = await withGapsNamed(
      { ...source, relation: source.relation && claimed(source.relation, taken) },
      limits,
    );
    const typed = await read(untyped.source, limits, expectationsFor(untyped.tables));
    surveyed.push({ ...typed, untyped: untyped.tables });
  }
  return surveyed;
}

/** Files whose names differ only in their digits, or their folders, are parts of one relation. */
async function sourcesOf(inputs: readonly string[], options: SourceOptions, limits: Limits) {
  const named: Source[] = [];
  const unnamed: { path: string; selector?: string; written: string }[] = [];
  for (const source of inputs.map((input) => sourceOfFlag(input, options))) {
    const [written] = source.paths;
    if (written === STANDARD_INPUT) misuse(words.noStandardInput());
    if (source.relation !== undefined) named.push(source);
    else unnamed.push(...(await filesOf(source, [])).map(({ path }) => ({ path, selector: source.selector, written })));
  }
  const stemOf = (path: string): string => splitName(path).stem || path;
  const families = Map.groupBy(
    unnamed,
    ({ path, selector = "" }) => `${relationNameOf(stemOf(path).replace(/\d+/g, ""))}#${selector}`,
  );
  for (const [family, files] of [...families]) {
    if (files.length < 2 || !await areUnlikeTables(files.map(({ path }) => path), options, limits)) continue;
    families.delete(family);
    for (const file of files) families.set(`${family}#${file.path}`, [file]);
  }
  const found = [...families].map(([family, files]) => {
    const [{ path, selector, written }] = files;
    // A glob that gave these files and no others is kept, so that it gives next month's too.
    const isWholeGlob = isGlob(written) && !entryAt(written) &&
      unnamed.every((file) => (file.written === written) === files.includes(file));
    const paths = isWholeGlob ? [written] : [...new Set(files.map((file) => file.path))];
    const picked = selector && /(\w+)\W*$/.exec(selector)?.[1];
    const relation = picked
      ? relationNameOf(picked)
      : files.length > 1
      ? family.split("#")[0]
      : relationNameOf(stemOf(path));
    return { source: { relation, paths, selector, options }, isNamed: false, written };
  });
  const merged = [...Map.groupBy(named, ({ relation, selector }) => `${relation}#${selector}`).values()]
    .map((sources) => ({ ...sources[0], paths: sources.flatMap(({ paths }) => paths) }))
    .map((source) => ({ source, isNamed: true, written: source.paths[0] }));
  return [...merged, ...found];
}

/** Like `table1.csv` and `table2.csv`: tables, one of which shares under half of its columns with the first. */
async function areUnlikeTables(paths: readonly string[], options: SourceOptions, limits: Limits): Promise<boolean> {
  let first: Set<string> | undefined;
  for (const path of paths) {
    const reading = await read({ relation: "t", paths: [path], options }, limits)
      .catch((error) => error instanceof Fault ? undefined : Promise.reject(error));
    const [table] = reading?.tables ?? [];
    if (!table?.isTabular) return false;
    const columns = new Set(table.fields());
    first ??= columns;
    if (columns.intersection(first).size * 2 < Math.min(columns.size, first.size)) return true;
  }
  return false;
}

/** A file is a list of rows, or names several relations, or is a document with its rows somewhere inside. */
async function withRowsFound(source: Source, isNamed: boolean, limits: Limits): Promise<Shape> {
  if (source.selector !== undefined) return { source };
  const plain = await attempt(source, limits);
  if (plain && !plain.tables.every(isOneRowAFile)) return { source };

  const several = isNamed || plain ? undefined : await attempt({ ...source, relation: undefined }, limits);
  if (several && several.tables.length > 1 && !several.tables.some(isOneRowAFile)) return { source: several.source };
  const [whole] = (await attempt({ ...source, selector: "$" }, limits))?.tables ?? [];
  const [fullest] = collectionsIn(Array.from({ length: whole?.length ?? 0 }, (_, row) => whole.fact(row)));
  if (!fullest) return { source: several?.source ?? source, shared: plain && whole && !isNamed ? "$" : undefined };
  const { selector, name } = fullest;
  if (isNamed || WRAPPERS.test(name)) return { source: { ...source, selector } };
  return { source: { ...source, relation: relationNameOf(name), selector }, shared: selector };
}

/** Whole documents are alike only by the folder or glob that they came in. */
function kinshipOf({ shared, written }: Shaped): string | undefined {
  return shared === "$" ? `$ ${written}` : shared;
}

/** A folder of manifests has one relation of containers, and not one for each file. */
async function asOneSource(like: readonly Shaped[], limits: Limits): Promise<Source> {
  const [{ source: first, shared, written }] = like;
  if (like.length === 1) return first;
  const relation = shared === "$" ? relationNameOf(basename(dirname(resolve(first.paths[0])))) : first.relation;
  const listed = { ...first, relation, selector: shared, paths: like.flatMap(({ source }) => source.paths) };
  if (like.some((each) => each.written !== written)) return listed;
  // The folder or glob also gives the files that are added later, but a table in it cannot be read under a selector.
  return (await attempt({ ...listed, paths: [written] }, limits))?.source ?? listed;
}

function attempt(source: Source, limits: Limits): Promise<Reading | undefined> {
  return read(source, limits).catch((error) => error instanceof Fault ? undefined : Promise.reject(error));
}

function isOneRowAFile(table: Table): boolean {
  const fileOf = (row: number): string | undefined => table.origin(row)?.file;
  const first = Array.from({ length: Math.min(table.length, 100) }, (_, row) => fileOf(row));
  return table.length > 0 && new Set(first).size === first.length;
}

/** Reads `null` as absent, and takes each usual marker for a missing value in the columns where it stands. */
async function withGapsNamed(source: Source, limits: Limits): Promise<Reading> {
  let reading = await read(source, limits);
  const withOptions = (options: SourceOptions): Promise<Reading> =>
    read({ ...source, options: { ...reading.source.options, ...options } }, limits);
  if (reading.hasNulls) reading = await withOptions({ nullIsAbsent: true });
  const { nullMarkers = [], notMissing = [] } = source.options;
  const markers = markersIn(reading.tables).filter((entry) =>
    !notMissing.some((text) => entry === text || entry.endsWith(`=${text}`))
  );
  if (markers.length === 0) return reading;
  const marked = await withOptions({ nullMarkers: [...nullMarkers, ...markers] });
  // Only a table has markers. In a document, "NA" is a text like any other.
  return markersIn(marked.tables).length < markersIn(reading.tables).length ? marked : reading;
}

/** Each as `COLUMN=TEXT`. */
function markersIn(tables: readonly Table[]): string[] {
  return tables.flatMap((table) =>
    [...table.fields()].flatMap((field) => {
      const texts = [...profileOf(table, field).values].filter((value) => typeof value === "string");
      const others = texts.filter((text) => !isUsualMarker(text.trim()));
      const areCodes = others.length > 0 && others.every((text) => CODE.test(text) && !/\d/.test(text));
      const markers = texts.map((text) => text.trim()).filter(isUsualMarker);
      return markers.filter((text) => !(areCodes && CODE.test(text))).map((text) => `${field}=${text}`);
    })
  );
}

function expectationsFor(tables: readonly Table[]): Map<string, Expectation> {
  return new Map(tables.map((table) => {
    const settled = draftedFields([table]).filter(({ readings, markers }) => readings.length === 1 && !markers.length);
    const declared = new Map(settled.map(({ name, readings: [how] }) => [name, { name, unit: NO_UNIT, ...how }]));
    return [table.name, { read: new Set(), declared, uses: new Map(), comparisons: [], isJudged: false }];
  }));
}

async function read(source: Source, limits: Limits, expectations?: Map<string, Expectation>): Promise<Reading> {
  const { evidence, notes } = await readEvidence([source], { limits, expectations });
  const tables = [...evidence.relations.values()];
  const hasNulls = tables.some((table) => [...table.columns.values()].some((column) => column.firstNull() >= 0));
  return { source, tables, notes, hasNulls };
}
