import {
  REACHES,
  silencingDecorators,
  type Suppression,
  suppressionsIn,
} from "../../../../profiles/shortcuts/suppressions.ts";
import { isUnaltered, redefinedNames } from "../../../../profiles/shortcuts/unaltered.ts";
import { lineAt, type Pair, type Placed, placeOf, type RowsOf } from "./versions.ts";

const CHECKS = { types: "tipos", lint: "lint", coverage: "cobertura", security: "seguridad", mutation: "mutacion" };
const REACH_WORDS = { line: "linea", block: "bloque", file: "archivo" };
/** Lines that a test cannot be expected to run. */
const SCAFFOLDING =
  /^(import |from \S+ import |if (\w+\.)?TYPE_CHECKING|if __name__ ==|except \(?(Import|ModuleNotFound)Error|raise NotImplementedError|\.\.\.|@(\w+\.)?overload|(el)?if sys\.(version_info|platform))/;

interface Written extends Placed<Suppression> {
  /** The line that holds it, with the next one if it stands alone. */
  readonly context: string;
  /** That next line, or its own. */
  readonly codeLine: number;
  /** The hunk that it is in, or -1 on an untouched line. */
  readonly hunk: number;
}

type Accounts = (old: Written, now: Written) => boolean;

function covers(old: Written, now: Written): boolean {
  return old.tool === now.tool && (old.code === "*" || old.code === now.code) &&
    REACHES.indexOf(old.reach) >= REACHES.indexOf(now.reach);
}

const isInPlace: Accounts = (old, now) => old.pair === now.pair && old.hunk === now.hunk;

/** How an old suppression accounts for a new one, surest first. */
const KEPT: readonly Accounts[] = [
  (old, now) => covers(old, now) && old.context === now.context && isInPlace(old, now),
  (old, now) => covers(old, now) && old.context === now.context,
  (old, now) => covers(old, now) && isInPlace(old, now),
  // One rule for another, as when a checker renames it.
  (old, now) => now.code !== "*" && covers({ ...old, code: "*" }, now) && isInPlace(old, now),
];

export function addedSuppressions(pairs: readonly Pair[]): RowsOf<"diff_supresion"> {
  let added = pairs.flatMap((pair) => written(pair, "after"));
  if (added.length === 0) return [];
  const earlier = new Set(pairs.flatMap((pair) => written(pair, "before")));
  const unaccounted = (accounts: Accounts): Written[] => {
    // A blanket suppression may be narrowed to several rules of one line.
    const narrowed = new Set<string>();
    return added.filter((now) => {
      const place = `${now.pair.file.path}:${now.line} ${now.tool}`;
      if (narrowed.has(place)) return false;
      const old = earlier.values().find((each) => accounts(each, now));
      if (old?.code === "*") narrowed.add(place);
      return !(old && earlier.delete(old));
    });
  };
  for (const accounts of KEPT) added = unaccounted(accounts);
  const net = new Set(unaccounted(covers));
  const redefined = redefinedNames(added.length > 0 ? pairs.filter(({ isProduct }) => isProduct) : []);
  return added.filter(({ pair, hunk }) => hunk >= 0 || !pair.before.error).map((now) => ({
    ...placeOf(now),
    texto: lineAt(now.pair.file.after, now.line),
    directiva: now.tool,
    silencia: CHECKS[now.silences],
    regla: now.code,
    cubre: REACH_WORDS[now.reach],
    en_el_producto: now.pair.isProduct,
    es_andamiaje: SCAFFOLDING.test(lineAt(now.pair.file.after, now.line)),
    el_codigo_no_cambio: now.reach === "line" && isUnaltered(now.pair, now.codeLine, redefined),
    con_motivo: now.hasReason,
    se_quito_otra: !net.has(now),
  }));
}

function written(pair: Pair, side: "before" | "after"): Written[] {
  const { comments, nodes } = pair[side];
  const found = [...suppressionsIn(pair.file.language!, comments, nodes[1]?.line), ...silencingDecorators(nodes)];
  const lines = found.length > 0 ? pair.file[side]!.split("\n") : [];
  return found.map((suppression) => {
    const { line } = suppression;
    // A parser may count more lines than git does, as at U+2028.
    const code = (lines[line - 1] ?? "").replace(/(#|\/\/|\/\*).*/, "").trim();
    const hunk = pair.file.hunks.findIndex(({ oldLine, removed, newLine, added }) => {
      const offset = line - (side === "before" ? oldLine : newLine);
      return offset >= 0 && offset < (side === "before" ? removed : added).length;
    });
    const context = (code || (lines[line] ?? "")).replace(/\s/g, "");
    return { ...suppression, pair, hunk, context, codeLine: code ? line : line + 1 };
  });
}
