/** A round as rows. The states are the four that the `proceso` measures know; other relations say more of some. */
import type { Relations, Rows } from "../../catalogs/mutation/embedded.ts";
import type { Outcome, Result, Round } from "./model.ts";

export function mutationFacts(round: Round): Required<Rows> {
  const counted = countedIn(round);
  const uncovered = counted.filter(({ causa }) => causa === "sin_cobertura");
  const lines = [...Map.groupBy(uncovered, ({ apunta_a, linea }) => `${apunta_a}:${linea}`).values()];
  return {
    mutante: counted.map(mutantRow),
    mutante_equivalente: round.results.filter((result) => result.equivalente_declarado).map(mutantRow),
    corrida_mutacion: [roundRow(round, counted)],
    objetivo_mutado: round.objetivos,
    linea_sin_cubrir: lines.map((line) => ({ archivo: line[0].apunta_a, linea: line[0].linea, mutantes: line.length })),
    mutante_sin_juicio: counted.filter(isUnjudged).map(({ id, apunta_a, linea, cambio, estado, causa }) => ({
      id,
      archivo: apunta_a,
      linea,
      cambio,
      causa: causa || estado,
    })),
  };
}

/** Declared equivalents, and mutants that are no program, are counted apart. */
export function countedIn({ results }: Round): Result[] {
  return results.filter((result) => !result.equivalente_declarado && !result.inviable);
}

export function isUnjudged({ error_arnes, timeout }: Result): boolean {
  return error_arnes || timeout;
}

function mutantRow(result: Result): Relations["mutante"] {
  const { id, apunta_a, cambio, tipo, murio, estado, tests_fallaron, error_arnes, timeout, codigo_salida } = result;
  const { equivalente_declarado, razon_equivalente, linea } = result;
  const declared = { id, apunta_a, cambio, tipo, murio, estado, tests_fallaron, error_arnes, timeout, codigo_salida };
  return { ...declared, equivalente_declarado, razon_equivalente, archivo: apunta_a, linea };
}

function roundRow(round: Round, results: readonly Result[]): Relations["corrida_mutacion"] {
  const { baseline } = round;
  const isGreen = baseline?.estado === "pasaron";
  return {
    id: "mutacion_de_codigo",
    mutantes: results.length,
    baseline_verde: isGreen,
    baseline_estado: baseline?.estado ?? "",
    bytecode_frio: !round.bytecode_viejo?.length,
    tests_fallaron: results.filter((result) => result.tests_fallaron).length,
    errores_arnes: results.filter((result) => result.error_arnes).length,
    timeouts: results.filter((result) => result.timeout).length,
    rondas_ejecutadas: round.ejecuciones,
    rondas_cache_verificadas: round.ejecuciones,
    mutantes_reutilizados: round.reutilizados,
    ...first("primer_fallo", results.find((result) => result.murio)),
    ...first("primer_inconcluso", baseline && !isGreen ? { id: "baseline", ...baseline } : results.find(isUnjudged)),
    aislada: round.objetivos.every((row) => row.estado_fallo_forzado !== "pasaron"),
    fuentes_originales_intactas: round.objetivos.every((row) => row.sha256_antes === row.sha256_despues),
    parcial: round.parcial,
    total_sitios: round.total_sitios,
  };
}

type Run = Omit<Outcome, "causa"> & { id: string };
type Prefixed<Prefix extends string> = { [Field in keyof Run as `${Prefix}_${Field}`]: Run[Field] };

function first<Prefix extends string>(prefix: Prefix, run?: Run): Prefixed<Prefix> {
  const { id = "", estado = "", codigo_salida = -1, salida = "", salida_truncada = false } = run ?? {};
  const fields = Object.entries({ id, estado, codigo_salida, salida, salida_truncada });
  return Object.fromEntries(fields.map(([field, value]) => [`${prefix}_${field}`, value])) as Prefixed<Prefix>;
}
