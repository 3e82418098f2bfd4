/** `equivalentes.json`: the mutants that no test could kill, each with its reason. */
import { join } from "node:path";
import * as v from "valibot";
import { checked, mustBe } from "../../app/settings/check.ts";
import { jsonIn } from "../../app/settings/json.ts";
import { filled, integer, listOf, mapping, text } from "../../app/settings/schemas.ts";
import { entryAt, readSource } from "../../app/system/files.ts";
import { replaceFile } from "../../app/system/writing.ts";
import { type Diagnostic, failIfAny } from "../../core/diagnostic.ts";
import { toPlain } from "../../core/scalars/custom.ts";
import type { Notice } from "../../report/model.ts";
import { messages, words } from "./messages.ts";
import { languageOf, type Mutant, parseSiteId, readTargets, sitesOf } from "./targets.ts";

export const EQUIVALENTS_FILE = "equivalentes.json";

type Declaration = v.InferOutput<typeof DECLARATIONS>[number];

const DECLARATIONS = listOf(
  mapping({
    id: v.custom<string>((id) => typeof id === "string" && parseSiteId(id) !== undefined, mustBe(messages.siteIdForm)),
    razon: filled,
    linea_texto: v.nullish(text),
    ordinal: v.nullish(integer(1)),
  }, { otherKeys: "ignore" }),
  messages.equivalentsForm,
);

/** `at` puts a fault at one of the entries. */
function readDeclared(root: string): { entries: Declaration[]; at(index: number, fault: Diagnostic): Diagnostic } {
  const path = join(root, EQUIVALENTS_FILE);
  if (!entryAt(path)) return { entries: [], at: (_, fault) => fault };
  const { data, locate } = jsonIn(readSource(path));
  // As they were written, since repointing saves them again with their other keys.
  const entries = toPlain(data) as Declaration[];
  checked(DECLARATIONS, { data: entries, locate });
  const at = (index: number, fault: Diagnostic): Diagnostic => locate([index, "id"], fault);
  const ids = entries.map(({ id }) => id);
  failIfAny(ids.flatMap((id, i) => ids.indexOf(id) < i ? [at(i, messages.repeatedEquivalent(id))] : []));
  return { entries, at };
}

/** The reason for each declared id. One that names a file of `paths` must be a live site, on the line that it quotes. */
export function reasonsFor(root: string, paths: readonly string[], mutants: readonly Mutant[]): Map<string, string> {
  const { entries, at } = readDeclared(root), live = new Map(mutants.map((mutant) => [mutant.id, mutant]));
  failIfAny(entries.flatMap(({ id, linea_texto }, i) => {
    const { path } = parseSiteId(id)!, mutant = live.get(id);
    const holds = mutant
      ? !linea_texto || mutant.target.source.trimmedLines()[mutant.line - 1] === linea_texto.trim()
      : !paths.includes(path) && entryAt(join(root, path));
    return holds ? [] : [at(i, messages.staleEquivalent(id))];
  }));
  return new Map(entries.filter(({ id }) => live.has(id)).map(({ id, razon }) => [id, razon]));
}

/** Moves each id to where its line is now, and gives `linea_texto` to those without. It writes all, or nothing. */
export async function repointEquivalents(root: string): Promise<Notice> {
  const { entries, at } = readDeclared(root), faults: Diagnostic[] = [];
  const paths = new Set(entries.map(({ id }) => parseSiteId(id)!.path));
  const targets = await readTargets(root, [...paths].filter((path) => languageOf(path) && entryAt(join(root, path))));
  const mutants = new Map(targets.map((target) => [target.path, sitesOf(target)])), taken = new Set<string>();
  const moved = entries.map((entry, i) => {
    const found = repointed(entry, mutants.get(parseSiteId(entry.id)!.path) ?? []);
    if (!found || taken.has(found.id)) faults.push(at(i, messages.lostEquivalent(entry.id)));
    else taken.add(found.id);
    return found ?? entry;
  });
  failIfAny(faults);
  if (JSON.stringify(moved) !== JSON.stringify(entries)) {
    replaceFile(join(root, EQUIVALENTS_FILE), `${JSON.stringify(moved, null, 2)}\n`);
  }
  const moves = entries.flatMap(({ id }, i) => id === moved[i].id ? [] : [`${id} → ${moved[i].id}`]);
  return { kind: "notice", exitCode: 0, lines: [...moves, words.repointed(moves.length, entries.length)] };
}

function repointed(entry: Declaration, mutants: readonly Mutant[]): Declaration | undefined {
  const was = parseSiteId(entry.id)!, lines = mutants[0]?.target.source.trimmedLines() ?? [];
  const text = entry.linea_texto?.trim() || lines[was.line - 1];
  const alike = lines.flatMap((line, i) => line === text ? [i + 1] : []);
  const ordinal = entry.linea_texto ? entry.ordinal ?? 1 : alike.indexOf(was.line) + 1;
  const candidates = mutants.filter(({ line, site }) => line === alike[ordinal - 1] && site.operator === was.operator);
  // A change of indentation moves the column. Of several sites, we could only guess which was meant.
  const found = candidates.find(({ column }) => column === was.column) ??
    (entry.linea_texto && candidates.length === 1 ? candidates[0] : undefined);
  return found && { ...entry, id: found.id, linea_texto: text, ordinal };
}
