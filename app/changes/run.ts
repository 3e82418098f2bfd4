/** What a project's rules stopped catching since a git ref. */
import type { Case } from "../../core/corpus/case.ts";
import { collecting, type Diagnostic, Fault } from "../../core/diagnostic.ts";
import { displayed } from "../../core/display.ts";
import { isFilled, sameJson } from "../../core/value.ts";
import type { SourceText } from "../../dsl/document.ts";
import { loadMacro } from "../../dsl/load.ts";
import type { Finding, FindingsReport } from "../../report/model.ts";
import { type Config, parseConfig, readConfig } from "../project/config.ts";
import { loadCorpus } from "../project/corpus.ts";
import { embedded, standardMacros } from "../project/embedded.ts";
import { loadMeasures } from "../project/loading.ts";
import { CONFIG_FILE, FOLDERS } from "../project/locate.ts";
import { messages as projectMessages } from "../project/messages.ts";
import type { Project } from "../project/project.ts";
import { isSourceOf, ownSources, type SourceKind } from "../project/sources.ts";
import { SCALARS_FILE } from "../project/workspace.ts";
import { decodeText } from "../system/encoding.ts";
import { changedSince, commitOf, filesAt } from "../system/git.ts";
import { defended, measureChanges } from "./measure.ts";
import { words } from "./messages.ts";

export async function changesSince(project: Project, ref: string): Promise<FindingsReport> {
  const { root, config, language } = project, commit = await commitOf(root, ref);
  const files = await filesAt(root, commit, [CONFIG_FILE, ...FOLDERS.measures, ...FOLDERS.macros, ...FOLDERS.cases]);
  const source = (path: string): SourceText => ({ file: `${ref}:${path}`, text: decodeText(files.get(path)!) });
  const earlier = (kind: SourceKind): SourceText[] =>
    [...files.keys()].filter((path) => isSourceOf(kind, path)).map(source);
  const configBefore = await (files.has(CONFIG_FILE) ? parseConfig(source(CONFIG_FILE)) : readConfig(undefined));

  // The earlier side expands with the macros of its own day, or an edit to a macro would hide on both sides.
  const macros = new Map(project.macros),
    unloadable: Diagnostic[] = [],
    standard = embedded("macros", ".oracle").map(({ text }) => text);
  for (const { value } of project.ownMacros) macros.delete(value.name);
  for (const each of earlier("macros")) {
    if (!standard.includes(each.text)) {
      collecting(unloadable, () => loadMacro(each, macros));
    }
  }
  const before = loadMeasures(
    earlier("measures"),
    { macros: new Map([...standardMacros(), ...macros]), language },
    unloadable,
  );
  const [casesBefore, casesAfter] = [earlier("cases"), ownSources(root, "cases", [])].map((sources) =>
    loadCorpus(sources, [], language.limits).cases.map(({ value }) => value)
  );

  const findings: Finding[] = unloadable.map((fault) => ({
    id: fault.file ?? ref,
    status: "unknown",
    message: words.notReplayed(fault.message.es),
  }));
  for (const [id, { value }] of before) {
    const after = project.measures.get(id),
      cases = [...casesBefore, ...casesAfter].filter(({ measureId }) => measureId === id);
    if (!after) findings.push({ id, status: "notice", message: words.measureDeleted });
    else {for (const change of measureChanges(value, after.value, cases, project)) {
        findings.push({ id, file: after.document.file, ...change });
      }}
  }
  findings.push(...caseChanges(casesBefore, casesAfter), ...configChanges(configBefore, config));
  const watched = [SCALARS_FILE, "escalares.py", ...FOLDERS.relations, ...sensorsOf(config)];
  for (const file of await changedSince(root, commit, watched)) {
    findings.push({ id: file, status: "notice", message: words.fileChanged });
  }

  const errors = findings.filter(({ status }) => status !== "notice").length;
  return {
    kind: "findings",
    schema: "oracle.cambios/v1",
    exitCode: errors > 0 ? 1 : 0,
    findings,
    closing: [words.tally(errors, findings.length - errors)],
  };
}

function sensorsOf({ sensors }: Config): string[] {
  if (Array.isArray(sensors) && sensors.every(isFilled)) return sensors;
  throw new Fault({ ...projectMessages.badSetting("sensores", '["…", …]'), file: CONFIG_FILE });
}

function* caseChanges(before: readonly Case[], after: readonly Case[]): Iterable<Finding> {
  const now = new Map(after.map(({ id, document }) => [id, document]));
  for (const { id, document } of before) {
    const [label, newLabel] = [document, now.get(id)].map((each) => displayed(each?.get("etiqueta") ?? null));
    if (!now.has(id)) yield { id, status: "notice", message: words.caseDeleted };
    else if (label !== newLabel) yield { id, status: "notice", message: words.labelChanged(label, newLabel) };
    else if (!sameJson(document.get("evidencia"), now.get(id)!.get("evidencia"))) {
      yield { id, status: "notice", message: words.evidenceChanged };
    }
  }
}

function* configChanges(before: Config, after: Config): Iterable<Finding> {
  for (const [id, { cota, porque }] of after.shadows) {
    const earlier = before.shadows.get(id);
    if (!earlier) yield { id, status: "notice", message: words.newShadow };
    else if (earlier.cota !== undefined && (cota === undefined || cota > earlier.cota)) {
      yield { id, ...defended(words.cotaRaised(String(earlier.cota), String(cota ?? "∞")), earlier.porque, porque) };
    }
  }
  for (const id of after.equivalents.keys()) {
    if (!before.equivalents.has(id)) yield { id, status: "notice", message: words.newEquivalent };
  }
  for (const id of sensorsOf(before)) {
    if (!sensorsOf(after).includes(id)) yield { id, status: "fails", message: words.sensorUnwatched };
  }
  const catalogs = (
    config: Config,
  ): string[] => [...config.baseCatalog ? ["catalogo_base"] : [], ...config.profiles, ...config.libraries];
  for (const id of catalogs(before)) {
    if (!catalogs(after).includes(id)) yield { id, status: "fails", message: words.catalogDropped };
  }
}
