/** Fixtures on disk: whether each is valid, still fresh, and still agrees with today's measures. */
import { basename, join } from "node:path";
import type { Case } from "../core/corpus/case.ts";
import { collecting, type Diagnostic, failIfAny, Fault } from "../core/diagnostic.ts";
import {
  canonicalJson,
  checkFixture,
  disagreements,
  FINGERPRINTS,
  type Fixture,
  okOf,
} from "../core/differential/fixture.ts";
import { messages as fixtureMessages } from "../core/differential/messages.ts";
import { readJson } from "../core/json/read.ts";
import { object } from "../core/json/write.ts";
import { compileMeasure } from "../core/measure/compile.ts";
import type { Measure } from "../core/measure/plan.ts";
import { compareText, type Json, type JsonObject } from "../core/value.ts";
import { inSource } from "../dsl/document.ts";
import { expand } from "../dsl/macro/expand.ts";
import type { DifferentialLayer } from "../report/model.ts";
import { messages } from "./messages.ts";
import type { Project } from "./project/project.ts";
import { entryAt, filesUnder, readSource, relativePath } from "./system/files.ts";
import { fileSha256, sha256 } from "./system/hash.ts";
import { messages as fileMessages } from "./system/messages.ts";

export interface Differential extends DifferentialLayer {
  /** The scenarios of the sound fixtures, as cases for mutation. */
  readonly cases: readonly Case[];
}

export function checkFixtures(project: Project, paths: readonly string[]): Differential {
  const faults: Diagnostic[] = [], cases: Case[] = [];
  let scenarios = 0;
  for (const path of paths) {
    const own: Diagnostic[] = [], source = collecting(faults, () => readSource(path));
    if (!source) continue;
    collecting(own, () => {
      const fixture = checkFixture(readJson(source.text), project.language.limits),
        measures = measuresOf(fixture, project);
      const hashed = [...measures.values()].filter(({ id }) => !fixture.declared.has(id));
      const now = fingerprints(join(project.root, fixture.sourceRoot), fixture.sources, hashed, fixture.configuration);
      failIfAny(
        FINGERPRINTS.filter((kind) => now.get(kind) !== fixture.fingerprints.get(kind)).map(fixtureMessages.stale),
      );
      failIfAny(disagreements(fixture, measures));
      scenarios += fixture.scenarios;
      for (const each of casesOf(fixture, basename(path, ".json"))) cases.push(each);
    });
    faults.push(...own.map((fault) => inSource(source, fault)));
  }
  return { fixtures: paths.length, scenarios, faults, cases };
}

function measuresOf({ measureIds, declared }: Fixture, { measures, macros, language }: Project): Map<string, Measure> {
  return new Map(measureIds.map((id) => {
    const measure = declared.has(id)
      ? compileMeasure(expand(declared.get(id)!, macros, language), language)
      : measures.get(id)?.value;
    if (!measure) throw new Fault(fixtureMessages.missingMeasure(id));
    return [id, measure];
  }));
}

function casesOf({ recorded, declared }: Fixture, stem: string): Case[] {
  return recorded.filter(({ measureId }) => !declared.has(measureId)).map((
    { scenario, measureId, evidence, verdict },
  ) => ({
    id: `${stem}/${measureId}[${scenario}]`,
    measureId,
    expected: okOf(verdict) ? "green" : "red",
    provenance: "diferencial",
    evidence,
    document: new Map(),
  }));
}

export function fingerprints(
  sourceRoot: string,
  sources: Fixture["sources"],
  measures: readonly Measure[],
  configuration: Json,
): JsonObject {
  if (measures.length === 0) throw new Fault(fixtureMessages.badField("medidas", '["…", …]'));
  const digest = (value: Json): string => sha256(canonicalJson(value));
  return object({
    emisor: digest(fileList(sourceRoot, sources.emisor)),
    referencia: digest(fileList(sourceRoot, sources.referencia)),
    catalogo: digest(new Map(measures.map(({ id, tree }) => [id, tree]))),
    configuracion: digest(configuration),
  });
}

function fileList(root: string, names: readonly string[]): Json[] {
  const files = names.flatMap((name) => {
    const path = join(root, name), entry = entryAt(path), faults: Diagnostic[] = [];
    if (/^[/\\]|^\.$|(^|[/\\])\.\.([/\\]|$)/.test(name)) throw new Fault(messages.badSourcePath(name));
    if (!entry || entry.isSymlink) throw new Fault(entry ? fileMessages.symlink(name) : fileMessages.notFound(name));
    const found = entry.isDirectory
      ? filesUnder(path, [""], faults, false).filter((file) =>
        !relativePath(path, file).split("/").includes("__pycache__")
      )
      : [path];
    failIfAny(found.length === 0 ? [messages.badSourcePath(name)] : faults);
    return found.map((file) => relativePath(root, file));
  });
  return [...new Set(files)].sort(compareText).map((ruta) => object({ ruta, sha256: fileSha256(join(root, ruta)) }));
}
