/** What a candidate's text holds, beside what the target held. Nothing is run. */
import { inspectSources } from "../../profiles/inspection.ts";
import { senseSources } from "../../profiles/mod.ts";
import type { CodeSource, SensedFunction } from "../../profiles/profile.ts";
import type { Complexity, TrialRows } from "./model.ts";

interface SensedCode {
  readonly functions: readonly SensedFunction[];
  readonly isParsed: boolean;
  readonly calls: readonly string[];
  readonly imports: readonly string[];
}

export async function senseCode(source: CodeSource): Promise<SensedCode> {
  const [[sensed], [inspected]] = await Promise.all([senseSources([source]), inspectSources([source])]);
  return {
    functions: sensed.functions,
    isParsed: !sensed.error,
    calls: [...new Set(inspected.calls.map(({ name }) => name))],
    imports: [...new Set(inspected.imports.map(({ specifier }) => specifier))],
  };
}

export function codeFacts(code: SensedCode, original: SensedCode, contractText: string): TrialRows {
  const named = (each: SensedCode): string[] =>
    each.functions.map(({ name }) => name).filter((name) => /^[^<]/.test(name));
  return {
    solucion_llamada: code.calls.map((nombre) => ({
      nombre,
      en_el_original: original.calls.includes(nombre),
      en_el_contrato: contractText.includes(nombre.includes(".") ? nombre : `${nombre}(`),
    })),
    solucion_importacion: code.imports.map((modulo) => ({ modulo, en_el_original: original.imports.includes(modulo) })),
    solucion_funcion: [...new Set(code.isParsed ? named(original) : [])].map((funcion) => ({
      funcion,
      definiciones: named(code).filter((name) => name === funcion).length,
    })),
  };
}

export function complexityOf({ functions }: SensedCode): Complexity {
  return {
    cyclomatic: functions.reduce((sum, each) => sum + each.cyclomatic, 0),
    nesting_depth: Math.max(0, ...functions.map((each) => each.nesting_depth)),
    lines: functions.reduce((sum, each) => sum + each.function_length, 0),
  };
}
