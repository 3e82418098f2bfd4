/** `equivalentes.json`: the mutants that no test could kill, each with its reason. */
import { join } from "node:path";
import { entryAt, readSource, replaceFile } from "../../app/system/files.ts";
import { collecting, type Diagnostic, failIfAny, Fault } from "../../core/diagnostic.ts";
import { readJson } from "../../core/json/read.ts";
import { toPlain } from "../../core/scalars/custom.ts";
import { SourceMap } from "../../core/source_map.ts";
import { inSource } from "../../dsl/document.ts";
import type { Notice } from "../../report/model.ts";
import { messages, words } from "./messages.ts";
import { languageOf, type Mutant, mutantsOf, parseSiteId, readTargets } from "./targets.ts";

export const EQUIVALENTS_FILE = "equivalentes.json";

interface Declaration {
  readonly id: string;
  readonly linea_texto?: string;
  readonly ordinal?: number;
  readonly razon: string;
}

interface Declared {
  readonly entries: readonly Declaration[];
  /** Puts a fault at one of the entries. */
  at(index: number, fault: Diagnostic): Diagnostic;
}

function readDeclared(root: string): Declared {
  const path = join(root, EQUIVALENTS_FILE);
  if (!entryAt(path)) return { entries: [], at: (_, fault) => fault };
  const source = readSource(path), spans = new SourceMap(), faults: Diagnostic[] = [];
  const tree = collecting(faults, () => readJson(source.text, { spans }));
  failIfAny(faults.map((fault) => inSource(source, fault)));
  if (!Array.isArray(tree)) throw new Fault(inSource(source, messages.badEquivalent()));
  const entries = toPlain(tree) as unknown as Declaration[], seen = new Set<string>();
  const at = (index: number, fault: Diagnostic): Diagnostic =>
    inSource(source, { ...fault, span: spans.find(tree, `${index}.id`) });
  for (const [i, entry] of entries.entries()) {
    if (!isDeclaration(entry)) faults.push(at(i, messages.badEquivalent()));
    else if (seen.has(entry.id)) faults.push(at(i, messages.repeatedEquivalent(entry.id)));
    seen.add(entry?.id);
  }
  failIfAny(faults);
  return { entries, at };
}

function isDeclaration(entry: Partial<Declaration> | null): boolean {
  const { id, razon, linea_texto, ordinal } = entry ?? {};
  return typeof id === "string" && parseSiteId(id) !== undefined && typeof razon === "string" && razon.trim() !== "" &&
    typeof (linea_texto ?? "") === "string" && Number.isInteger(ordinal ?? 1) && (ordinal ?? 1) >= 1;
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
  const mutants = new Map(targets.map((target) => [target.path, mutantsOf(target)])), taken = new Set<string>();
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
