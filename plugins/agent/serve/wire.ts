/** The API's replies, which the page reads too. `openapi.ts` describes the same. */
import type { Ending, Preset, ReportFigure, Standing } from "../events.ts";

export type RunStatus = Ending | "running" | "unfinished";

export interface RunHeading {
  readonly corrida: number;
  readonly objetivo: string;
  readonly inicio: string;
  readonly estado: RunStatus;
  /** What matched a search, between « and ». */
  readonly extracto?: string;
}

export interface FigureReply {
  readonly texto: string;
  readonly linea: number;
  readonly columna: number;
  readonly largo: number;
  readonly estado: ReportFigure["standing"];
  readonly fuente?: {
    readonly herramienta: string;
    readonly accion: number;
    readonly linea: number;
    readonly texto: string;
  };
}

export interface RunReply {
  readonly corrida: number | null;
  readonly objetivo: string;
  readonly informe: string;
  readonly ok: boolean;
  readonly estado: RunStatus;
  readonly veredicto: {
    readonly codigo: 0 | 1 | 2;
    readonly resumen: string;
    readonly detalle: string;
    readonly medidas: ReadonlyArray<{ readonly id: string; readonly ok: boolean; readonly porque: string }>;
  };
  readonly cifras: readonly FigureReply[];
  readonly artefactos: ReadonlyArray<{ readonly nombre: string; readonly sha256: string; readonly url: string }>;
}

export interface ModelReply {
  readonly proveedor: string;
  readonly nombre: string | null;
  readonly url: string | null;
  readonly estado: "ready" | "unnamed" | "unreachable" | "not_installed";
}

export interface ServerReply {
  readonly modelo: ModelReply;
  readonly agente: Preset;
  readonly cuota_mib: number;
  readonly archiva: boolean;
  readonly en_curso: number | null;
}

export interface SkillReply {
  readonly nombre: string;
  readonly clase: "skill" | "module";
  readonly descripcion: string;
  readonly lenguaje: string;
  readonly codigo: string;
  readonly privilegios: readonly string[];
  readonly hash: string;
  readonly estado: Standing;
  readonly motivo: string;
}
