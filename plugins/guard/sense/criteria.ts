/** A task's criteria with their last runs, and what its type asks of them. */
import { join } from "node:path";
import type { Relations, Rows } from "../../../catalogs/guard/embedded.ts";
import { entryAt } from "../../../app/system/files.ts";
import { mayBeTestFile } from "../../../app/test_files.ts";
import type { Memory, Session } from "../memory.ts";
import { detailOf } from "../judge.ts";
import { words } from "../messages.ts";
import { type Guard, type Outcome, type Run, SUITES } from "../model.ts";
import { LEDGER_FILE } from "../store/places.ts";
import type { Snapshot } from "../store/snapshot.ts";
import { type Criterion, OBLIGATIONS, type Task } from "../task.ts";
import { quoted } from "../../../app/system/quote.ts";

const NOT_RUN: Outcome = { ending: "", code: -1, output: "" };

export function commandOf({ gate, measure, command }: Criterion): string {
  if (gate) return `oracle gate run ${quoted(gate)}`;
  return measure ? `${command} | oracle judge --measure ${quoted(measure)} --with -` : command!;
}

export function obligationFacts({ type, criteria }: Task, tree: Snapshot): Rows {
  const pruebas_previas = [...tree.keys()].filter(mayBeTestFile).length;
  return {
    guardia_obligacion: OBLIGATIONS[type].map((role) => ({ sujeto: role, tipo: type, pruebas_previas })),
    guardia_papel: criteria.map(({ id, role }) => ({ criterio: id, papel: role })),
  };
}

/** A criterion is located at the entry that opened its task. `tree` is the present hash. */
export function criterionFacts(memory: Memory, { id, task }: Session, tree: string): Rows {
  const linea = memory.entries.find(({ run_id }) => run_id === id)!.seq;
  const rows = task.criteria.map((criterion) => {
    const run = memory.runs.get(criterion.id);
    const { ending, code } = run ?? NOT_RUN;
    const common = { archivo: LEDGER_FILE, linea, sujeto: criterion.id, reproduce: commandOf(criterion) };
    const detail = run?.tree === tree && run.tree_after === tree
      ? words.ended(run)
      : run?.tree_after === tree
      ? words.wrote(run.wrote?.join(", ") ?? "")
      : words.notRun(run !== undefined);
    const trees = { arbol: tree, arbol_al_correr: run?.tree ?? "", escritos: run?.wrote?.length ?? 0 };
    const row = { ...common, ...trees, fin: ending, codigo: code, segun: run?.by ?? "", ...detailOf(detail) };
    return { row, common, criterion, run: run?.tree === tree ? run : undefined };
  });
  // The other side is looked at once a criterion passes here; until then, it has enough against it.
  const passed = rows.filter(({ run }) => run?.ending === "exit" && run.code === 0);
  return {
    guardia_criterio: rows.map(({ row }) => row),
    guardia_antes: passed.map(({ common, criterion, run }) => ({ ...common, ...beforeRow(criterion, run!) })),
  };
}

/** The suites wait for the criteria: until those pass, the tree has enough against it. An exception may stand for one. */
export function areSuitesDue({ session, runs, exceptions }: Memory, tree: string, changed: readonly string[]): boolean {
  const { type, criteria } = session!.task;
  const last = criteria.map(({ id }) => runs.get(id)).filter((run) => run?.tree === tree);
  const passed = last.filter((run) => run!.ending === "exit" && run!.code === 0);
  return type !== "investigation" && changed.length > 0 && last.some((run) => run!.owesSuites) &&
    (passed.length === criteria.length || exceptions.length > 0);
}

export function suiteFacts(memory: Memory, tree: string, changed: readonly string[]): Rows {
  const run = memory.runs.get(SUITES);
  if (!areSuitesDue(memory, tree, changed)) return { guardia_suite: [], guardia_rota: [] };
  if (run?.tree === tree) return { guardia_suite: run.suites ?? [], guardia_rota: run.broken ?? [] };
  const unknown = { fin: "", pasaron: 0, fallaron: 0, fin_antes: "", pasaron_antes: 0 };
  const row = { archivo: LEDGER_FILE, linea: 1, sujeto: "suites", ...unknown, ...detailOf(words.notRun(false)) };
  return { guardia_suite: [row], guardia_rota: [] };
}

function beforeRow(
  { role, better }: Criterion,
  run: Run,
): Omit<Relations["guardia_antes"], "archivo" | "linea" | "sujeto" | "reproduce"> {
  const { ending, code, value } = run.before ?? NOT_RUN;
  const control = run.before?.control ?? NOT_RUN;
  const isCopyAtFault = control.ending !== "" && (control.ending !== "exit" || control.code !== 0);
  const detail = isCopyAtFault
    ? words.failsInACopy(control.output)
    : run.before?.silenced
    ? words.silenced(run.before.silenced)
    : value === undefined
    ? words.onTheBaseline(words.ended(run.before ?? NOT_RUN))
    : words.wentFrom(value, run.value ?? value);
  return {
    papel: role,
    fin: run.before?.silenced ? "silenced" : ending,
    codigo: code,
    codigo_de_control: control.ending === "exit" ? control.code : -1,
    mejor: better ?? "",
    variacion: value === undefined || run.value === undefined ? 0 : Math.sign(run.value - value),
    ...detailOf(detail),
  };
}

export function taskRow({ root }: Guard, { task }: Session, changed: readonly string[]): Relations["guardia_tarea"] {
  const { type, conclusion } = task;
  const isWritten = conclusion !== undefined && changed.includes(conclusion);
  return {
    archivo: conclusion ?? changed[0] ?? LEDGER_FILE,
    linea: 1,
    tipo: type,
    cambios: changed.length,
    bytes_de_conclusion: isWritten ? entryAt(join(root, conclusion), true)?.size ?? 0 : 0,
  };
}

export function closedRow(changed: readonly string[]): Relations["guardia_tarea"] {
  return {
    archivo: changed[0] ?? LEDGER_FILE,
    linea: 1,
    tipo: "closed",
    cambios: changed.length,
    bytes_de_conclusion: 0,
  };
}
