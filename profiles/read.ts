/** Files on disk as what the profiles see in them, and as rows. */
import type { Row } from "../app/verdict/model.ts";
import { entryAt, readSource, shownPath } from "../app/system/files.ts";
import { diagnosticsOf } from "../core/diagnostic.ts";
import { languageOfFile, senseSources } from "./mod.ts";
import {
  causeAs,
  type CodeLanguage,
  type CodeSource,
  type Metrics,
  type Profile,
  type SensedFile,
  type SensedFunction,
} from "./profile.ts";

export interface Unread extends Row {
  readonly ruta: string;
  readonly motivo: "sin_perfil" | "perfil_inactivo" | "enlace" | "ilegible" | "sintaxis";
  readonly linea: number;
  readonly detalle: string;
  readonly detalle_en?: string;
}

export interface ReadCode {
  readonly sensed: readonly SensedFile[];
  readonly unread: readonly Unread[];
}

export interface ReadOptions {
  readonly profiles?: readonly Profile[];
  /** For every file, whatever its extension. */
  readonly language?: CodeLanguage;
  /** Links that were named, and so are followed. */
  readonly named?: readonly string[];
}

/** Each of `paths` ends up in one list or the other. */
export async function readCode(paths: readonly string[], options: ReadOptions = {}): Promise<ReadCode> {
  const sources: CodeSource[] = [], unread: Unread[] = [];
  for (const path of paths) {
    const ruta = shownPath(path), language = options.language ?? languageOfFile(path, options.profiles);
    if (entryAt(path)?.isSymlink && !options.named?.includes(path)) {
      unread.push({ ruta, motivo: "enlace", detalle: "", linea: 0 });
    } else if (language === undefined) {
      const known = languageOfFile(path);
      unread.push({ ruta, motivo: known ? "perfil_inactivo" : "sin_perfil", detalle: known ?? "", linea: 0 });
    } else {
      try {
        sources.push({ ...readSource(path), language });
      } catch (error) {
        unread.push({ ruta, motivo: "ilegible", detalle: diagnosticsOf(error)[0].message.en, linea: 0 });
      }
    }
  }
  return { sensed: await senseSources(sources), unread };
}

/** A function's row as ccdd-gate's users know it. */
export function metricsRow(
  { name, line, cyclomatic, nesting_depth, parameter_count, function_length }: SensedFunction,
): Metrics & { function: string; line: number } {
  return { function: name, line, cyclomatic, nesting_depth, parameter_count, function_length };
}

/** Those that did not parse, too. */
export function unreadRows({ sensed, unread }: ReadCode): Unread[] {
  const unparsed = sensed.flatMap(({ file, error }): Unread[] =>
    error ? [{ ruta: file, motivo: "sintaxis", ...causeAs("detalle", error), linea: error.line }] : []
  );
  return [...unparsed, ...unread];
}

/** A part of a file whose functions were not measured. `function` is empty where no function could be made out. */
export interface Unmeasured {
  readonly file: string;
  readonly line: number;
  readonly last_line: number;
  readonly function: string;
}

export function unmeasuredParts({ file, lines, error, gaps }: SensedFile): Unmeasured[] {
  if (!error) return [];
  return gaps?.map(({ name = "", line, lastLine }) => ({ file, line, last_line: lastLine, function: name })) ??
    [{ file, line: 1, last_line: lines, function: "" }];
}

/** Whether a function of that name may be in a part of `text` that did not parse. */
export function mayBeUnmeasured(name: string, sensed: SensedFile, text: string): boolean {
  if (!sensed.gaps) return sensed.error !== undefined;
  const lines = text.split(/\r\n?|\n/);
  return unmeasuredParts(sensed).some(({ line, last_line }) =>
    name.startsWith("<") || lines.slice(line - 1, last_line).some((each) => each.includes(name))
  );
}

export function codeFacts(
  code: ReadCode,
): Record<"archivo" | "archivo_sin_leer" | "funcion_de_codigo", readonly Row[]> {
  return {
    archivo: code.sensed.map(({ file, language, lines, error }) => ({
      ruta: file,
      sintaxis_valida: !error,
      lenguaje: language,
      lineas: lines,
      error: error?.message,
      linea: error?.line,
    })),
    archivo_sin_leer: unreadRows(code),
    funcion_de_codigo: code.sensed.flatMap(({ file, language, functions }) =>
      functions.map((each) => ({
        file,
        ...metricsRow(each),
        language,
        signature: each.signature,
        parameters: each.parameters.join(", "),
      }))
    ),
  };
}
