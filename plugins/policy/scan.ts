/** The guardrails. No row holds any of a file's text but the names of its functions. */
import { messages as inputMessages } from "../../app/plugin/messages.ts";
import { type InputOf, misuse } from "../../app/plugin/params.ts";
import { entryAt } from "../../app/system/files.ts";
import { lookIn } from "../../app/system/tree.ts";
import type { Observation } from "../../app/verdict/model.ts";
import type { Relations } from "../../catalogs/policy/embedded.ts";
import type { Message } from "../../core/diagnostic.ts";
import { INSPECTED_LANGUAGES, inspectSources } from "../../profiles/inspection.ts";
import { languageNamed, senseSources } from "../../profiles/mod.ts";
import { type CodeSource, LANGUAGES, type SensedFile } from "../../profiles/profile.ts";
import { driftOfFiles } from "./drift.ts";
import { messages } from "./messages.ts";
import { observationOf } from "./observation.ts";
import { type Pattern, patternsWith } from "./patterns.ts";
import type { SCAN_INPUT } from "./input.ts";
import { type ScanSource, sourcesOf } from "./scan_text.ts";
import { redacted, secretsIn, TEST_PASSWORD } from "./secrets.ts";
import { readingOf } from "./sources.ts";

type Rows = { [Name in `politica_${"lectura" | "secreto" | "patron" | "funcion"}`]: Relations[Name][] };

/** In characters: what is held in memory at once. */
const BATCH = 32 << 20;

export async function scan({ paths, language: written, ...input }: InputOf<typeof SCAN_INPUT>): Promise<Observation> {
  const patterns = patternsWith(input.patterns ?? ["guardrails_lang.yaml"].find((path) => entryAt(path)));
  const ref = input.since ?? (input.drift ? "HEAD" : undefined);
  if (!paths.includes("-")) {
    if (written !== undefined) misuse(messages.languageOfInput());
    const places = paths.length > 0 ? paths : ["."];
    const sources = sourcesOf(lookIn(places));
    return scanSources(sources, patterns, ref === undefined ? undefined : await driftOfFiles(places, ref));
  }
  if (paths.length > 1 || ref !== undefined) misuse(messages.inputAlone());
  const language = written === undefined
    ? undefined
    : languageNamed(written) ?? misuse(inputMessages.badValue("--language", written, LANGUAGES.join("|")));
  const text = await new Response(Deno.stdin.readable).text();
  return scanSources(text.trim() ? [{ file: "-", text, language }] : [], patterns);
}

export async function scanSources(
  sources: Iterable<ScanSource>,
  patterns = patternsWith(),
  drift?: Relations["politica_deriva"][],
): Promise<Observation> {
  const rows: Rows = { politica_lectura: [], politica_secreto: [], politica_patron: [], politica_funcion: [] };
  const languages: string[] = [];
  let batch: ScanSource[] = [], size = 0;
  for (const source of sources) {
    batch.push(source);
    if (source.language) languages.push(source.language);
    size += source.text.length;
    if (size < BATCH) continue;
    await addRows(rows, batch, patterns);
    [batch, size] = [[], 0];
  }
  await addRows(rows, batch, patterns);
  const applied = patterns.filter(({ language }) => languages.includes(language));
  const warnings = rows.politica_patron.filter((row) => row.on_fail === "warn")
    .map(({ archivo, linea, patron }) => messages.patternWarns(`${archivo}:${linea}`, patron));
  return observationOf({
    facts: { ...rows, ...drift && { politica_deriva: drift } },
    idle: [...languages.length > 0 ? [] : ["nesting"], ...applied.length > 0 ? [] : ["patterns"]],
    lines: [
      messages.scanned(rows.politica_lectura.length, languages.length),
      ...[...letThrough(rows.politica_secreto), ...warnings]
        .map((text) => ({ tone: "warning", text } as const)),
    ],
  });
}

function letThrough(secrets: Rows["politica_secreto"]): Message[] {
  const ofTests = secrets.filter(({ clase }) => clase === TEST_PASSWORD);
  const allowed = secrets.filter(({ permitido }) => permitido).length - ofTests.length;
  const notes = allowed > 0 ? [messages.secretsAllowed(allowed)] : [];
  if (ofTests.length === 0) return notes;
  return [...notes, messages.testPasswords(ofTests.length, `${ofTests[0].archivo}:${ofTests[0].linea}`)];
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
    const secrets = await secretsIn({ file: source.file, lines, isCode: source.language !== undefined });
    const error = source.error ? { message: source.error, line: 1 } : found?.error;
    // A parser may quote a part of a secret, which would then be past recognising.
    const safeError = error && secrets.length > 0 ? { ...error, message: "syntax" } : error;
    rows.politica_lectura.push(readingOf(archivo, safeError));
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
