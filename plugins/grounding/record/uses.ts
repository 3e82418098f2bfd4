/** A record of calls that only counts them, as rows. */
import type { Relations } from "../../../catalogs/record/embedded.ts";

export type UseRow = Relations["uso_de_herramienta"];

/** What the common harnesses call the tool that starts an agent. */
const DELEGATING =
  /(?:^|__)(?:task|agent)$|delega|sub_?agent|(?:spawn|launch|dispatch|run|invoke|call)_?agent|handoff|^transfer_to_|^new_task$/i;

export function countedUse(herramienta: string, llamadas: number): UseRow {
  return {
    herramienta,
    llamadas,
    delega: DELEGATING.test(herramienta),
    con_resultados: false,
    tropiezos: 0,
    ultima: "",
  };
}
