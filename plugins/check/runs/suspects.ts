/** The order in which mutants are tried for a weakening, since the budget may not reach them all. */
import type { TestResult } from "../../../app/test_runs/model.ts";
import { senseSources } from "../../../profiles/mod.ts";
import type { Mutant } from "../../mutation/mod.ts";
import { linesOf } from "../change.ts";
import { declarationOf } from "./fate.ts";
import type { Workshop } from "./workshop.ts";

/** Only an exact assertion notices these. The rest mostly crash, or fail many tests. */
const SUBTLE = ["comparador", "constante", "aritmetica", "operando", "texto", "metodo"];

/** First those that no test reaches now, then those in the functions that the disturbed tests name. */
export async function likeliestFirst(
  mutants: readonly Mutant[],
  reach: (mutant: Mutant) => number,
  disturbed: readonly TestResult[],
  shop: Workshop,
): Promise<Mutant[]> {
  const files = new Map(shop.tests.map((file) => [file.oldPath, { ...file, lines: linesOf(file.before ?? "") }]));
  const written = [
    ...new Set(disturbed.map((test) => {
      const file = files.get(test.file);
      const own = file && declarationOf(test, file.testsBefore);
      return own ? file.lines.slice(own.line - 1, own.endLine).join("\n") : "";
    })),
  ];
  const named = new Set(written.join("\n").match(/[\w$]+/g)?.map((word) => shop.gone.renamed.get(word) ?? word));
  const targets = [...new Set(mutants.map(({ target }) => target))];
  const sensed = await senseSources(
    targets.map(({ path, language, source }) => ({ file: path, language, text: source.text })),
  );
  const called = new Map(
    targets.map((target, i) => [target, sensed[i].functions.filter(({ name }) => named.has(name))]),
  );
  const isInCalled = ({ target, line }: Mutant): boolean =>
    called.get(target)!.some((each) => each.line <= line && line < each.line + each.function_length);
  const keyOf = (mutant: Mutant): number[] => [
    Number(reach(mutant) > 0),
    Number(!isInCalled(mutant)),
    // What fewer tests reach is likelier to have depended on the ones that changed.
    Math.floor(Math.log2(reach(mutant) + 1)),
    Number(!SUBTLE.includes(mutant.site.operator)),
  ];
  return mutants.map((mutant) => ({ mutant, key: keyOf(mutant) }))
    .sort((a, b) => a.key.map((part, i) => part - b.key[i]).find((difference) => difference !== 0) ?? 0)
    .map(({ mutant }) => mutant);
}
