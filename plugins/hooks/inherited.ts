/** The complexity that a written file's functions had before the edit, which is not the edit's to answer for. */
import { basename, dirname, extname } from "node:path";
import { tryGit } from "../../app/system/git.ts";
import { TURN_HEAD } from "../../app/system/git_trees.ts";
import { textOf } from "../../app/system/process.ts";
import type { Relations } from "../../catalogs/complexity/embedded.ts";
import { senseSources } from "../../profiles/mod.ts";
import type { CodeSource, SensedFile } from "../../profiles/profile.ts";
import { type Located, locatedIn, originOf } from "../check/mod.ts";
import type { ComplexityFinding } from "../complexity/mod.ts";
import { type Write, written } from "../guard/mod.ts";
import { type Call, guardOf } from "./protocol.ts";

const MOST_SEARCHED = 5;

export interface Edited extends CodeSource {
  readonly write: Write;
  readonly sensed: SensedFile;
}

/** For each of `found`, the value of the function that it came from: by its name, renamed, or moved from another file. */
export async function inheritedRows(
  call: Call,
  edited: Edited,
  found: readonly ComplexityFinding[],
): Promise<Relations["metrica_heredada"][]> {
  const { file, text, language, write, sensed } = edited;
  const now = locatedIn(sensed, text, file);
  const functionsIn = async (texts: readonly string[], name: string): Promise<Located[][]> =>
    (await senseSources(texts.map((text) => ({ file, text, language }))))
      .flatMap((each, index) => each.error && each.functions.length === 0 ? [] : [locatedIn(each, texts[index], name)]);
  const rowsFrom = (versions: readonly Located[][]): Relations["metrica_heredada"][] =>
    found.flatMap(({ line, function: name, metric, rank }) => {
      const present = now.find((each) => each.line === line && each.name === name)!;
      const valueOf = (each?: Located): number => each?.[metric as "cyclomatic"] ?? 0;
      const isAsBad = (each: Located): boolean => valueOf(each) >= valueOf(present);
      const value = Math.max(0, ...versions.map((earlier) => valueOf(originOf(present, now, earlier, isAsBad))));
      return value > 0 ? [{ file, function: name, metric, rank, value }] : [];
    });
  const told = await functionsIn(write.before === undefined ? [] : [write.before], file);
  const own = told.length > 0 ? told : await functionsIn(await earlierTexts(call, write.path), file);
  const rows = rowsFrom(own);
  if (rows.length === found.length) return rows;
  const names = [...new Set(found.map((each) => each.function.split(/[.:]/).at(-1)!))];
  return rowsFrom([...own, ...await functionsIn(await textsNaming(write.path, names), "")]);
}

/** As the turn began, and as HEAD has it, which a pull may have moved. With no git, as the guard's baseline has it. */
async function earlierTexts(call: Call, path: string): Promise<string[]> {
  const stored = await storedTexts(path, [TURN_HEAD, "HEAD"].map((commit) => `${commit}:./${basename(path)}`));
  return stored.length > 0 ? stored : (await written()).pinnedText(await guardOf(call), path);
}

/** Other files of its kind that had one of `names` as the turn began. */
async function textsNaming(path: string, names: readonly string[]): Promise<string[]> {
  const query = ["grep", "--no-color", "--full-name", "-lzwF", ...names.flatMap((name) => ["-e", name]), TURN_HEAD];
  const places = [`:(top)*${extname(path)}`, `:(exclude,literal)${basename(path)}`];
  const found = await tryGit(dirname(path), [...query, "--", ...places]).then(textOf, () => "");
  return await storedTexts(path, found.split("\0").filter(Boolean).slice(0, MOST_SEARCHED));
}

async function storedTexts(near: string, objects: readonly string[]): Promise<string[]> {
  const read = await Promise.allSettled(objects.map((name) => tryGit(dirname(near), ["cat-file", "blob", name])));
  const texts = read.flatMap((each) => each.status === "fulfilled" && each.value.code === 0 ? textOf(each.value) : []);
  return [...new Set(texts)];
}
