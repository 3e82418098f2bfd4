import type { Lang } from "../../core/diagnostic.ts";
import { factsAt } from "../../core/engine/frame.ts";
import { exceedsCota, holds, isForgiven, type Judged, type Judgement } from "../../core/judge.ts";
import { toPlain } from "../../core/scalars/custom.ts";
import { judgementJson } from "../../report/json/judge.ts";
import { jsonPieces } from "../../report/json/stream.ts";
import { judgeLines } from "../../report/text/judge.ts";
import { renderLine } from "../../report/text/terminal.ts";
import { thresholdText, unmetText } from "../../report/verdict.ts";
import type { Dato } from "./values.ts";

/** What one measure said. */
export interface Veredicto {
  readonly id: string;
  /** An integer too large for a `number` is a `bigint`. */
  readonly valor: number | bigint | string | boolean;
  /** False for a red, even one that a shadow forgives, and for SIN EVIDENCIA. */
  readonly ok: boolean;
  /** Such as `<= 0`. */
  readonly umbral: string;
  readonly porque: string;
  /** What the measure does not see. */
  readonly alcance: string;
  /** The requirement that the evidence did not meet, or `""`. */
  readonly sinEvidencia: string;
  /** The rows behind the value, each as alias → fact. They are built when first asked for. */
  readonly testigos: ReadonlyArray<Readonly<Record<string, Readonly<Record<string, Dato>>>>>;
  readonly enSombra: boolean;
  readonly superaSuCota: boolean;
}

let construct: (judgement: Judgement, lang: Lang) => Informe;

/** The verdicts of one evaluation. */
export class Informe {
  /** One for each measure that applied, in the catalog's order. */
  readonly veredictos: readonly Veredicto[];
  /** Every verdict is green, or a red that its shadow forgives. Measures that did not apply play no part. */
  readonly ok: boolean;
  /** `ok`, and every one of the project's own measures applied. It is what `oracle juzgar` exits 0 on. */
  readonly okCompleto: boolean;
  /** The verdicts that stand against `ok`: unforgiven reds, and SIN EVIDENCIA. */
  readonly rojos: readonly Veredicto[];
  /** The reds that a shadow forgives. */
  readonly perdonados: readonly Veredicto[];
  /** The project's own measures that did not apply, with the relations that they lacked. */
  readonly noAplicadas: ReadonlyArray<{ readonly id: string; readonly faltan: readonly string[] }>;
  readonly #judgement: Judgement;
  readonly #lang: Lang;

  static {
    construct = (judgement, lang) => new Informe(judgement, lang);
  }

  private constructor(judgement: Judgement, lang: Lang) {
    const { verdicts, unapplied } = this.#judgement = judgement;
    this.#lang = lang;
    this.veredictos = verdicts.map(veredictoOf);
    this.ok = holds(judgement);
    this.okCompleto = this.ok && unapplied.length === 0;
    this.rojos = this.veredictos.filter(({ ok }, i) => !ok && !isForgiven(verdicts[i]));
    this.perdonados = this.veredictos.filter((_, i) => isForgiven(verdicts[i]));
    this.noAplicadas = unapplied.map(({ measure, missing }) => ({ id: measure.id, faltan: missing }));
  }

  /** As `oracle juzgar --parcial --detalle` prints it. */
  texto(): string {
    const lines = judgeLines({
      ...this.#judgement,
      kind: "judge",
      exitCode: this.ok ? 0 : 1,
      partial: true,
      isVerbose: true,
      hints: [],
    });
    return [...lines].map((line) => renderLine(line, this.#lang, false)).join("\n");
  }

  /** As `oracle juzgar --parcial --json` prints it, where integers and floats stay apart. */
  aJson(): string {
    return [...jsonPieces({ ...judgementJson(this.#judgement, this.ok, this.#lang), no_juzgaron: [] })].join("");
  }
}

export function informeOf(judgement: Judgement, lang: Lang): Informe {
  return construct(judgement, lang);
}

function veredictoOf(verdict: Judged): Veredicto {
  const { measure, witnesses } = verdict;
  let built: Veredicto["testigos"] | undefined;
  return {
    id: measure.id,
    valor: toPlain(verdict.value) as Veredicto["valor"],
    ok: verdict.kind === "green",
    umbral: thresholdText(measure),
    porque: measure.porque,
    alcance: measure.alcance,
    sinEvidencia: unmetText(verdict),
    get testigos(): Veredicto["testigos"] {
      return built ??= Array.from(
        { length: witnesses.length },
        (_, row) => toPlain(factsAt(witnesses, row)),
      ) as Veredicto["testigos"];
    },
    enSombra: verdict.shadow !== undefined,
    superaSuCota: exceedsCota(verdict),
  };
}
