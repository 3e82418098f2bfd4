/** Our values, as the API spells them. */
import type { ReportFigure } from "../events.ts";
import type { RunResult } from "../service/result.ts";
import type { Learnt, Shelf } from "../store/shelf.ts";
import type { FigureReply, RunReply, SkillReply } from "./wire.ts";

export function runReply(result: RunResult): RunReply {
  return {
    corrida: result.id ?? null,
    objetivo: result.objective,
    informe: result.report,
    ok: result.status === "green",
    estado: result.status,
    veredicto: {
      codigo: result.exitCode,
      resumen: result.summary,
      detalle: result.detail,
      medidas: result.measures.map(({ id, ok, why }) => ({ id, ok, porque: why })),
    },
    cifras: result.figures.map(figureReply),
    artefactos: result.artifacts.map(({ name, sha256 }) => (
      { nombre: name, sha256, url: `/corridas/${result.id}/artefactos/${encodeURIComponent(name)}` }
    )),
  };
}

function figureReply({ text, line, column, length, standing, source }: ReportFigure): FigureReply {
  const fuente = source && { herramienta: source.tool, accion: source.action, linea: source.line, texto: source.text };
  return { texto: text, linea: line, columna: column, largo: length, estado: standing, fuente };
}

export function skillReply(shelf: Shelf, item: Learnt): SkillReply {
  return {
    nombre: item.name,
    clase: item.kind,
    descripcion: item.description,
    lenguaje: item.language,
    codigo: item.code,
    privilegios: item.privileges,
    hash: item.hash,
    estado: shelf.standingOf(item),
    motivo: item.reason,
  };
}
