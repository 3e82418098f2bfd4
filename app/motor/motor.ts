import { collecting, type Diagnostic, failIfAny, type Lang } from "../../core/diagnostic.ts";
import { withCanonicalForm } from "../../core/english/measure.ts";
import { relationsTakenBy } from "../../core/english/relations.ts";
import { readJson } from "../../core/json/read.ts";
import { type Catalog, judge } from "../../core/judge.ts";
import { DEFAULT_LIMITS, type Limits, withLimits } from "../../core/limits.ts";
import { compileMeasure } from "../../core/measure/compile.ts";
import type { Language } from "../../core/measure/expression.ts";
import type { Measure } from "../../core/measure/plan.ts";
import { BUILT_IN_SCALARS, scalarsOf } from "../../core/scalars/built_in.ts";
import { evidenceFrom } from "../../core/store/evidence.ts";
import { isNode } from "../../core/value.ts";
import { loadMacro, loadMeasure } from "../../dsl/load.ts";
import { expand } from "../../dsl/macro/expand.ts";
import { defineMacro, type Macro } from "../../dsl/macro/macro.ts";
import { joined, verdictWords } from "../../report/messages.ts";
import { thresholdText } from "../../report/verdict.ts";
import { messages as appMessages } from "../messages.ts";
import { standardMacros } from "../project/embedded.ts";
import { ErrorDeAlgebra, publicError, SinMedidasAplicables, translating } from "./errors.ts";
import { type Informe, informeOf } from "./informe.ts";
import { messages } from "./messages.ts";
import { type Dato, fromData, type FuncionEscalar, hostScalar, toData } from "./values.ts";

/** The size limits, by the names that `limites` has in `oracle.json`. */
export type Limites = Limits;

/** What every way of making a motor takes. */
export interface OpcionesDeMotor {
  readonly limites?: Partial<Limites>;
  /** The language of errors and of `Informe.texto()`. Spanish unless the project says otherwise. */
  readonly idioma?: "es" | "en";
}

/** What a motor made in memory takes. */
export interface OpcionesEnMemoria extends OpcionesDeMotor {
  /** Functions of the host that measures may call. They run in the host, with no sandbox. */
  readonly escalares?: Readonly<Record<string, FuncionEscalar>>;
}

/** A measure of a motor. */
export interface Medida {
  readonly id: string;
  readonly umbral: string;
  readonly porque: string;
  readonly alcance: string;
  /** Its canonical tree, with macros expanded, as `Motor.desdeDatos` takes it. */
  aDatos(): readonly Dato[];
}

/** Relation → rows. The first row may be a `["clave", […]]` header. */
export type Evidencia = Readonly<Record<string, readonly object[]>>;

/** Not part of the library's interface: what a motor is made of. */
export interface Parts {
  readonly catalog: Catalog;
  readonly language: Language;
  readonly lang: Lang;
}

/**
 * A fixed set of measures that judges evidence. It never changes, and shares nothing with another motor.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { Motor } from "@oracle/cli/memoria";
 *
 * const motor = Motor.desdeTexto([`none shipping.positive_weight:
 *     from order o
 *     where o.kg <= 0
 *     threshold <= 0 by contract
 *     scope universal
 *     blind_spot "does not see whether the scale is right"`]);
 *
 * const informe = motor.evaluar({ order: [{ id: "a", kg: 2.5 }, { id: "b", kg: -1 }] });
 * assert.equal(informe.ok, false);
 * assert.deepEqual(informe.rojos[0].testigos, [{ o: { id: "b", kg: -1 } }]);
 * ```
 */
export class Motor {
  /** Its measures, in the order in which they judge. */
  readonly medidas: readonly Medida[];
  /** The names of the functions that its measures may call. */
  readonly escalares: readonly string[];
  /** The limits in force. */
  readonly limites: Limites;
  readonly #parts: Parts;

  protected constructor(parts: Parts) {
    this.#parts = parts;
    this.medidas = Object.freeze(parts.catalog.measures.map(medidaOf));
    this.escalares = Object.freeze([...parts.language.scalars.keys()]);
    this.limites = parts.language.limits;
  }

  /** From the text of `.oracle` files: measures, and `defmacro`s in any position among them. */
  static desdeTexto(textos: Iterable<string>, opciones: OpcionesEnMemoria = {}): Motor {
    return new this(assemble(opciones, (language, macros) => {
      const sources = [...typeof textos === "string" ? [textos] : textos].map((text, i) => ({
        file: `textos[${i}]`,
        text,
      }));
      const definitions = sources.filter(({ text }) => /^defmacro\s/m.test(text));
      for (const source of definitions) loadMacro(source, macros, language.scalars);
      return sources.filter((source) => !definitions.includes(source)).map((source) => () =>
        loadMeasure(source, macros, language).value
      );
    }));
  }

  /** From JSON forms: canonical trees, macro calls and `defmacro`s. */
  static desdeDatos(arboles: Iterable<readonly Dato[]>, opciones: OpcionesEnMemoria = {}): Motor {
    return new this(assemble(opciones, (language, macros) => {
      const trees = [...arboles].map((tree) => fromData(tree, language.limits));
      for (const tree of trees.filter((each) => isNode(each, "defmacro"))) {
        const macro = defineMacro(tree, macros);
        macros.set(macro.name, macro);
      }
      return trees.filter((tree) => !isNode(tree, "defmacro")).map((tree) => () =>
        compileMeasure(expand(tree, macros, language), language)
      );
    }));
  }

  /**
   * From measures of other motors. It takes the measures alone: no shadow, limit or function comes with them.
   *
   * ```ts
   * import assert from "node:assert/strict";
   * import { Motor, SinMedidasAplicables } from "@oracle/cli/memoria";
   *
   * const rule = (id: string, relation: string) => ["ninguno", id, relation, "x", true, "", "contrato", "universal", "all else"];
   * const both = Motor.desdeDatos([rule("a.errors", "error"), rule("a.warnings", "warning")]);
   * const one = Motor.desdeMedidas(both.medidas.filter((medida) => medida.id === "a.errors"));
   * assert.equal(one.evaluar({ error: [] }).ok, true);
   * assert.throws(() => one.evaluar({ warning: [] }), SinMedidasAplicables);
   * ```
   */
  static desdeMedidas(medidas: Iterable<Medida>, opciones: OpcionesEnMemoria = {}): Motor {
    return this.desdeDatos([...medidas].map((medida) => medida.aDatos()), opciones);
  }

  /**
   * Judges with every measure whose relations are in the evidence. Evidence given as JSON text keeps `1.0` a float.
   * `hoy` is the day that `today()` gives, as YYYY-MM-DD; by default, the clock's in UTC.
   *
   * @throws {SinMedidasAplicables} When none is.
   * @throws {ErrorDeAlgebra} When a measure cannot be evaluated.
   */
  evaluar(evidencia: Evidencia | string, { hoy }: { readonly hoy?: string } = {}): Informe {
    const { catalog, language: { limits }, lang } = this.#parts;
    return translating(lang, () => {
      const document = typeof evidencia === "string" ? readJson(evidencia, { limits }) : fromData(evidencia, limits);
      const evidence = evidenceFrom(document, limits, hoy ?? new Date().toISOString().slice(0, 10));
      const judgement = judge(catalog, evidence);
      const errors = judgement.errors.map(({ measure, diagnostic }) => ({
        ...diagnostic,
        message: joined(verdictWords.quotedId(measure.id), ": ", diagnostic.message),
      }));
      if (errors.length > 0) throw publicError(ErrorDeAlgebra, errors, lang);
      if (judgement.verdicts.length > 0) return informeOf(judgement, lang);
      throw publicError(
        SinMedidasAplicables,
        [appMessages.nothingApplies([...evidence.relations.keys()].join(", "))],
        lang,
      );
    });
  }
}

function medidaOf(measure: Measure): Medida {
  const { id, porque, alcance, tree } = measure;
  return Object.freeze({ id, umbral: thresholdText(measure), porque, alcance, aDatos: () => tree.map(toData) });
}

/** `prepare` gives a loader for each measure, so that the faults of all of them come in one error. */
function assemble(
  options: OpcionesEnMemoria,
  prepare: (language: Language, macros: Map<string, Macro>) => (() => Measure)[],
): Parts {
  const lang = options.idioma ?? "es";
  return translating(lang, () => {
    const own = Object.entries(options.escalares ?? {}).map(([name, code]) => hostScalar(name, code));
    const limits = withLimits(DEFAULT_LIMITS, Object.entries(options.limites ?? {}));
    const language = { scalars: scalarsOf([...BUILT_IN_SCALARS.values(), ...own]), limits };
    const faults: Diagnostic[] = [], ids = new Set<string>();
    const written = prepare(language, standardMacros()).flatMap((load) => collecting(faults, load) ?? []);
    const ownNames = new Set([...relationsTakenBy(written), ...written.map(({ id }) => id)]);
    const measures = written.map((measure) => withCanonicalForm(measure, language, ownNames));
    for (const { id } of measures) if (ids.size === ids.add(id).size) faults.push(messages.repeatedId(id));
    failIfAny(faults);
    return { catalog: { measures, inherited: new Set(), shadows: new Map() }, language, lang };
  });
}
