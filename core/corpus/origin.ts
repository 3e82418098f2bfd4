/** The keys of a case's origin that Oracle writes or reads. Any other key is its author's, and all are stored as written. */
import type { Lang } from "../diagnostic.ts";
import type { Json, JsonObject } from "../value.ts";

const ENGLISH = new Map(Object.entries({
  cuando_utc: "when_utc",
  comando: "command",
  registro: "record",
  evidencia_sha256: "evidence_sha256",
  medida_sha256: "measure_sha256",
  con: "with",
  fuentes: "sources",
  leer_como: "read_as",
  null_ausente: "null_absent",
  aplanar: "flatten",
  codificacion: "encoding",
  marcas_nulas: "null_markers",
  no_falta: "not_missing",
  filas_vacias: "empty_rows",
  comillas: "quotes",
}));

export function originKey(key: string, lang: Lang): string {
  return lang === "en" ? ENGLISH.get(key) ?? key : key;
}

/** A case's origin, with each of those keys under its Spanish name too. Where it has both, the Spanish one counts. */
export function originIn(document: JsonObject): JsonObject {
  const written = document.get("origen");
  if (!(written instanceof Map)) return new Map();
  const translated = [...ENGLISH].flatMap(([key, english]): [string, Json][] =>
    written.has(english) ? [[key, written.get(english)!]] : []
  );
  return new Map([...translated, ...written]);
}
