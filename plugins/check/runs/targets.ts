/** Which code is mutated. */
import { basename, extname } from "node:path";
import type { Suite, TestResult } from "../../../app/test_runs/model.ts";
import type { Relations } from "../../../catalogs/check/embedded.ts";
import { Fault } from "../../../core/diagnostic.ts";
import { languageOf, type Mutant, mutantsOf, readTargets, type Target } from "../../mutation/mod.ts";
import { isOfTests } from "../change.ts";
import { isMadeElsewhere } from "../generated.ts";
import { isOfSuite, isProduct } from "./sources.ts";
import type { Workshop } from "./workshop.ts";

/** In a larger product, only the files that the disturbed tests name. */
const MOST_FILES = 60;

export interface ReadMutants {
  /** On the lines that are new or altered. */
  readonly ofChange: ReadonlySet<Mutant>;
  readonly ofChangedFiles: readonly Mutant[];
  /** Wherever the disturbed tests may reach. */
  readonly ofProduct: readonly Mutant[];
  readonly unmutated: Relations["diff_sin_mirar"][];
}

export async function readMutants(
  shop: Workshop,
  suites: readonly Suite[],
  disturbed: readonly TestResult[],
): Promise<ReadMutants> {
  const { change, versions: { trees } } = shop;
  const isCandidate = (path: string): boolean =>
    suites.some((suite) => isOfSuite(path, suite)) && isProduct(path) && !isOfTests(path) &&
    trees.now.entries.get(path)?.kind === "file";
  const changed = new Map(
    shop.sources.filter((file) => !isMadeElsewhere(file) && file.addedLines.size > 0 && isCandidate(file.path))
      .map((file) => [file.path, file]),
  );
  // A file whose own tests were put back is not the same text in both versions.
  const product = disturbed.length === 0
    ? []
    : change.paths.filter((path) => isCandidate(path) && trees["old-tests"].entries.get(path)?.kind === "file");
  const testText = [...new Set(disturbed.map(({ file }) => file))].map((file) => `${file}\n${change.readBefore(file)}`)
    .join("\n");
  const words = new Set(testText.match(/[^\W_]+|\w+/g)).union(new Set(testText.match(/[\w-]+/g)));
  const isNamed = (path: string): boolean => words.has(basename(path, extname(path)));
  const near = new Set(product.length > MOST_FILES ? product.filter(isNamed).slice(0, MOST_FILES) : product);

  const targets = await readable(change.root, [...new Set([...changed.keys(), ...near])].filter(languageOf));
  const mutants = targets.flatMap((target) => mutantsOf(target, "all"));
  const ofChangedFiles = mutants.filter(({ target }) => changed.has(target.path));
  const unmutated = [...changed.keys()].filter((path) => !targets.some((target) => target.path === path))
    .map((archivo) => ({ archivo, motivo: "no se pudo mutar", motivo_en: "it could not be mutated" }));
  if (near.size < product.length) {
    const count = product.length - near.size;
    unmutated.push({
      archivo: "",
      motivo: `los mutantes de ${count} archivos que los tests cambiados no nombran`,
      motivo_en: `the mutants of ${count} files that the changed tests do not name`,
    });
  }
  return {
    ofChange: new Set(ofChangedFiles.filter(({ target, line }) => changed.get(target.path)!.addedLines.has(line))),
    ofChangedFiles,
    ofProduct: mutants.filter(({ target }) => near.has(target.path)),
    unmutated,
  };
}

/** Without those that do not parse, which a sensor reports if the change is to blame. */
async function readable(root: string, paths: readonly string[]): Promise<Target[]> {
  try {
    return await readTargets(root, paths);
  } catch (error) {
    const refused = error instanceof Fault ? error.diagnostics.map(({ file }) => file) : [];
    const rest = paths.filter((path) => !refused.includes(path));
    if (rest.length === paths.length) throw error;
    return readable(root, rest);
  }
}
