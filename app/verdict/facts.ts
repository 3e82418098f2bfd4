/** Plain rows, to and from the engine. */
import { type Diagnostic, failIfAny, type RowOrigin } from "../../core/diagnostic.ts";
import { factsAt } from "../../core/engine/frame.ts";
import { holds, judge, type Judged } from "../../core/judge.ts";
import { DEFAULT_LIMITS, type Limits } from "../../core/limits.ts";
import { type Measure, relationsRead } from "../../core/measure/plan.ts";
import { BUILT_IN_SCALARS } from "../../core/scalars/built_in.ts";
import { Evidence } from "../../core/store/evidence.ts";
import type { Loaded } from "../../dsl/load.ts";
import type { JudgeReport, Notice } from "../../report/model.ts";
import { standardMacros } from "../project/embedded.ts";
import { loadMeasures } from "../project/loading.ts";
import { catalogOf, inMeasure, type Project } from "../project/project.ts";
import type { Facts, Row } from "./model.ts";

export type { Facts, Row };

/** The text of each built-in file by its path from catalogs/, as a generated `embedded.ts` has it. */
export type CatalogFiles = Readonly<Record<string, string>>;

export function evidenceOf(facts: Facts, limits: Limits = DEFAULT_LIMITS): Evidence {
  const evidence = new Evidence(limits);
  for (const [relation, rows] of Object.entries(facts)) {
    const table = evidence.addRelation(relation);
    for (const row of rows) {
      table.addFact(
        Object.entries(row).flatMap(([field, value]) =>
          value === undefined ? [] : [[field, Number.isInteger(value) ? BigInt(value) : value] as const]
        ),
      );
    }
    table.placeOf = (row) => placeOf(rows[row]);
  }
  return evidence;
}

/** A row that names a file points there, in every report format. */
function placeOf(row: Row): RowOrigin | undefined {
  const file = row.archivo ?? row.ruta ?? row.file, line = row.linea ?? row.line;
  if (typeof file !== "string" || file === "") return undefined;
  return { file, line: typeof line === "number" && line > 0 ? line : 1 };
}

const compiled = new Map<string, Loaded<Measure>>();

function builtInMeasures(files: CatalogFiles): Loaded<Measure>[] {
  const language = { scalars: BUILT_IN_SCALARS, limits: DEFAULT_LIMITS }, macros = standardMacros();
  return Object.entries(files).filter(([path]) => path.endsWith(".oracle")).map(([path, text]) => {
    if (!compiled.has(text)) {
      const faults: Diagnostic[] = [];
      const [loaded] = loadMeasures([{ file: `oracle:${path}`, text }], { macros, language }, faults).values();
      failIfAny(faults);
      compiled.set(text, loaded);
    }
    return compiled.get(text)!;
  });
}

/**
 * Judges with each measure of `files` that the facts give something to read. A project adds its shadows and those of
 * its own measures that apply, and one of them replaces a built-in measure of the same id. With nothing judged, it is
 * not green.
 */
export function judgeFacts(files: CatalogFiles, facts: Facts, project?: Project): JudgeReport {
  const all = [...builtInMeasures(files), ...project?.ownMeasures ?? []];
  const measures = new Map(all.map((loaded) => [loaded.value.id, loaded]));
  const applicable = [...measures.values()].filter(({ value }) => relationsRead(value).every((name) => name in facts));
  const judgement = judge(
    catalogOf(applicable, new Set(), project?.config.shadows ?? new Map()),
    evidenceOf(facts, project?.language.limits),
  );
  const errors = judgement.errors.map(({ measure, diagnostic }) => ({
    measure,
    diagnostic: inMeasure({ measures }, measure, diagnostic),
  }));
  const exitCode = errors.length > 0 ? 2 : holds(judgement) ? 0 : 1;
  return { kind: "judge", exitCode, ...judgement, errors, partial: true, hints: [], sensed: {} };
}

/** A verdict's first witnesses as plain rows again. The facts of a join are merged. */
export function witnessRows({ witnesses }: Pick<Judged, "witnesses">, most = Infinity): Row[] {
  return Array.from({ length: Math.min(witnesses.length, most) }, (_, row) => {
    const cells = [...factsAt(witnesses, row).values()].flatMap((fact) => [...fact]);
    return Object.fromEntries(
      cells.map(([field, value]) => [field, typeof value === "bigint" ? Number(value) : value]),
    ) as Row;
  });
}

/** The facts as the evidence that `juzgar --con -` takes, a row to a line. */
export function factsNotice(facts: Facts): Notice {
  const rowText = (row: Row): string =>
    JSON.stringify(row, (_, value) => typeof value === "bigint" ? Number(value) : value);
  const relations = Object.entries(facts).map(([name, rows]) =>
    `${JSON.stringify(name)}: [${rows.map((row) => `\n  ${rowText(row)}`).join(",")}${rows.length > 0 ? "\n" : ""}]`
  );
  return { kind: "notice", exitCode: 0, data: `{\n${relations.join(",\n")}\n}\n` };
}
