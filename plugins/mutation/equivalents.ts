/** `equivalentes.json`: the mutants that no test could kill, each with its reason. */
import { join } from "node:path";
import * as v from "valibot";
import { hasEnglishKeys } from "../../app/project/layout.ts";
import { EQUIVALENTS_FILES } from "../../app/project/locate.ts";
import { checked, mustBe } from "../../app/settings/check.ts";
import { jsonIn } from "../../app/settings/json.ts";
import { filled, integer, listOf, type Mapping, mapping, text } from "../../app/settings/schemas.ts";
import { entryAt, readSource, shownPath, textOrNothing } from "../../app/system/files.ts";
import { replaceFile } from "../../app/system/writing.ts";
import { type Diagnostic, failIfAny, Fault } from "../../core/diagnostic.ts";
import { canonicalMutator, mutatorName } from "../../core/names.ts";
import { toPlain } from "../../core/scalars/custom.ts";
import type { Notice } from "../../report/model.ts";
import { messages, words } from "./messages.ts";
import { languageOf, type Mutant, parseSiteId, readTargets, sitesOf } from "./targets.ts";

const ENGLISH_KEYS = { razon: "reason", linea_texto: "line_text" };

type Declaration = v.InferOutput<typeof DECLARATIONS>[number];

const DECLARATIONS = listOf(
  mapping({
    id: v.custom<string>((id) => typeof id === "string" && parseSiteId(id) !== undefined, mustBe(messages.siteIdForm)),
    razon: filled,
    linea_texto: v.nullish(text),
    ordinal: v.nullish(integer(1)),
  }, { otherKeys: "ignore", english: ENGLISH_KEYS }),
  messages.equivalentsForm,
);

interface Declared {
  readonly path: string;
  readonly entries: Declaration[];
  /** The entries as they were written, since repointing saves them again with their other keys. */
  readonly written: Mapping[];
  /** Puts a fault at one of the entries. */
  at(index: number, fault: Diagnostic): Diagnostic;
}

/** An `equivalents.json` that names no site of code is some other tool's. */
function pathIn(root: string): string {
  const [spanish, english] = EQUIVALENTS_FILES.map((name) => join(root, name));
  if (!entryAt(english) || !(hasEnglishKeys(root) || /"id"\s*:\s*"[^"]+:\d+:/.test(textOrNothing(english)))) {
    return spanish;
  }
  if (entryAt(spanish)) throw new Fault({ ...messages.twoFilesOfEquivalents(), file: shownPath(english) });
  return english;
}

function readDeclared(root: string): Declared {
  const path = pathIn(root);
  if (!entryAt(path)) return { path, entries: [], written: [], at: (_, fault) => fault };
  const { data, locate } = jsonIn(readSource(path));
  const written = toPlain(data) as Mapping[];
  const entries = checked(DECLARATIONS, { data: written, locate }).map((entry) => ({
    ...entry,
    id: canonicalMutator(entry.id),
  }));
  const at = (index: number, fault: Diagnostic): Diagnostic => locate([index, "id"], fault);
  const ids = entries.map(({ id }) => id);
  failIfAny(ids.flatMap((id, i) => ids.indexOf(id) < i ? [at(i, messages.repeatedEquivalent(id))] : []));
  return { path, entries, written, at };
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
  const { path, entries, written, at } = readDeclared(root);
  const faults: Diagnostic[] = [];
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
  const saved = written.map((entry, i) => rewritten(entry, moved[i]));
  if (JSON.stringify(saved) !== JSON.stringify(written)) replaceFile(path, `${JSON.stringify(saved, null, 2)}\n`);
  const moves = entries.flatMap(({ id }, i) => id === moved[i].id ? [] : [`${id} → ${moved[i].id}`]);
  return { kind: "notice", exitCode: 0, lines: [...moves, words.repointed(moves.length, entries.length)] };
}

function rewritten(entry: Mapping, { id, linea_texto, ordinal }: Declaration): Mapping {
  const isEnglish = ENGLISH_KEYS.linea_texto in entry || (ENGLISH_KEYS.razon in entry && !("linea_texto" in entry));
  const spelt = canonicalMutator(String(entry.id)) === entry.id ? id : mutatorName(id).en;
  return { ...entry, id: spelt, [isEnglish ? ENGLISH_KEYS.linea_texto : "linea_texto"]: linea_texto, ordinal };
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
