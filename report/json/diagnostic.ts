import type { Diagnostic, Lang } from "../../core/diagnostic.ts";
import { count, type Output } from "./stream.ts";

export function diagnosticJson({ message, help, file, span, origin }: Diagnostic, lang: Lang): Record<string, Output> {
  return {
    mensaje: message[lang],
    ayuda: help?.[lang],
    archivo: file,
    linea: count(span?.line),
    columna: count(span?.column),
    fila: origin && { archivo: origin.file, linea: count(origin.line) },
  };
}
