import { Breakdown, type Diagnostic, diagnosticsOf, type Lang } from "../../core/diagnostic.ts";
import { diagnosticLines } from "../../report/text/diagnostic.ts";
import { renderLine } from "../../report/text/terminal.ts";

/** One thing that is wrong, and where. The keys are those of `diagnosticos` in the command's JSON. */
export interface Diagnostico {
  readonly mensaje: string;
  readonly ayuda?: string;
  readonly archivo?: string;
  readonly linea?: number;
  readonly columna?: number;
}

/** Measures, a project or evidence that cannot be used. Every error of the library is one of these. */
export class ErrorDeMotor extends Error {
  override readonly name: string = "ErrorDeMotor";

  constructor(message: string, readonly diagnosticos: readonly Diagnostico[] = []) {
    super(message);
  }
}

/** A measure could not be evaluated on this evidence. */
export class ErrorDeAlgebra extends ErrorDeMotor {
  override readonly name: string = "ErrorDeAlgebra";
}

/** No measure reads the relations of this evidence, so there is no verdict, green or red. */
export class SinMedidasAplicables extends ErrorDeMotor {
  override readonly name: string = "SinMedidasAplicables";
}

export function publicError(kind: typeof ErrorDeMotor, diagnostics: readonly Diagnostic[], lang: Lang): ErrorDeMotor {
  const text = diagnostics.flatMap((each) => [...diagnosticLines(each)]).map((line) => renderLine(line, lang, false))
    .join("\n");
  return new kind(
    text,
    diagnostics.map(({ message, help, file, span }) => ({
      mensaje: message[lang],
      ayuda: help?.[lang],
      archivo: file,
      linea: span?.line,
      columna: span?.column,
    })),
  );
}

/** An internal fault as the library's error. A bug keeps flying. */
export function translated(error: unknown, lang: Lang): ErrorDeMotor {
  if (error instanceof ErrorDeMotor) return error;
  return error instanceof Breakdown
    ? publicError(ErrorDeAlgebra, [error.diagnostic], lang)
    : publicError(ErrorDeMotor, diagnosticsOf(error), lang);
}

export function translating<T>(lang: Lang, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw translated(error, lang);
  }
}
