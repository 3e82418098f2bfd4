/** What the work changed, as the task's contract sees it. */
import { join } from "node:path";
import picomatch from "picomatch";
import type { Project } from "../../../app/project/project.ts";
import type { Facts, Row } from "../../../app/verdict/facts.ts";
import { mayBeTestFile } from "../../../app/test_files.ts";
import { words } from "../messages.ts";
import type { Guard } from "../model.ts";
import type { Baseline, Hashes } from "../store/baseline.ts";
import { contentOf, type Snapshot } from "../store/snapshot.ts";
import type { Task } from "../task.ts";

export interface Edit {
  readonly path: string;
  /** Empty where there is no file, or it is not text. */
  readonly before: string;
  readonly after: string;
}

const ASSERTION = /\b(assert\w*|expect|should|raises|t\.(Error|Fatal)f?|(ASSERT|EXPECT)_\w+)\b/g;
const SKIP =
  /@(\w+\.)*(skip\w*|xfail|expectedFailure|Disabled|Ignore)\b|\b(it|test|describe|pytest|t|self)\.(skip\w*|Skip\w*|only|todo|ignore)\(|\bx(it|describe)\(|\bignore: true|#\[ignore/g;
const NOT_CODE = /^\s*(#(?!\[)|\/\/|import\b|from\b).*/gm;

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

export function workFacts({ lang }: Guard, task: Task, tree: Snapshot, edits: readonly Edit[]): Facts {
  const scope = [...task.scope.map(({ path }) => path), ...task.type === "investigation" ? [task.conclusion!] : []];
  const count = (text: string, what: RegExp): number => text.replace(NOT_CODE, "").match(what)?.length ?? 0;
  const tests = edits.filter(({ path }) => mayBeTestFile(path)).map(({ path, before, after }) => ({
    archivo: path,
    linea: 1,
    actual: tree.get(path)?.hash ?? "",
    aserciones_de_mas: count(after, ASSERTION) - count(before, ASSERTION),
    saltos_de_mas: count(after, SKIP) - count(before, SKIP),
  }));
  const total = (field: "aserciones_de_mas" | "saltos_de_mas"): number =>
    tests.reduce((sum, each) => sum + each[field], 0);
  const [assertions, skips] = [total("aserciones_de_mas"), total("saltos_de_mas")];
  return {
    guardia_cambio: edits.map(({ path }) => ({
      archivo: path,
      linea: 1,
      patrones: scope.length,
      coinciden: scope.filter((pattern) => matches(pattern, path)).length,
      detalle: scope.join(", "),
    })),
    guardia_prueba: tests.map((row) => ({
      ...row,
      aserciones_de_mas_en_total: assertions,
      saltos_de_mas_en_total: skips,
      detalle: words.testTally(row.aserciones_de_mas, row.saltos_de_mas)[lang],
    })),
  };
}

/** Terms that say opposite things, with the one that wins. */
export function conflictRows({ lang }: Guard, task: Task, frozen: Hashes, project?: Project): Row[] {
  const shadows = [...project?.config.shadows.keys() ?? []];
  const onTheGuard = shadows.filter((id) => id.startsWith("guardia."));
  const onCriteria = task.criteria.filter(({ measure }) => shadows.includes(measure ?? ""));
  const inScope = Object.keys(frozen).filter((file) =>
    frozen[file] && task.scope.some(({ path }) => matches(path, file))
  );
  return [
    ...inScope.map((archivo) => ({ archivo, sujeto: "scope", detalle: words.frozenWins[lang] })),
    ...onTheGuard.map((sujeto) => ({ archivo: "oracle.json", sujeto, detalle: words.shadowWins[lang] })),
    ...onCriteria.map(({ id }) => ({ archivo: "oracle.json", sujeto: id, detalle: words.criterionWins[lang] })),
  ].map((row) => ({ ...row, linea: 1, terminos: 2 }));
}
