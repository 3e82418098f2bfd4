/** A round as rows. The states are the four that the `proceso` measures know; other relations say more of some. */
import type { Facts, Row } from "../../app/verdict/facts.ts";
import type { Outcome, Result, Round } from "./model.ts";

export function mutationFacts(round: Round): Facts {
  const counted = round.results.filter((result) => !result.equivalente_declarado);
  const uncovered = counted.filter(({ causa }) => causa === "sin_cobertura");
  return {
    mutante: counted.map(mutantRow),
    mutante_equivalente: round.results.filter((result) => result.equivalente_declarado).map(mutantRow),
    corrida_mutacion: [roundRow(round, counted)],
    objetivo_mutado: round.objetivos,
    linea_sin_cubrir: [...Map.groupBy(uncovered, ({ apunta_a, linea }) => `${apunta_a}:${linea}`).values()].map((
      group,
    ) => ({
      archivo: group[0].apunta_a,
      linea: group[0].linea,
      mutantes: group.length,
    })),
    mutante_sin_juicio: counted.filter(isUnjudged).map(({ id, apunta_a, linea, cambio, estado, causa }) => ({
      id,
      archivo: apunta_a,
      linea,
      cambio,
      causa: causa || estado,
    })),
  };
}

export function isUnjudged({ error_arnes, timeout }: Result): boolean {
  return error_arnes || timeout;
}

function mutantRow(result: Result): Row {
  const { id, apunta_a, cambio, tipo, murio, estado, tests_fallaron, error_arnes, timeout, codigo_salida } = result;
  const { equivalente_declarado, razon_equivalente, linea } = result;
  const declared = { id, apunta_a, cambio, tipo, murio, estado, tests_fallaron, error_arnes, timeout, codigo_salida };
  return { ...declared, equivalente_declarado, razon_equivalente, archivo: apunta_a, linea };
}

function roundRow(round: Round, results: readonly Result[]): Row {
  const { baseline } = round, isGreen = baseline?.estado === "pasaron";
  return {
    id: "mutacion_de_codigo",
    mutantes: results.length,
    baseline_verde: isGreen,
    baseline_estado: baseline?.estado ?? "",
    // Before each run, its copy is cleared of whatever the last one left.
    bytecode_frio: true,
    tests_fallaron: results.filter((result) => result.tests_fallaron).length,
    errores_arnes: results.filter((result) => result.error_arnes).length,
    timeouts: results.filter((result) => result.timeout).length,
    rondas_ejecutadas: round.ejecuciones,
    rondas_cache_verificadas: round.ejecuciones,
    mutantes_reutilizados: round.reutilizados,
    ...first("primer_fallo", results.find((result) => result.murio)),
    ...first("primer_inconcluso", baseline && !isGreen ? { id: "baseline", ...baseline } : results.find(isUnjudged)),
    aislada: true,
    fuentes_originales_intactas: round.objetivos.every((row) => row.sha256_antes === row.sha256_despues),
    parcial: round.parcial,
    total_sitios: round.total_sitios,
  };
}

function first(prefix: string, run?: Outcome & { id: string }): Row {
  const { id = "", estado = "", codigo_salida = -1, salida = "", salida_truncada = false } = run ?? {};
  const fields = Object.entries({ id, estado, codigo_salida, salida, salida_truncada });
  return Object.fromEntries(fields.map(([field, value]) => [`${prefix}_${field}`, value]));
}
