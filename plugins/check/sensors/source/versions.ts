/** Each changed file of code, parsed as it was and as it is. */
import type { Rows } from "../../../../catalogs/check/embedded.ts";
import type { CodeSource } from "../../../../profiles/profile.ts";
import { hasSketch, sketchesOf } from "../../../../profiles/shortcuts/read.ts";
import type { SketchedFile } from "../../../../profiles/shortcuts/sketch.ts";
import type { TestDetection } from "../../../../profiles/shortcuts/test_detection.ts";
import type { Change, ChangedFile } from "../../model.ts";

/** Go and Rust have no nodes, and come with their detections. */
export interface Version extends SketchedFile {
  readonly detections?: readonly TestDetection[];
}

export interface Pair {
  readonly file: ChangedFile;
  readonly before: Version;
  readonly after: Version;
  /** It is no test, example, documentation or tool's settings. */
  readonly isProduct: boolean;
}

export type RowsOf<Relation extends keyof Rows> = NonNullable<Rows[Relation]>;

const EMPTY: Version = { isPython: false, nodes: [], comments: [] };
const FOREIGN = /(^|\/)(_?vendor(ed)?|third_party|node_modules)\/|^dist\/|\.min\.js$|_pb2(_grpc)?\.pyi?$|\.pb\.go$/;
const AROUND_THE_PRODUCT =
  /^(docs?|bench(marks?)?)\/|(^|\/)(examples?|playground|__fixtures__|test[-_]?(utils|helpers))[/.]|\.(config|setup|stories)\.\w+$|(^|\/)(noxfile|setup)\.py$|\.pyi$|\.d\.[cm]?ts$/;
/** A Go or Rust file with none of these words is not worth loading a grammar for. */
const WORTH_PARSING =
  /lint|nosec|nosemgrep|NOSONAR|revive|coverage|tarpaulin|mutants|allow|expect *\(\s*[a-z]|Testing|cfg!|"[.-]?test/;

export async function readVersions({ files }: Change): Promise<{ pairs: Pair[] } & Rows> {
  const code = files.filter(({ kind, language, before, after }) =>
    kind === "text" && before !== after &&
    (hasSketch(language) || ((language === "go" || language === "rust") && WORTH_PARSING.test(`${before}${after}`)))
  );
  const own = code.filter((file) => !FOREIGN.test(file.path) && (isOfProduct(file) || mayImportOrSuppress(file)));
  const sides = own.map(({ path, language, before, after }) =>
    [before, after].map((text) => text ? { file: path, language: language!, text } : undefined)
  );
  const versions = await parseAll(sides.flat().filter((source) => source !== undefined));
  const pairs = own.map((file, i): Pair => {
    const [before, after] = sides[i].map((source) => source ? versions.get(source)! : EMPTY);
    return { file, before, after, isProduct: isOfProduct(file) };
  });
  const broken = pairs.filter(({ after }) => after.error);
  return {
    pairs: pairs.filter(({ after }) => !after.error),
    diff_ilegible: broken.filter(({ isProduct }) => isProduct).map(({ file, before, after }) => ({
      archivo: file.path,
      linea: after.error!.line,
      detalle: after.error!.message,
      ya_lo_era: before.error !== undefined,
    })),
    diff_sin_mirar: [
      ...code.filter(({ path, after }) => FOREIGN.test(path) && after).map(({ path }) => ({
        archivo: path,
        motivo: "código generado o de terceros",
        motivo_en: "generated or vendored code",
      })),
      // A fixture or an example may be broken on purpose.
      ...broken.filter(({ isProduct }) => !isProduct).map(({ file }) => ({
        archivo: file.path,
        motivo: "sus importaciones y supresiones, porque no se pudo analizar",
        motivo_en: "its imports and suppressions, since it does not parse",
      })),
    ],
  };
}

function isOfProduct({ isOfTests, path }: ChangedFile): boolean {
  return !isOfTests && !AROUND_THE_PRODUCT.test(path);
}

/** Nothing else counts outside the product, so most changed tests need no parsing here. */
function mayImportOrSuppress({ hunks }: ChangedFile): boolean {
  return hunks.some(({ removed, added }) =>
    [...removed, ...added].some((line) => /import|require|from|#|\/[/*]/.test(line))
  );
}

async function parseAll(sources: readonly CodeSource[]): Promise<Map<CodeSource, Version>> {
  const versions: Map<CodeSource, Version> = await sketchesOf(sources.filter(({ language }) => hasSketch(language)));
  const others = sources.filter((source) => !versions.has(source));
  if (others.length === 0) return versions;
  const { directivesOf } = await import("../../../../profiles/treesitter/directives.ts");
  for (const [i, read] of (await directivesOf(others)).entries()) versions.set(others[i], { ...EMPTY, ...read });
  return versions;
}

export type Placed<Finding> = Finding & { readonly pair: Pair };

/**
 * The findings that the old versions do not account for. Each old one accounts for one new one with its key, in any
 * file, so what was moved is not new. Those on untouched lines are accounted for first.
 */
export function brought<Finding extends { readonly line: number }>(
  pairs: readonly Pair[],
  find: (version: Version) => readonly Finding[],
  keyOf: (finding: Finding) => string,
): Placed<Finding>[] {
  const now = pairs.flatMap((pair) => find(pair.after).map((finding) => ({ ...finding, pair })));
  if (now.length === 0) return [];
  const earlier = Map.groupBy(pairs.flatMap(({ before }) => find(before)), keyOf);
  const isTouched = ({ pair, line }: Placed<Finding>): boolean => pair.file.addedLines.has(line);
  const untouched = now.filter((finding) => !isTouched(finding));
  return [...untouched, ...now.filter(isTouched)].filter((finding) =>
    !earlier.get(keyOf(finding))?.pop() && (isTouched(finding) || !finding.pair.before.error)
  );
}

export function placeOf({ pair, line }: Placed<{ readonly line: number }>): { archivo: string; linea: number } {
  return { archivo: pair.file.path, linea: line };
}

/** The line as written, short enough to show. */
export function lineAt(text: string | undefined, line: number): string {
  return (text?.split("\n", line)[line - 1] ?? "").trim().slice(0, 160);
}
