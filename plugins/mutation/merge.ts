/** The shards of a round, from their manifests, as the round that one machine would have run. */
import { shownPath } from "../../app/system/files.ts";
import { Fault } from "../../core/diagnostic.ts";
import { compareText } from "../../core/value.ts";
import { differences } from "./identity.ts";
import { readManifest } from "./manifest.ts";
import { messages } from "./messages.ts";
import type { Round, TargetRow } from "./model.ts";

export function mergeShards(paths: readonly string[]): Round {
  const manifests = paths.map(readManifest), [{ identidad }] = manifests, seen = new Set<number>();
  const [, shards] = identidad.fragmento;
  const rounds = manifests.map(({ identidad: other, ronda, completados }, i) => {
    const file = shownPath(paths[i]), [index, of] = other.fragmento;
    const changed = differences(identidad, other, ["raiz", "fragmento"]);
    if (of !== shards) changed.push("fragmento");
    if (changed.length > 0) throw new Fault(messages.otherShard(file, shownPath(paths[0]), changed.join(", ")));
    if (!ronda) throw new Fault(messages.unfinishedShard(file));
    if (seen.has(index)) throw new Fault(messages.repeatedShard(file, `${index}/${of}`));
    seen.add(index);
    return { ...ronda, results: completados };
  });
  const missing = Array.from({ length: shards }, (_, i) => i + 1).filter((index) => !seen.has(index));
  if (missing.length > 0) {
    throw new Fault(messages.missingShards(missing.map((index) => `${index}/${shards}`).join(", ")));
  }

  const whole = joinRounds(rounds);
  const results = whole.results.toSorted((a, b) =>
    compareText(a.apunta_a, b.apunta_a) || a.linea - b.linea || a.columna - b.columna ||
    compareText(a.operador, b.operador)
  );
  const parcial = identidad.parcial || results.length < identidad.sitios.total;
  return {
    ...whole,
    results,
    parcial,
    objetivos: mergedTargets(whole.objetivos),
    total_sitios: rounds[0].total_sitios,
    sitios_sin_usar: rounds[0].sitios_sin_usar,
  };
}

/** One red baseline makes that of the whole red. */
export function joinRounds(rounds: readonly Round[]): Round {
  const baselines = rounds.flatMap(({ baseline }) => baseline ?? []);
  return {
    baseline: baselines.find(({ estado }) => estado !== "pasaron") ?? baselines[0],
    objetivos: rounds.flatMap(({ objetivos }) => objetivos),
    results: rounds.flatMap(({ results }) => results),
    fuentes: rounds.flatMap(({ fuentes = [] }) => fuentes),
    cobertura: rounds.flatMap(({ cobertura = [] }) => cobertura),
    notas: [...new Set(rounds.flatMap(({ notas }) => notas))],
    bytecode_viejo: [...new Set(rounds.flatMap(({ bytecode_viejo = [] }) => bytecode_viejo))],
    parcial: rounds.some(({ parcial }) => parcial),
    total_sitios: rounds.reduce((sum, round) => sum + round.total_sitios, 0),
    ejecuciones: rounds.reduce((sum, round) => sum + round.ejecuciones, 0),
    reutilizados: rounds.reduce((sum, round) => sum + round.reutilizados, 0),
  };
}

/** Shards that saw different things of one file keep a row each, for the measures to judge. */
function mergedTargets(rows: readonly TargetRow[]): TargetRow[] {
  const alike = Map.groupBy(rows, (row) => JSON.stringify({ ...row, mutantes: 0 }));
  return [...alike.values()].map((group) => ({
    ...group[0],
    mutantes: group.reduce((sum, row) => sum + row.mutantes, 0),
  }))
    .sort((a, b) => compareText(a.archivo, b.archivo));
}
