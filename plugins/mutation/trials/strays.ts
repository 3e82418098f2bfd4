/** Ways by which a test in a copy would load a file of the user's tree, where no probe and no mutant is. */
import { join } from "node:path";
import { isInside, physicalPath } from "../../../app/system/containment.ts";
import { entriesIn, entryAt } from "../../../app/system/files.ts";
import { words } from "../messages.ts";
import type { Target } from "../targets.ts";
import type { Trial, TrialPlan } from "./model.ts";

/** With `-I` or `-E`, Python ignores the variables that lead it to the copy. */
const IGNORES_VARIABLES = /^-[bBdqsSuO]*[IE][bBdqsSuOIE]*m?$/;

export function mayLoadOriginal({ tree, original, suite }: TrialPlan, { path, language }: Target): boolean {
  if (language === "python") return suite.words.some((word) => IGNORES_VARIABLES.test(word));
  const links = [...tree.entries].flatMap(([name, entry]) =>
    entry.kind === "link" && /(^|\/)node_modules$/.test(name) ? packagesIn(entry.to) : []
  );
  return links.some((link) => isInside(physicalPath(link), join(original.root, path)));
}

export function strayed({ path }: Target): Trial {
  return { fate: "crashed", output: words.importsOriginal(path).en };
}

/** The links among them, which is how a workspace's own packages are installed. */
function packagesIn(folder: string): string[] {
  if (!entryAt(folder, true)?.isDirectory) return [];
  return entriesIn(folder).flatMap(({ name, isSymlink }) =>
    name.startsWith("@") ? packagesIn(join(folder, name)) : isSymlink ? [join(folder, name)] : []
  );
}
