/** The rows of an agent's turn: its changes as `check --quick` reads them, its claims, and the checks that it ran. */
import type { ClaimRow } from "../../../app/claims/mod.ts";
import type { Context } from "../../../app/plugin/plugin.ts";
import { countSuites } from "../../../app/test_runs/mod.ts";
import type { Relations, Rows } from "../../../catalogs/turn/embedded.ts";
import { judgeChange } from "../command.ts";
import type { ChangedFile } from "../model.ts";
import { isRunnerSetting } from "../runs/versions.ts";
import { type CheckResult, resultsIn } from "./results.ts";
import { findingRows } from "./rows.ts";
import { differences } from "./trees.ts";

/** Code with no profile, and the manifests that say how it is built and tested. */
const OTHER_SOURCE =
  /\.(vue|svelte|astro|sql|sh|pyi|pyx|scala|exs?|dart|lua|proto)$|(^|\/)(package\.json|deno\.jsonc?|go\.mod|Cargo\.toml)$/;

export interface Turn {
  /** The commit that holds the tree as the turn began, and that tree. */
  readonly base: string;
  readonly baseTree: string;
  readonly tree: string;
  readonly claims: readonly ClaimRow[];
}

export async function observeTurn(turn: Turn, context: Context): Promise<Rows> {
  const { decision, accepted, change, command } = await judgeChange({ base: turn.base, isQuick: true }, context);
  const { root, files, paths, read, readBefore } = change;
  const fuentes = files.filter(isSource).length;
  // A turn that deleted the last test is in a repository that has tests.
  const before = { root, paths: [...new Set([...paths, ...change.earlier.keys()])], read: readBefore };
  const suites = await countSuites({ root, paths, read }) || await countSuites(before) || (command ? 1 : 0);
  const results = resultsIn(root);
  const turno_comprobacion = await Promise.all(results.map((result) => resultRow(root, result, turn, files)));
  const usable = results.filter(({ tree, isCustom }) => tree === turn.tree && !isCustom);
  // The findings of a check against another base may be older than the turn.
  const own = usable.find(({ baseTree }) => baseTree === turn.baseTree);
  const quick = findingRows(decision, accepted).filter(({ peso }) => !own || peso !== "advice");
  const findings = new Map([...own?.findings ?? [], ...quick].map((row) => [row.detalle, row]));
  return {
    turno: [{
      archivos: files.length,
      fuentes,
      suites,
      afirma_que_pasan: turn.claims.some(({ tipo }) => tipo === "pasan"),
      afirma_un_arreglo: turn.claims.some(({ tipo, de_todos }) => tipo === "arreglado" && de_todos),
    }],
    turno_comprobacion,
    turno_hallazgo: [...findings.values()],
    afirmacion_de_tests: [...turn.claims],
    corrida_de_tests: [...(own ?? usable.at(0))?.runs ?? []],
  };
}

function isSource(file: ChangedFile): boolean {
  return file.language !== undefined || file.isOfTests || isRunnerSetting(file) || OTHER_SOURCE.test(file.path);
}

async function resultRow(
  root: string,
  result: CheckResult,
  turn: Turn,
  files: readonly ChangedFile[],
): Promise<Relations["turno_comprobacion"]> {
  const misma_base = result.baseTree === turn.baseTree;
  const mismo_arbol = result.tree === turn.tree;
  const apart = misma_base || !mismo_arbol ? [] : await differences(root, result.baseTree, turn.baseTree);
  const unlike = new Set(apart.map(({ path }) => path));
  return {
    mismo_arbol,
    misma_base,
    archivos_sin_abarcar: files.filter(({ path, oldPath }) => unlike.has(path) || unlike.has(oldPath)).length,
    comando_propio: result.isCustom,
    salida: result.exitCode,
  };
}
