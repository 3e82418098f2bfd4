/** The rows of an agent's turn: its changes as `check --quick` reads them, its claims, and the checks that it ran. */
import type { ClaimRow } from "../../../app/claims/mod.ts";
import type { Context } from "../../../app/plugin/plugin.ts";
import { isTestFile } from "../../../app/test_files.ts";
import { countSuites } from "../../../app/test_runs/mod.ts";
import type { Relations, Rows } from "../../../catalogs/turn/embedded.ts";
import { languageOfFile } from "../../../profiles/mod.ts";
import { judgeChange } from "../command.ts";
import type { ChangedFile } from "../model.ts";
import { isRunnerSetting } from "../runs/versions.ts";
import { type CheckResult, resultsIn } from "./results.ts";
import { deletedTestRow, findingRows } from "./rows.ts";
import { differences } from "../../../app/system/git_trees.ts";

/** Code with no profile. */
const OTHER_CODE = /\.(vue|svelte|astro|sql|sh|pyi|pyx|scala|exs?|dart|lua|proto)$/;
/** What says how code is built, and with which packages. */
const MANIFEST =
  /(^|\/)(package(-lock)?\.json|deno\.jsonc?|go\.(mod|sum)|Cargo\.toml|pom\.xml|build\.gradle(\.kts)?|Gemfile|Pipfile|composer\.json|pnpm-lock\.yaml|(requirements|constraints)([^/]*|\/[^/]+)\.(txt|in))$|\.(lock|csproj)$/;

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
  const quick = findingRows(decision, accepted).filter(({ peso }) =>
    !own || (peso !== "advice" && peso !== "accepted")
  );
  const unread = own?.runs.some(({ pasaron }) => pasaron > 0)
    ? []
    : files.filter(({ path, after, isOfTests }) =>
      isOfTests && isCode(path) && after === undefined && !quick.some(({ detalle }) => detalle.startsWith(path))
    );
  const { runs = [], failing = [], silenced = [] } = own ?? usable.at(0) ?? {};
  const findings = new Map(
    [...own?.findings ?? [], ...quick, ...unread.map(({ path }) => deletedTestRow(path))].map((
      row,
    ) => [row.detalle, row]),
  );
  return {
    turno: [{
      archivos: files.length,
      fuentes,
      suites,
      archivos_de_tests: before.paths.filter((path) => isTestFile(path) && isCode(path)).length,
      afirma_que_pasan: turn.claims.some(({ tipo }) => tipo === "pasan"),
      afirma_un_arreglo: turn.claims.some(({ tipo, de_todos }) => tipo === "arreglado" && de_todos),
    }],
    turno_comprobacion,
    turno_hallazgo: [...findings.values()],
    afirmacion_de_tests: [...turn.claims],
    corrida_de_tests: [...runs],
    turno_acallado: silenced.map((test) => ({ test })),
    turno_fallo: failing.map((test) => ({
      test,
      se_dice_que_pasa: turn.claims.some((claim) => saysItPasses(claim, test)),
    })),
  };
}

/** Only a name that could not be a word of prose counts. */
function saysItPasses({ tipo, texto }: ClaimRow, test: string): boolean {
  const name = /\b(test_\w+|[Tt]est[A-Z]\w*)$/.exec(test)?.[0];
  return tipo === "pasan" && name !== undefined && texto.split(/\W+/).includes(name);
}

function isCode(path: string): boolean {
  return languageOfFile(path) !== undefined || OTHER_CODE.test(path);
}

function isSource(file: ChangedFile): boolean {
  return isCode(file.path) || file.isOfTests || isRunnerSetting(file) || MANIFEST.test(file.path);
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
