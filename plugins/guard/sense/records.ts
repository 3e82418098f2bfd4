/** The guard's own records, as rows. */
import type { Relations, Rows } from "../../../catalogs/guard/embedded.ts";
import { today } from "../../../app/system/clock.ts";
import { relativePath } from "../../../app/system/files.ts";
import { verify } from "../../../app/system/signing.ts";
import { dayNumber } from "../../../core/dates.ts";
import { HOOK_FILES } from "../agents.ts";
import type { Memory } from "../memory.ts";
import { detailOf } from "../judge.ts";
import { words } from "../messages.ts";
import type { Ledger } from "../store/ledger.ts";
import { rewiredAgents, wiringOf } from "../wiring.ts";

export const EXCEPTION_PURPOSE = "guard-exception";

export function ledgerFacts(root: string, { head, inTree, copy, entries }: Ledger): Rows {
  return {
    guardia_registro: [inTree, copy].map(({ path, entries, reached }) => ({
      archivo: path === inTree.path ? relativePath(root, path) : path,
      linea: entries.length + 1,
      esperado: head?.hash ?? "",
      actual: reached,
      ...detailOf(head ? words.chainHolds(entries.length, head.entries) : words.noHead),
    })),
    guardia_evento: entries.map(({ seq, step, at, action, run_id = "", contract = "", diff = "", facts }) => ({
      numero: seq,
      run_id,
      step,
      momento: at,
      accion: action,
      contrato: contract,
      diff,
      resultado: facts?.run ? `${facts.run.ending} ${facts.run.code}` : facts?.result ?? "",
    })),
  };
}

export function wiringRow(root: string, memory: Memory): Relations["guardia_ganchos"] {
  const actual = wiringOf(root);
  const [agente = "claude"] = rewiredAgents(memory.wiring, actual);
  return { archivo: HOOK_FILES[agente][0], linea: 1, agente, esperado: memory.wiring, actual };
}

/** Each is signed for one ledger, named by its first entry, so it is no good in another tree. */
export function exceptionRows({ exceptions, pin, entries }: Memory): Promise<Relations["guardia_excepcion"][]> {
  const keys = new Map(Object.entries(pin?.keys ?? {}));
  return Promise.all(exceptions.map(async (stored) => {
    const { state, signer, statement } = await verify(stored, EXCEPTION_PURPOSE, keys);
    const { target = "", covers = "", reason = "", expires = "", ledger } = statement;
    const now = dayNumber(today())!;
    return {
      objeto: target,
      cubre: covers,
      firma: ledger === entries[0].hash ? state : "ajena",
      firmante: signer,
      motivo: reason,
      vence: expires,
      dias_restantes: (dayNumber(expires) ?? now - 1) - now,
    };
  }));
}
