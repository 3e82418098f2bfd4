/** A round of code mutation: the baseline, the controls, then each mutant. It observes; `facts.ts` and the measures judge. */
import { join } from "node:path";
import { inLanes } from "../../app/lanes.ts";
import { absolute, entryAt, usingFile } from "../../app/system/files.ts";
import { fileSha256 } from "../../app/system/hash.ts";
import type { Observed } from "./controls.ts";
import { attempt, NOT_RUN, resultOf } from "./attempt.ts";
import { passes, runBaseline, runControls } from "./controls.ts";
import { Lane } from "./lane.ts";
import { Ledger } from "./ledger.ts";
import { words } from "./messages.ts";
import type { Note, Plan, Round, TargetRow } from "./model.ts";
import { passedBy, withoutKills } from "./outcomes.ts";
import { prepare } from "./prepare.ts";
import { runReported, suiteOf } from "./reported_round.ts";
import { withScratch } from "./scratch.ts";
import { shardOf } from "./selection.ts";
import { mutatedFiles } from "./sources.ts";
import type { Mutant } from "./targets.ts";
import { labelOf } from "./variants.ts";

/** Runs the tests on each mutant, in copies of the root. A red baseline is part of the round; bad input is a `Fault`. */
export function mutateCode(given: Plan): Promise<Round> {
  const plan = { ...given, root: usingFile(given.root, () => Deno.realPathSync(absolute(given.root))) };
  plan.progress?.status(words.starting);
  return withScratch(plan, async (scratch) => {
    const prepared = await prepare(plan, scratch);
    const mutants = shardOf(prepared.chosen, plan.shard);
    const ledger = new Ledger(mutants, plan, prepared);
    const jobs = Math.min(plan.jobs ?? navigator.hardwareConcurrency, mutants.length);
    const suite = mutants.length > 0 ? suiteOf(prepared, plan) : undefined;
    const reported = suite && await runReported(suite, ledger, jobs, scratch);
    const { harmless, forced, ...observed } = reported ?? await runAsWritten(ledger, jobs, scratch);
    return ledger.close({
      bytecode_viejo: [],
      ...observed,
      objetivos: targetRows(plan.root, mutants, { harmless, forced }),
      total_sitios: prepared.totalSites,
      fuentes: mutatedFiles(mutants),
      sitios_sin_usar: prepared.widerSites,
      parcial: prepared.isPartial || (!plan.isWhole && (plan.shard?.[1] ?? 1) > 1),
    });
  });
}

/** Starts the whole command for each mutant, and goes by its exit code. */
async function runAsWritten(ledger: Ledger, jobs: number, scratch: string): Promise<Observed> {
  const lanes = Array.from({ length: jobs }, (_, i) => new Lane(join(scratch, String(i)), ledger.prepared.harness));
  return {
    ...await runAll(lanes, ledger),
    ejecuciones: lanes.reduce((sum, lane) => sum + lane.runs, 0),
    bytecode_viejo: [...new Set(lanes.flatMap((lane) => [...lane.bytecode.stale]))].sort(),
  };
}

async function runAll(all: readonly Lane[], ledger: Ledger): Promise<Omit<Observed, "ejecuciones">> {
  const { mutants, plan, prepared: { reasons } } = ledger;
  if (mutants.length === 0) return { notas: [] };
  const { baseline, lanes } = await runBaseline(all);
  if (!passes(baseline)) return { baseline: baseline.outcome, notas: [] };
  const controls = await runControls(lanes, mutants, !plan.skipsCoverage);
  const observed = {
    baseline: { ...baseline.outcome, salida: "" },
    harmless: controls.harmless.outcome.estado,
    forced: controls.forced,
  };
  if (!passes(controls.harmless)) return { ...observed, notas: [] };

  const pending = ledger.takeOver(), isUncovered = (mutant: Mutant): boolean => controls.uncovered.has(mutant);
  ledger.add(pending.filter(isUncovered).map((mutant) => resultOf(mutant, NOT_RUN, reasons.get(mutant.id))));
  ledger.startClock();
  const results = await inLanes(lanes, pending.filter((mutant) => !isUncovered(mutant)), async (lane, mutant) => {
    const outcome = await attempt(lane, mutant, controls);
    const tests = controls.harmless.testsByProbe.get(labelOf(lane, mutant.target) + mutant.site.probe);
    const named = outcome.estado === "pasaron" && tests && passedBy([...tests]);
    const result = { ...resultOf(mutant, outcome, reasons.get(mutant.id)), ...named };
    ledger.add([result]);
    return result;
  });
  if (results.some(({ murio }) => murio) && !passes(await lanes[0].run(new Map()))) ledger.add(withoutKills(results));
  const noted: Partial<Record<Note, boolean>> = {
    en_serie: lanes.length < all.length,
    sin_cobertura: !controls.knowsCoverage && !plan.skipsCoverage,
    sin_sondas: controls.probing === "none",
  };
  return { ...observed, notas: (Object.keys(noted) as Note[]).filter((note) => noted[note]) };
}

function targetRows(root: string, mutants: readonly Mutant[], { harmless, forced }: Partial<Observed>): TargetRow[] {
  return [...Map.groupBy(mutants, ({ target }) => target)].map(([target, { length }]) => {
    const path = join(root, target.path);
    return {
      archivo: target.path,
      mutantes: length,
      estado_cambio_inocuo: harmless ?? "",
      estado_fallo_forzado: forced?.get(target) ?? "",
      sha256_antes: target.sha256,
      sha256_despues: entryAt(path, true)?.isFile ? fileSha256(path) : "",
    };
  });
}
