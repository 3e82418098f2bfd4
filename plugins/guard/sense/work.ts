/** What the work changed, as the task's contract sees it. */
import { join } from "node:path";
import picomatch from "picomatch";
import { CONFIG_FILE } from "../../../app/project/locate.ts";
import { idMeant } from "../../../app/project/naming.ts";
import type { Project } from "../../../app/project/project.ts";
import { CATALOG, type Relations, type Rows } from "../../../catalogs/guard/embedded.ts";
import { detailOf } from "../judge.ts";
import { words } from "../messages.ts";
import type { Hashes } from "../model.ts";
import type { Baseline } from "../store/baseline.ts";
import { contentOf, type Snapshot } from "../store/snapshot.ts";
import type { Task } from "../task.ts";

export interface Edit {
  readonly path: string;
  /** Empty where there is no file, or it is not text. */
  readonly before: string;
  readonly after: string;
}

/** A file, all that is under a folder, or a glob. */
export function matches(pattern: string, path: string): boolean {
  return pattern === "." || `${path}/`.startsWith(`${pattern}/`) || picomatch.isMatch(path, pattern, { dot: true });
}

export function editsOf(root: string, baseline: Baseline, tree: Snapshot, changed: readonly string[]): Edit[] {
  const textOf = (bytes?: Uint8Array): string => !bytes || bytes.includes(0) ? "" : new TextDecoder().decode(bytes);
  const isStored = (kind?: string): boolean => kind === "file" || kind === "program";
  return changed.map((path) => {
    const was = baseline.tree.get(path);
    return {
      path,
      before: textOf(isStored(was?.kind) ? baseline.read(was!.hash) : undefined),
      after: textOf(isStored(tree.get(path)?.kind) ? contentOf(join(root, path)) : undefined),
    };
  });
}

export function workFacts(task: Task, edits: readonly Edit[]): Rows {
  const scope = [...task.scope.map(({ path }) => path), ...task.type === "investigation" ? [task.conclusion!] : []];
  return {
    guardia_cambio: edits.map(({ path }) => ({
      archivo: path,
      linea: 1,
      patrones: scope.length,
      coinciden: scope.filter((pattern) => matches(pattern, path)).length,
      detalle: scope.join(", "),
    })),
  };
}

/** Each frozen file, shadow and measure criterion, with how many terms speak of it: its own, and those that oppose it. */
export function conflictRows(task: Task, frozen: Hashes, project?: Project): Relations["guardia_conflicto"][] {
  const shadows = [...project?.config.shadows.keys() ?? []];
  const ownFiles = Object.keys(CATALOG.measures);
  const subjects = [
    ...Object.keys(frozen).filter((file) => frozen[file]).map((archivo) => ({
      archivo,
      sujeto: "scope",
      opposing: task.scope.filter(({ path }) => matches(path, archivo)),
      rule: words.frozenWins,
    })),
    ...shadows.map((id) => ({
      archivo: CONFIG_FILE,
      sujeto: id,
      opposing: ownFiles.filter((file) => file.endsWith(`/${id}.oracle`)),
      rule: words.shadowWins,
    })),
    ...task.criteria.filter(({ measure }) => measure).map(({ id, measure }) => ({
      archivo: CONFIG_FILE,
      sujeto: id,
      opposing: shadows.filter((shadowed) => shadowed === idMeant(project!, measure!)),
      rule: words.criterionWins,
    })),
  ];
  return subjects.map(({ opposing, rule, ...subject }) => ({
    ...subject,
    linea: 1,
    terminos: 1 + opposing.length,
    ...detailOf(rule),
  }));
}
