/** Source files for the small projects that tests build. */
export function rule(id, relation, predicate, { requires = false } = {}) {
  const lines = [
    `de ${relation} p`,
    `donde ${predicate}`,
    "umbral <= 0 segun contrato",
    ...requires ? [`requiere ${relation}`] : [],
    "ambito universal",
    'alcance "NO ve el resto"',
  ];
  return {
    [`catalogos/${id}.oracle`]: `${requires ? "ninguno-requiere" : "ninguno"} ${id}:\n${
      lines.map((line) => `    ${line}\n`).join("")
    }`,
  };
}

/** `evidence` is the block as written, without its first eight spaces. */
export function storedCase(
  id,
  measure,
  label,
  evidence,
  { origin = 'repo: "prueba"', provenance = "construida" } = {},
) {
  return {
    [`corpus/${id}.caso`]: `caso ${id}:
    fecha: "2026-01-01"
    origen:
        ${origin}
    procedencia: ${provenance}
    titulo: "t"
    etiqueta: ${label === "sin_evidencia" ? "falso_verde\n    espera: sin_evidencia" : label}
    sintoma:
        s
    como_se_detecto: mutacion
    medida: ${measure}
    evidencia:
${evidence.replace(/^/gm, "        ")}
    leccion:
        l
`,
  };
}

export function config(settings = {}) {
  return { "oracle.json": JSON.stringify({ esquema: "oracle.proyecto/v1", ...settings }) };
}

/** One rule, with the two cases that kill all its mutants. */
export const PINNED = {
  ...rule("envio.peso", "pedido", "p.kg < 0"),
  ...storedCase("1-rojo", "envio.peso", "falso_verde", "pedido: kg\n    -1"),
  ...storedCase("2-verde", "envio.peso", "verde_correcto", "pedido: kg\n    0"),
};
