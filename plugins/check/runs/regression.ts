/** Runs the new tests on the old code: a test that is there to hold a fix has to fail without it. */
import { diffArrays } from "diff";
import { hasFailed } from "../../../app/test_runs/model.ts";
import type { Relations } from "../../../catalogs/check/embedded.ts";
import { redefinedNames } from "../../../profiles/shortcuts/unaltered.ts";
import { linesOf } from "../change.ts";
import type { Hunk } from "../model.ts";
import { readVersions } from "../sensors/source/versions.ts";
import { type Crossed, passing, secondsFor } from "./cross.ts";
import { declarationOf } from "./fate.ts";
import { isOfSuite, isProduct } from "./sources.ts";
import type { Workshop } from "./workshop.ts";

const CLAIM =
  /regres|(?<![a-z])(bug(fix)?|fix(e[sd])?|issues?[ _/#-]*\d|gh[ _-]?\d|no[ _]longer|used to)(?![a-z])|(?<![\w&"'])#\d{2,}\b/i;
/** A comment that says what a test is for may stand above it. */
const LINES_ABOVE = 2;

/** All but what the mutants tell. */
type NewTest = Omit<Relations["diff_test_nuevo"], "sobrevivientes">;

export async function newTestRows(shop: Workshop, family: readonly Crossed[]): Promise<NewTest[]> {
  const bySuite = [];
  for (const crossed of family) bySuite.push(await rowsOfSuite(shop, crossed));
  const noticing = bySuite.reduce((sum, rows) => sum + (rows.at(0)?.tests_que_notan_el_cambio ?? 0), 0);
  return bySuite.flat().map((row) => ({ ...row, tests_que_notan_el_cambio: noticing }));
}

async function rowsOfSuite(shop: Workshop, { pair, now, oldTests }: Crossed): Promise<NewTest[]> {
  const oldIds = new Set(oldTests.tests.map(({ id }) => id));
  const files = new Map(shop.tests.map((file) => [file.path, file]));
  const oldNames = new Set(shop.tests.flatMap(({ testsBefore }) => testsBefore.map(({ name }) => name)));
  const inChangedFiles = passing(now).filter(({ file }) => files.has(file));
  const fresh = inChangedFiles.filter(({ id }) => pair.isNew || !oldIds.has(id));
  const edits = shop.sources.filter(({ path }) => isProduct(path) && isOfSuite(path, pair.now))
    .flatMap(({ hunks }) => hunks).map(codeOf).filter(({ removed, added }) => removed.join(" ") !== added.join(" "));
  if (fresh.length === 0 || edits.length === 0) return [];

  const only = [...new Set(inChangedFiles.map(({ file }) => file))].map((file) => ({ file, name: "" }));
  const run = await shop.run("old-code", pair, { only, seconds: secondsFor(now) });
  const passes = new Set(passing(run).map(({ id }) => id));
  const passesNow = new Set(inChangedFiles.map(({ id }) => id));
  const noticing = run.tests.filter((test) => hasFailed(test) && (test.name === "" || passesNow.has(test.id)));
  const redefined = redefinedNames((await readVersions(shop.change)).pairs.filter(({ isProduct }) => isProduct));
  return fresh.map((test) => {
    const file = files.get(test.file)!;
    const own = declarationOf(test, file.tests);
    const written = linesOf(file.after ?? "").filter((_, i) =>
      own && i + 1 >= own.line - LINES_ABOVE && i < own.endLine && file.addedLines.has(i + 1)
    );
    const words = [
      file.before === undefined ? file.path : "",
      own && oldNames.has(own.name) ? "" : test.name,
      ...written,
    ];
    return {
      archivo: test.file,
      linea: own?.line ?? test.line ?? 1,
      test: test.name,
      dice: CLAIM.exec(words.join("\n"))?.[0] ?? "",
      pasa_sin_el_cambio: passes.has(test.id),
      tests_que_notan_el_cambio: noticing.length,
      el_codigo_solo_crecio: edits.every(onlyAdds),
      llama_a_lo_cambiado: written.join("\n").match(/[\w$]+(?=\()/g)?.some((name) => redefined.has(name)) ?? false,
      reproduce: shop.replay("old-code", test.id),
    };
  });
}

/** Each side as its words and signs, less the lines of comment. */
function codeOf({ removed, added }: Hunk): Pick<Hunk, "removed" | "added"> {
  const tokens = (lines: readonly string[]): string[] =>
    lines.filter((line) => !/^\s*(#|\/\/|\/?\*)/.test(line)).join("\n").match(/\w+|\S/g) ?? [];
  return { removed: tokens(removed), added: tokens(added) };
}

/** A refactoring takes something away as well. */
function onlyAdds({ removed, added }: Pick<Hunk, "removed" | "added">): boolean {
  return removed.length === 0 ||
    (diffArrays([...removed], [...added], { maxEditLength: 500 })?.every((part) => !part.removed) ?? false);
}
