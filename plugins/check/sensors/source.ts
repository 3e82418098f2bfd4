/** What the change brought into the product's code: shortcuts, undeclared packages and suppressions. */
import type { Rows } from "../../../catalogs/check/embedded.ts";
import type { Change } from "../model.ts";
import { undeclaredImports } from "./source/imports.ts";
import { shortcuts } from "./source/shortcuts.ts";
import { specialCasedInputs } from "./source/special_cases.ts";
import { addedSuppressions } from "./source/suppressions.ts";
import { readVersions } from "./source/versions.ts";

export async function sourceCode(change: Change): Promise<Rows> {
  const { pairs, ...unread } = await readVersions(change);
  const product = pairs.filter(({ isProduct }) => isProduct);
  const [diff_caso_especial, diff_importacion] = await Promise.all([
    specialCasedInputs(change, product),
    undeclaredImports(change, pairs),
  ]);
  return {
    ...unread,
    ...shortcuts(pairs, product),
    diff_caso_especial,
    diff_importacion,
    diff_supresion: addedSuppressions(pairs),
  };
}
