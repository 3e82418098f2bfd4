/** A relation's sources, before and after. A rule that is shown fewer rows is a looser rule. */
import { posix } from "node:path";
import picomatch from "picomatch";
import { collecting, type Message, say } from "../../core/diagnostic.ts";
import { formatByName } from "../evidence/format.ts";
import { globbed } from "../evidence/matching.ts";
import { extentOf, isGlob, type Source } from "../evidence/source.ts";
import { isUsualMarker } from "../evidence/table/markers.ts";
import { entryAt } from "../system/files.ts";
import type { Change } from "./measure.ts";
import { picksAllOf } from "./selectors.ts";

/** No glob spells it, so it stands for whatever a wildcard matches. */
const FILLING = "\u0001";

const words = {
  removed: say("se quitó su fuente", "its source was removed"),
  notRead: (path: string) => say(`su fuente ya no abarca «${path}»`, `its source no longer covers "${path}"`),
  selector: (before: string, after: string) =>
    say(
      `su selector puede elegir menos filas: ${before} → ${after}`,
      `its selector may pick fewer rows: ${before} → ${after}`,
    ),
  excluded: (glob: string) => say(`su fuente ahora excluye «${glob}»`, `its source now excludes "${glob}"`),
  moved: (before: string, after: string) =>
    say(`su fuente se mudó: ${before} → ${after}`, `its source moved: ${before} → ${after}`),
  hides: (what: string) =>
    say(`su fuente ya no muestra lo que falta: ${what}`, `its source no longer shows what is missing: ${what}`),
  erases: (what: string) =>
    say(`su fuente ahora toma valores por faltantes: ${what}`, `its source now takes values for missing: ${what}`),
  readOtherwise: say(
    "cambiaron las opciones con que se lee su fuente",
    "the options that its source is read with changed",
  ),
};

const narrowed = (message: Message): Change => ({ kind: "deja_pasar", message });
const noted = (message: Message): Change => ({ kind: "sin_prueba", message });

/** Whatever is not shown to give at least the same rows is narrower. Paths start at `root`. */
export async function sourceChanges(
  before: readonly Source[],
  after: readonly Source[],
  root: string,
): Promise<Array<Change & { id: string }>> {
  const changes = new Map<string, Change & { id: string }>();
  for (const source of before) {
    const heirs = after.filter(({ relation }) => relation === source.relation);
    for (const path of source.paths.flatMap(alternatives)) {
      const change = await changeOf(source, tidy(path), heirs, root);
      const id = source.relation ?? "*";
      if (change) changes.set(id + change.message.en, { id, ...change });
    }
  }
  return [...changes.values()];
}

async function changeOf(
  source: Source,
  path: string,
  heirs: readonly Source[],
  root: string,
): Promise<Change | undefined> {
  if (heirs.length === 0) return narrowed(words.removed);
  const isFolder = entryAt(posix.join(root, path), true)?.isDirectory ?? false;
  // A folder gives only the files whose names say a format.
  const suits = (wide: string): boolean =>
    isFolder || isGlob(wide) || wide === path || formatByName(path) !== undefined;
  const covering = heirs.filter(({ paths }) =>
    paths.map(tidy).some((each) => suits(each) && coversPath(each, isFolder ? `${path}/**` : path))
  );
  if (covering.length > 0) return mildest(covering.map((heir) => readingChange(source, heir, path)));
  const isGone = !entryAt(posix.join(root, path)) &&
    (!isGlob(path) || (await globbed(path, { ...source, folder: root })).length === 0);
  const moves = heirs.flatMap((heir) =>
    heir.paths.flatMap(alternatives).map(tidy).filter((each) =>
      isGone && !source.paths.map(tidy).includes(each) && isMove(path, each)
    )
      .map((each) => readingChange(source, heir, each) ?? noted(words.moved(path, each)))
  );
  return moves.length > 0 ? mildest(moves) : narrowed(words.notRead(path));
}

function mildest(changes: ReadonlyArray<Change | undefined>): Change | undefined {
  return changes.includes(undefined)
    ? undefined
    : changes.find((change) => change?.kind === "sin_prueba") ?? changes[0];
}

/** What differs in how the files at `path` are read. */
function readingChange(before: Source, after: Source, path: string): Change | undefined {
  if (!coversSelector(after.selector, before.selector)) {
    return narrowed(words.selector(before.selector ?? "—", after.selector ?? "—"));
  }
  const exclusion = after.excluded?.map(tidy).find((glob) =>
    mayOverlap(glob, path) && !before.excluded?.some((earlier) => coversPath(tidy(earlier), glob))
  );
  if (exclusion !== undefined) return narrowed(words.excluded(exclusion));
  const [old, present] = [before.options, after.options];
  const hidden = [
    ...present.notMissing?.filter((text) => !old.notMissing?.includes(text)) ?? [],
    ...old.nullMarkers?.filter((text) => !present.nullMarkers?.includes(text)) ?? [],
    ...present.emptyRows === "skip" && old.emptyRows !== "skip" ? ["empty_rows"] : [],
  ];
  if (hidden.length > 0) return narrowed(words.hides(hidden.join(", ")));
  // A rule that asks `has` first no longer sees these cells. A usual marker was refused, so no rule ever saw it.
  const erased =
    present.nullMarkers?.filter((entry) =>
      !old.nullMarkers?.includes(entry) && !isUsualMarker(entry.replace(/^[^=]+=/, "").trim())
    ) ?? [];
  if (erased.length > 0) return narrowed(words.erases(erased.join(", ")));
  return JSON.stringify(old) === JSON.stringify(present) ? undefined : noted(words.readOtherwise);
}

function coversSelector(wide: string | undefined, narrow: string | undefined): boolean {
  if (wide === narrow || wide === undefined || narrow === undefined) return wide === narrow;
  return collecting([], () => picksAllOf(wide, narrow)) ?? false;
}

/** `wide` is tried on paths that stand for all of `narrow`'s: no wildcard but its own can match what fills them. */
function coversPath(wide: string, narrow: string): boolean {
  if (wide === narrow || wide === "." && !/^(\.\.|\/)/.test(narrow)) return true;
  if (!isGlob(wide)) return narrow.startsWith(`${wide}/`);
  if (alternatives(wide).includes(narrow)) return true;
  // These match a filling, and yet not every name.
  if (/[?[(]/.test(wide) && isGlob(narrow)) return false;
  const deep = "*/".repeat(wide.split("/").length + 1);
  const samples = ["", deep].map((folders) =>
    narrow.replace(/\*\*$/, "**/*").replaceAll("**/", folders).replace(/[*?]|\[[^\]]+\]/g, FILLING)
  );
  const matches = picomatch(wide, { dot: true, nonegate: true });
  return samples.every((sample) => matches(sample));
}

/** The same files under another name or in another folder, and not a part of what was there. */
function isMove(before: string, after: string): boolean {
  const tail = (path: string): string => isGlob(path) ? path.slice(extentOf(path).replace(/^\.$/, "").length) : "";
  return tail(before) === tail(after) && !isWithin(tidy(extentOf(after)), tidy(extentOf(before)));
}

function mayOverlap(a: string, b: string): boolean {
  const [first, second] = [a, b].map((path) => tidy(extentOf(path)));
  return isWithin(first, second) || isWithin(second, first);
}

function isWithin(path: string, folder: string): boolean {
  return folder === "." || `${path}/`.startsWith(`${folder}/`);
}

/** `*.{yml,yaml}` is two globs. */
function alternatives(glob: string): string[] {
  const [braces, inside] = /\{([^{}]*,[^{}]*)\}/.exec(glob) ?? [];
  return braces ? inside!.split(",").flatMap((each) => alternatives(glob.replace(braces, () => each))) : [glob];
}

function tidy(path: string): string {
  return posix.normalize(path).replace(/(?<=.)\/$/, "");
}
