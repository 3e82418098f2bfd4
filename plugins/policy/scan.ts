/** The guardrails. No row holds any of a file's text but the names of its functions. */
import type { Row } from "../../app/verdict/facts.ts";
import { filesIn } from "../../app/system/tree.ts";
import { INSPECTED_LANGUAGES, inspectSources } from "../../profiles/inspection.ts";
import { senseSources } from "../../profiles/mod.ts";
import type { CodeSource, SensedFile } from "../../profiles/profile.ts";
import { driftOfFiles, driftOfTexts } from "./drift.ts";
import { messages } from "./messages.ts";
import { type Pattern, patternsWith } from "./patterns.ts";
import { type ScanSource, textAt } from "./scan_text.ts";
import { redacted, secretsIn } from "./secrets.ts";
import { readingOf } from "./sources.ts";
import type { Observation } from "./verdict.ts";

export interface ScanOptions {
  /** The path of a `guardrails_lang.yaml`. */
  readonly patterns?: string;
  /** The commit that nothing may differ from. With none, drift is not looked at. */
  readonly driftFrom?: string;
}

type Rows = Record<`politica_${"lectura" | "secreto" | "patron" | "funcion"}`, Row[]>;

/** In characters: what is held in memory at once. */
const BATCH = 32 << 20;

export async function scanFiles(paths: readonly string[], options: ScanOptions): Promise<Observation> {
  const files = filesIn(paths), patterns = patternsWith(options.patterns);
  const drift = options.driftFrom === undefined ? undefined : await driftOfFiles(paths, options.driftFrom);
  return observe(files.values().map(textAt), patterns, drift);
}

/** Each `file` is a path from `root`, which only drift reads. */
export async function scanTexts(
  sources: readonly ScanSource[],
  { patterns, driftFrom, root = "." }: ScanOptions & { readonly root?: string },
): Promise<Observation> {
  const drift = driftFrom === undefined ? undefined : await driftOfTexts(sources, driftFrom, root);
  return observe(sources, patternsWith(patterns), drift);
}

async function observe(sources: Iterable<ScanSource>, patterns: Pattern[], drift?: Row[]): Promise<Observation> {
  const rows: Rows = { politica_lectura: [], politica_secreto: [], politica_patron: [], politica_funcion: [] };
  const languages: string[] = [];
  let batch: ScanSource[] = [], size = 0;
  for (const source of sources) {
    batch.push(source);
    if (source.language) languages.push(source.language);
    if ((size += source.text.length) < BATCH) continue;
    await addRows(rows, batch, patterns);
    [batch, size] = [[], 0];
  }
  await addRows(rows, batch, patterns);
  const applied = patterns.filter(({ language }) => languages.includes(language));
  const allowed = rows.politica_secreto.filter((row) => row.permitido).length;
  const warnings = rows.politica_patron.filter((row) => row.on_fail === "warn")
    .map(({ archivo, linea, patron }) => messages.patternWarns(`${archivo}:${linea}`, String(patron)));
  return {
    facts: {
      ...rows,
      ...drift && { politica_deriva: drift.map((it) => ({ ...it, archivo: redacted(`${it.archivo}`) })) },
    },
    without: [
      ...languages.length > 0 ? [] : ["politica.anidamiento_acotado"],
      ...applied.length > 0 ? [] : ["politica.sin_patrones_prohibidos"],
    ],
    lines: [
      messages.scanned(rows.politica_lectura.length, languages.length),
      ...[...allowed > 0 ? [messages.secretsAllowed(allowed)] : [], ...warnings]
        .map((text) => ({ tone: "warning", text } as const)),
    ],
    fields: { "politica.sin_secretos": ["clase"], "politica.sin_patrones_prohibidos": ["patron"] },
  };
}

async function addRows(rows: Rows, batch: readonly ScanSource[], patterns: readonly Pattern[]): Promise<void> {
  const code = batch.filter((source): source is CodeSource => source.language !== undefined);
  // A tree is built a second time only for a file that could be calling one of these.
  const suspects = code.filter((it) =>
    INSPECTED_LANGUAGES.includes(it.language) && /eval|exec\b|Function\b/.test(it.text)
  );
  const [sensed, inspected] = await Promise.all([senseSources(code), inspectSources(suspects)]);
  const sensedBy = new Map<ScanSource, SensedFile>(code.map((source, at) => [source, sensed[at]]));
  for (const source of batch) {
    const archivo = redacted(source.file), lines = source.text.split(/\r\n?|\n/), found = sensedBy.get(source);
    const secrets = secretsIn(lines, source.language !== undefined);
    const error = source.error ? { message: source.error, line: 1 } : found?.error;
    // A parser may quote a part of a secret, which would then be past recognising.
    rows.politica_lectura.push(
      readingOf(archivo, error && secrets.length > 0 ? { ...error, message: "syntax" } : error),
    );
    for (const { kind, line, isAllowed } of secrets) {
      rows.politica_secreto.push({ archivo, linea: line, clase: kind, permitido: isAllowed });
    }
    for (const { id, onFail, method, find } of patterns.filter(({ language }) => language === source.language)) {
      for (const linea of find(lines, inspected[suspects.indexOf(source as CodeSource)])) {
        rows.politica_patron.push({ archivo, linea, patron: id, on_fail: onFail, metodo: method });
      }
    }
    for (const { name, line, nesting_depth } of found?.functions ?? []) {
      rows.politica_funcion.push({ archivo, linea: line, funcion: redacted(name), nesting_depth });
    }
  }
}
