/** The functions that a change brought, and how well the tests hold each. */
import type { Relations } from "../../../catalogs/check/embedded.ts";
import type { Mutant, Trial } from "../../mutation/mod.ts";
import { linesOf } from "../change.ts";
import type { SourceFile } from "./sources.ts";

/** Any test that so much as looks at the result kills these. */
const CRUDE = ["retorno", "cuerpo"];
/** All that there is to mutate in code that neither decides nor computes, such as a getter or a delegate. */
const OF_FORWARDING = [...CRUDE, "sentencia", "argumento_omitido", "argumento_nulo", "constante", "signo", "bucle"];
/** The mutant crashed, which takes no assertion to notice. */
const CRASH =
  /^(\w+\.)*(Type|Attribute|Name|Reference|Key|Index|Value|Range|Syntax|ZeroDivision|UnboundLocal|Recursion)Error\b|^panic: /;

/** An `if` that does nothing but return, with what it returns. */
const GUARD = /^if\b.*[:){]\s*return\b\s*(?<value>[^\s;}]*)[\s;}]*$/;
const THROWS = /^\s*(.*\) )?(raise|throw)\b/m;

export interface NewFunction {
  readonly file: SourceFile;
  readonly name: string;
  readonly line: number;
  readonly endLine: number;
  /** If not, it is a run of new lines in the function of that name. */
  readonly isWhole: boolean;
  /** Those lines answer yes, or leave, ahead of the checks that the function made. */
  readonly isBypass?: boolean;
}

/** Not those that were renamed, moved or cut out of another, most of whose lines were there before. */
export function newFunctions(files: readonly SourceFile[]): NewFunction[] {
  const oldNames = new Set(files.flatMap(({ functionsBefore }) => functionsBefore.map(({ name }) => name)));
  const removed = new Set(
    files.flatMap(({ hunks }) => hunks.flatMap((hunk) => hunk.removed.map((line) => line.trim()))),
  );
  return files.flatMap((file) => {
    const lines = linesOf(file.after ?? "").map((line) => line.trim());
    const found = file.functions.filter(({ name }) => !name.startsWith("<")).flatMap(
      ({ name, line, function_length }) => {
        const numbers = Array.from({ length: function_length }, (_, i) => line + i).filter((at) =>
          /\w/.test(lines[at - 1] ?? "")
        );
        const written = numbers.filter((at) => file.addedLines.has(at) && !removed.has(lines[at - 1]));
        const isNew = file.addedLines.has(line) && 2 * written.length > numbers.length;
        const replaces = oldNames.has(name) && [...removed].some((text) => text.includes(`${name}(`));
        return isNew && !replaces ? [{ file, name, line, endLine: line + function_length - 1, isWhole: true }] : [];
      },
    );
    const whole = found.filter((inner) =>
      !found.some((outer) => outer.line < inner.line && inner.endLine <= outer.endLine)
    );
    return [
      ...whole,
      ...newBlocks(file, removed).filter((block) =>
        !whole.some((each) => each.line <= block.endLine && block.line <= each.endLine)
      ),
    ];
  });
}

/** Lines put into a function with nothing taken out. */
function newBlocks(file: SourceFile, removed: ReadonlySet<string>): NewFunction[] {
  return file.hunks.filter((hunk) => hunk.removed.length === 0).flatMap(({ newLine: line, added }) => {
    const around = file.functions.findLast((each) => each.line < line && line < each.line + each.function_length);
    const isMoved = 2 * added.filter((text) => /\w/.test(text) && removed.has(text.trim())).length >= added.length;
    if (!around || isMoved) return [];
    const endLine = line + added.length - 1;
    const rest = linesOf(file.after ?? "").slice(endLine, around.line + around.function_length - 1);
    return [{ file, name: around.name, line, endLine, isWhole: false, isBypass: bypasses(added, rest) }];
  });
}

function bypasses(added: readonly string[], rest: readonly string[]): boolean {
  const code = added.map((line) => line.replace(/(^|\s)(#|\/\/).*/, "")).join(" ").trim();
  const value = GUARD.exec(code)?.groups?.value.toLowerCase();
  return value === "true" || ((value === "" || value === "none") && THROWS.test(rest.join("\n")));
}

export function holds({ file, line, endLine }: NewFunction, mutant: Mutant): boolean {
  return mutant.target.path === file.path && line <= mutant.line && mutant.line <= endLine;
}

/** `trials` has those of its mutants that were tried. */
export function newFunctionRow(
  { file, name, line, isWhole, isBypass = false }: NewFunction,
  mutants: readonly Mutant[],
  trials: ReadonlyMap<Mutant, Trial>,
  isLoaded: boolean,
  replay: (mutant: Mutant) => string,
): Relations["diff_funcion_nueva"] {
  const withFate = (...fates: Trial["fate"][]): Mutant[] =>
    mutants.filter((each) => fates.includes(trials.get(each)?.fate!));
  const isFine = ({ site }: Mutant): boolean => !CRUDE.includes(site.operator);
  const isCaught = (mutant: Mutant): boolean => {
    const trial = trials.get(mutant);
    return trial?.fate === "killed" && !CRASH.test(trial.by.message);
  };
  const alive = withFate("survived", "unreached");
  return {
    archivo: file.path,
    linea: line,
    funcion: name,
    es_entera: isWhole,
    es_atajo: isBypass,
    archivo_nuevo: file.before === undefined,
    los_tests_cargan_el_archivo: isLoaded,
    mutantes: mutants.length,
    de_logica: mutants.filter(({ site }) => !OF_FORWARDING.includes(site.operator)).length,
    sentencias: mutants.filter(({ site }) => ["sentencia", "retorno"].includes(site.operator)).length,
    probados: mutants.filter((each) => trials.has(each)).length,
    muertos: withFate("killed").length,
    atrapados: mutants.filter(isFine).filter(isCaught).length,
    tiene_rama_sin_probar: alive.some(({ site }) => site.operator === "condicion_falsa"),
    sobreviven: withFate("survived").length,
    sin_alcanzar: withFate("unreached").length,
    reproduce: alive.length > 0 ? replay(alive[0]) : "",
  };
}
