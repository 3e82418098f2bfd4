import type { Rows } from "../../../catalogs/check/embedded.ts";
import type { Change } from "../model.ts";

export function changedFiles({ files, base }: Change): Rows {
  return {
    diff_resumen: [{ base, archivos: files.length }],
    diff_archivo: files.map(({ path, before, after, isOfTests }) => ({
      archivo: path,
      estado: before === undefined ? "nuevo" : after === undefined ? "borrado" : "modificado",
      es_de_tests: isOfTests,
    })),
    diff_ilegible: [],
    diff_sin_mirar: files.filter(({ kind }) => kind === "submodule").map(({ path }) => ({
      archivo: path,
      motivo: "lo que cambió dentro del submódulo",
      motivo_en: "what changed inside the submodule",
    })),
  };
}
