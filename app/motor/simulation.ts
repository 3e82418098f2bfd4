import { DEFAULT_LIMITS } from "../../core/limits.ts";
import { isScalar, sameJson } from "../../core/value.ts";
import { ErrorDeMotor, translating } from "./errors.ts";
import { simulationWords as words } from "./messages.ts";
import { type Dato, fromData } from "./values.ts";

/** A simulator, or what it was given, broke the rules of {@linkcode correr}. */
export class SimuladorMalContratado extends ErrorDeMotor {
  override readonly name: string = "SimuladorMalContratado";
}

/** A flat row. */
export type Fila = Readonly<Record<string, Dato>>;

/** What one run of a simulator returns. */
export interface Corrida {
  /** Each needs `t`, an integer from 0, and `que`. */
  readonly eventos: readonly Fila[];
  readonly pasos: number;
  /** Why it stopped. */
  readonly razon: string;
  /** More fields for the run's row. */
  readonly resumen?: Fila;
}

/** How {@linkcode correr} runs a simulator. */
export interface OpcionesDeSimulacion {
  /** The most steps that a run may take; 500 unless set. */
  readonly tope?: number;
  /** Whether to emit `evento`; true unless set. */
  readonly conTraza?: boolean;
  /** The values of `razon` that mean the budget ran out. Without them, runs have no `presupuesto_agotado`. */
  readonly razonesDeAgotamiento?: readonly string[];
  readonly idioma?: "es" | "en";
}

const RUN_FIELDS = ["id", "escenario", "semilla", "pasos", "razon", "presupuesto_agotado", "determinista"];

/**
 * Runs a simulator twice for every scenario and seed, and gives the `corrida` and `evento` relations.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { correr } from "@oracle/cli/memoria";
 *
 * let calls = 0;
 * const { corrida } = correr(() => ({ eventos: [], pasos: calls++, razon: "done" }), [{ id: "a" }], [7]);
 * assert.deepEqual([corrida[0].id, corrida[0].determinista], ["a·s7", false]);
 * ```
 */
export function correr<E extends { readonly id?: string | number }>(
  simulador: (escenario: E, semilla: number, tope: number) => Corrida,
  escenarios: Iterable<E>,
  semillas: Iterable<number>,
  opciones: OpcionesDeSimulacion = {},
): { corrida: Fila[]; evento?: Fila[] } {
  const { tope = 500, conTraza = true, razonesDeAgotamiento, idioma = "es" } = opciones, seeds = [...semillas];
  const corrida: Fila[] = [], evento: Fila[] = [], ids = new Set<string>();
  const demand = (holds: unknown, where: string, rule: keyof typeof words): void => {
    if (!holds) throw new SimuladorMalContratado(`${where}: ${words[rule][idioma]}`);
  };
  const exact = (value: unknown) => translating(idioma, () => fromData(value, DEFAULT_LIMITS));
  const isCount = (value: unknown): boolean => Number.isSafeInteger(value) && Number(value) >= 0;
  const isFlat = (row: unknown): boolean =>
    [exact(row)].every((fact) => fact instanceof Map && [...fact.values()].every(isScalar));
  demand(isCount(tope), "tope", "count");

  for (const escenario of escenarios) {
    const name = escenario.id ?? "?";
    for (const semilla of seeds) {
      const id = `${name}·s${semilla}`;
      demand(
        (typeof name === "string" ? name.trim() : Number.isInteger(name)) && ids.size < ids.add(id).size,
        id,
        "id",
      );
      const runOnce = () => {
        const { eventos, pasos, razon, resumen = {} } = simulador(escenario, semilla, tope) ?? {};
        demand(isCount(pasos), `${id} pasos`, "count");
        demand(typeof razon === "string" && razon.trim(), id, "reason");
        demand(
          Array.isArray(eventos) &&
            eventos.every((each) => isFlat(each) && isCount(each.t) && "que" in each && !("corrida" in each)),
          id,
          "events",
        );
        demand(isFlat(resumen) && RUN_FIELDS.every((field) => !(field in resumen)), id, "summary");
        // Copied now, since a simulator may hand back, and go on changing, the same objects.
        return { eventos: eventos.map((each) => ({ ...each })), pasos, razon, resumen: { ...resumen } };
      };
      const first = runOnce(),
        { eventos, pasos, razon, resumen } = first,
        determinista = sameJson(exact(first), exact(runOnce()));
      const budget = razonesDeAgotamiento && { presupuesto_agotado: razonesDeAgotamiento.includes(razon) };
      corrida.push({ id, escenario: String(name), semilla, pasos, razon, ...budget, determinista, ...resumen });
      if (conTraza) { for (const each of eventos) evento.push({ corrida: id, ...each }); }
    }
  }
  return evento.length > 0 ? { corrida, evento } : { corrida };
}
