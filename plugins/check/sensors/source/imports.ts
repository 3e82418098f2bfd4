import type { FindUndeclared } from "../../../../profiles/shortcuts/dependencies.ts";
import { importsIn } from "../../../../profiles/shortcuts/imports.ts";
import type { Change } from "../../model.ts";
import { filesMatching } from "./search.ts";
import { type Pair, placeOf, type RowsOf } from "./versions.ts";

/** Their imports are samples, or are met by whoever copies them. */
const SAMPLES = /(^|\/)(docs?|examples?|templates?|_*fixtures?_*|testdata|tests?\/typing|playground|bench(marks?)?)\//;

export async function undeclaredImports(change: Change, pairs: readonly Pair[]): Promise<RowsOf<"diff_importacion">> {
  const packageOf = (specifier: string, isPython: boolean): string =>
    isPython ? specifier.split(".")[0] : /^(@[^/]*\/)?[^/]*/.exec(specifier)![0];
  const earlier = new Set(
    pairs.flatMap(({ before }) =>
      importsIn(before).filter(({ isOptional }) => !isOptional).map(({ specifier }) =>
        packageOf(specifier, before.isPython)
      )
    ),
  );
  const finders = new Map<boolean, FindUndeclared>();
  const rows = [];
  for (const pair of pairs) {
    const { isPython } = pair.after;
    const seen = new Set(importsIn(pair.before).map(({ specifier, isOptional }) => `${specifier} ${isOptional}`));
    for (const { line, specifier, isOptional } of importsIn(pair.after)) {
      if (specifier.startsWith(".") || earlier.has(packageOf(specifier, isPython))) continue;
      if (seen.has(`${specifier} ${isOptional}`) || (pair.before.error && !pair.file.addedLines.has(line))) continue;
      seen.add(`${specifier} ${isOptional}`);
      if (!finders.has(isPython)) finders.set(isPython, await finderFor(change, isPython));
      const found = finders.get(isPython)!(pair.file.path, specifier);
      if (!found) continue;
      rows.push({
        ...placeOf({ pair, line }),
        paquete: found.name,
        manifiesto: found.manifest,
        es_opcional: isOptional,
        es_muestra: SAMPLES.test(pair.file.path),
        ya_se_importaba: !isOptional && await isImportedElsewhere(change, found.name, isPython),
      });
    }
  }
  return rows;
}

async function finderFor(change: Change, isPython: boolean): Promise<FindUndeclared> {
  const { undeclaredIn } = isPython
    ? await import("../../../../profiles/python/dependencies.ts")
    : await import("../../../../profiles/typescript/dependencies.ts");
  return undeclaredIn(change);
}

/** At the top of a file that the change left alone: then something that the project installs already brings it. */
async function isImportedElsewhere(change: Change, name: string, isPython: boolean): Promise<boolean> {
  const escaped = name.replace(/[^\w@/-]/g, "[$&]");
  const pattern = isPython
    ? `^(import|from) ${escaped}([ .,]|$)`
    : `^(import .*|[}] from |(const|let|var) .*require[(])["']${escaped}["'/]`;
  const holders = await filesMatching(change, ["-E", "-e", pattern], isPython ? ["*.py"] : ["*.*[jt]s", "*.[jt]sx"]);
  return holders.some((holder) => !SAMPLES.test(holder) && !change.files.some(({ path }) => path === holder));
}
