import type { Progress } from "../../app/plugin/plugin.ts";
import type { CodeMutation } from "../../app/project/config.ts";
import type { Mark } from "../../report/model.ts";
import type { Relations } from "../../catalogs/mutation/embedded.ts";
import type { Operator, OperatorSet } from "../../profiles/site.ts";

export type State = "pasaron" | "tests_fallaron" | "error_arnes" | "timeout";

/** Why a mutant is in its state, where the exit code alone does not say. */
export type Cause =
  | ""
  | "sin_cobertura"
  | "no_compila"
  | "no_importa"
  | "memoria"
  | "disco"
  | "estado_residual"
  | "caida";

/** Both ends count, from 1. */
export type LineRange = readonly [first: number, last: number];

/** A `memoryMiB` of 0 is no limit. `failureCodes` are the exit codes that mean a failing test. */
export type Limits = Required<CodeMutation["limits"]>;

/** A site is chosen if any of `lines`, `sites` and `since` names it. */
export interface Plan {
  readonly lines?: readonly LineRange[];
  readonly sites?: readonly string[];
  /** A git ref: the lines that changed since. */
  readonly since?: string;
  /** A git ref: leaves out the targets that have not changed since, and the round is still whole. */
  readonly filesSince?: string;
  readonly shard?: readonly [index: number, of: number];
  /** The caller asks about the chosen sites alone, so the round is not partial for leaving out the others. */
  readonly isWhole?: boolean;
  /** The folder that is copied. Site ids and `equivalentes.json` are relative to it. */
  readonly root: string;
  /** Files, folders or globs, from `root` or absolute. */
  readonly targets: readonly string[];
  /** A line for the shell, or a program and its arguments. */
  readonly command: string | readonly string[];
  /** Where it runs, inside `root`; else there. */
  readonly cwd?: string;
  readonly operators?: OperatorSet;
  /** A report that the caller writes, and so is no part of the tree. */
  readonly elements?: string;
  readonly limits?: Partial<Limits>;
  readonly jobs?: number;
  /** `resume` refuses a manifest of another round, where `cache` starts afresh. */
  readonly manifest?: { readonly path: string; readonly mode: "new" | "resume" | "cache" };
  /** Runs even the mutants that no test reaches. */
  readonly skipsCoverage?: boolean;
  /** Starts the command as written for each mutant, even if it holds a known runner. */
  readonly isFresh?: boolean;
  /** Waits for another round on the same root to end, instead of refusing. */
  readonly waits?: boolean;
  readonly progress?: Progress;
}

/** One run of the test command. */
export interface Outcome {
  readonly estado: State;
  readonly causa: Cause;
  readonly codigo_salida: number;
  readonly salida: string;
  readonly salida_truncada: boolean;
}

type NotStored = "archivo" | "detecciones_conductuales" | "rechazos_del_algebra";

/** A `mutante` row, with what explains it. The manifest stores these. */
export interface Result extends Outcome, Required<Omit<Relations["mutante"], keyof Outcome | NotStored>> {
  readonly columna: number;
  readonly operador: Operator;
  readonly diff: string;
  /** Go, Rust or Java that does not compile. It is no program, so it is in no row of the facts. */
  readonly inviable?: true;
  /** The id of the test that failed. This and the rest need a known runner. */
  readonly test_que_mata?: string;
  /** Names the mutant wherever its code moves. */
  readonly clave?: string;
  /** Keys of the manifest's `usos`: what the result depends on. */
  readonly usos?: readonly string[];
  /** Of the content of all that. */
  readonly huella?: string;
  /** The first few of the `total_tests` that ran a survivor. Go, Rust and Java have them too. */
  readonly tests?: readonly string[];
  readonly total_tests?: number;
}

/** Its states are "" for a run that did not take place. */
export type TargetRow = Relations["objetivo_mutado"];

export interface MutatedFile {
  readonly archivo: string;
  readonly lenguaje: string;
  readonly texto: string;
  /** By site id. */
  readonly sitios: Readonly<Record<string, SitePlace>>;
}

export type SitePlace = Pick<Mark, "start" | "end" | "text">;

/** The tests of one round, and by site id the places among them of those that reach it. */
export interface Coverage {
  readonly tests: readonly { readonly id: string; readonly archivo: string; readonly nombre: string }[];
  readonly sitios: Readonly<Record<string, readonly number[]>>;
}

/** All that is known of a round but its mutants. */
export interface Summary {
  /** Missing when there was nothing to run. */
  readonly baseline?: Outcome;
  readonly objetivos: readonly TargetRow[];
  readonly total_sitios: number;
  /** For the reports that show the source. Older manifests lack it. */
  readonly fuentes?: readonly MutatedFile[];
  /** One for each shard. It needs a known runner, and a manifest or a report to go in. Older manifests lack it. */
  readonly cobertura?: readonly Coverage[];
  /** How many more `--operators all` has. Older manifests lack it. */
  readonly sitios_sin_usar?: number;
  readonly parcial: boolean;
  readonly ejecuciones: number;
  readonly reutilizados: number;
  readonly notas: readonly Note[];
  /** The `.pyc` files that could have stood in for a target. Older manifests lack it. */
  readonly bytecode_viejo?: readonly string[];
}

export type Note = "en_serie" | "sin_sondas" | "sin_cobertura" | "muertes_repetidas" | "procesos_nuevos";

export interface Round extends Summary {
  /** In the order of the source. */
  readonly results: readonly Result[];
}

type Fate = "muertos" | "sobrevivientes" | "sin_cobertura" | "no_cargan" | "errores_arnes" | "timeouts";

/** Each of the `mutantes` has one fate. The `equivalentes` and the `inviables` are not among them. */
export type Tally = Readonly<Record<"mutantes" | Fate | "equivalentes" | "inviables", number>>;
