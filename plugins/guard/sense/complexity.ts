/** Functions at CRÍTICA, beside what they were before and the exceptions that `gate attest` signed for them. */
import { join } from "node:path";
import type { Project } from "../../../app/project/project.ts";
import type { Relations, Rows } from "../../../catalogs/guard/embedded.ts";
import { decide, standsRed, witnessesOf } from "../../../app/verdict/decide.ts";
import { witnessRows } from "../../../app/verdict/facts.ts";
import { entryAt } from "../../../app/system/files.ts";
import { failIfAny, Fault } from "../../../core/diagnostic.ts";
import { severityName } from "../../../core/names.ts";
import { languageOfFile, senseSources } from "../../../profiles/mod.ts";
import type { SensedFile } from "../../../profiles/profile.ts";
import {
  type ComplexityFinding,
  findingsOf,
  isOfAFunction,
  MILDER_BANDS,
  observeFunctions,
} from "../../complexity/mod.ts";
import { findContracts, runGate } from "../../gate/mod.ts";
import { messages } from "../messages.ts";
import type { Pin } from "../model.ts";
import type { Edit } from "./work.ts";

/** A red that names no function at CRÍTICA stands under its measure's id, and is as bad as it has witnesses. */
function criticalIn(sensed: readonly SensedFile[], project?: Project): ComplexityFinding[] {
  return sensed.flatMap((source) => {
    const decision = decide({ ...observeFunctions([source]), without: [...MILDER_BANDS, "unmeasured"] }, project);
    failIfAny(decision.errors.map(({ diagnostic }) => diagnostic));
    const named = new Set(witnessesOf(decision).filter(isOfAFunction).map(({ verdict }) => verdict));
    const others = decision.verdicts.filter((each) => standsRed(each) && !named.has(each)).map((verdict) => ({
      file: source.file,
      line: Number(witnessRows(verdict, 1).at(0)?.line) || 1,
      function: verdict.measure.id,
      metric: "",
      value: verdict.witnesses.length || 1,
      rank: 1,
      severity: "",
    }));
    return [...findingsOf(decision, (witness) => standsRed(witness.verdict) && isOfAFunction(witness)), ...others];
  });
}

export async function complexityOfEdits(
  root: string,
  edits: readonly Edit[],
  keys: Pin["keys"],
  project?: Project,
): Promise<Rows> {
  const sensedOf = (side: "before" | "after", chosen: readonly Edit[]): Promise<SensedFile[]> =>
    senseSources(chosen.flatMap((edit) => {
      const language = languageOfFile(edit.path);
      return language && edit[side] ? [{ file: edit.path, text: edit[side], language }] : [];
    }));
  const sensed = await sensedOf("after", edits);
  const found = criticalIn(sensed, project);
  const files = new Set(found.map(({ file }) => file));
  const unparsed = (all: readonly SensedFile[]): string[] => all.filter(({ error }) => error).map(({ file }) => file);
  const suspects = new Set([...files, ...unparsed(sensed)]);
  const before = await sensedOf(
    "before",
    edits.filter(({ path, after }) => suspects.has(path) || (files.size > 0 && after === "")),
  );
  const earlier = criticalIn(before, project);
  const guardia_funcion = found.map(({ file, line, function: name, metric, value, rank, severity }) => ({
    archivo: file,
    linea: line,
    sujeto: `${name} ${metric}`.trim(),
    funcion: name,
    valor: value,
    // A file that is gone may have been moved here.
    valor_antes:
      earlier.find((each) =>
        (each.file === file || !files.has(each.file)) && each.function === name && each.metric === metric &&
        each.rank === rank
      )?.value ?? 0,
    actual: String(value),
    detalle: severity && `${severity} ${value}`,
    detalle_en: severity && `${severityName(severity).en} ${value}`,
  }));
  const guardia_fuente = sensed.map(({ file, error }) => ({
    archivo: file,
    linea: error?.line ?? 1,
    legible_antes: !unparsed(before).includes(file),
    detalle: error?.message ?? "",
  }));
  return { guardia_funcion, guardia_fuente, guardia_dispensa: await dispensations(root, files, keys) };
}

async function dispensations(
  root: string,
  files: ReadonlySet<string>,
  keys: Pin["keys"],
): Promise<Relations["guardia_dispensa"][]> {
  const rows: Relations["guardia_dispensa"][] = [];
  const trusted = new Map(Object.entries(keys));
  const runTests = (): Promise<never> => Promise.reject(new Fault(messages.runsNothing()));
  for (const { path, target } of files.size > 0 ? findContracts(root) : []) {
    const archivo = [...files].find((file) => join(root, file) === target);
    if (!archivo || !entryAt(`${path}.attest`)) continue;
    const { facts, contracts } = await runGate(path, { root, trusted, runTests });
    const funcion = contracts.at(-1)?.function ?? "";
    rows.push(
      ...(facts.contrato_excepcion ?? []).map((row) => ({ ...row, archivo, funcion }) as Relations["guardia_dispensa"]),
    );
  }
  return rows;
}
