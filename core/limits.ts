import { type Diagnostic, Fault, problem, say } from "./diagnostic.ts";
import { nearest, suggestEach } from "./suggest.ts";

/** Every size past which Oracle refuses to go on. The names are those of `limites` in `oracle.json`. */
export interface Limits {
  /** Facts in one relation. */
  readonly filas_por_relacion: number;
  /** Pairs that one `unir` or `sin` really visits. */
  readonly producto_cartesiano: number;
  /** Rows that one `unir` keeps in memory. */
  readonly filas_unidas: number;
  /** Depth of an expression; its root is at 0. */
  readonly profundidad_expresion: number;
  /** A chain of this many macro expansions fails. */
  readonly expansiones_maximas: number;
  /** Bytes of one evidence file, before and after gunzip. */
  readonly bytes_por_archivo: number;
  /** Bytes of one YAML file, and bytes that its aliases repeat. */
  readonly bytes_por_yaml: number;
  /** Bytes of any other file that is held whole in memory. */
  readonly bytes_por_documento: number;
  /** Bytes of one row. */
  readonly bytes_por_fila: number;
  /** Arrays and objects inside one another in a field. */
  readonly anidamiento: number;
  /** Digits of one integer. */
  readonly digitos: number;
  /** Characters that `+` and `*` build in one measure. */
  readonly texto_construido: number;
  /** Seconds that a project's scalars have for loading, and for each batch of calls (in Python, for each call). */
  readonly segundos_de_escalares: number;
  /** MiB that the process running a project's scalars may hold. */
  readonly mib_de_escalares: number;
}

export const DEFAULT_LIMITS: Limits = Object.freeze({
  filas_por_relacion: 20_000_000,
  producto_cartesiano: 1_000_000_000,
  filas_unidas: 50_000_000,
  profundidad_expresion: 64,
  expansiones_maximas: 16,
  bytes_por_archivo: 2 ** 31,
  bytes_por_yaml: 2 ** 24,
  bytes_por_documento: 2 ** 26,
  bytes_por_fila: 2 ** 26,
  anidamiento: 200,
  digitos: 4300,
  texto_construido: 2 ** 28,
  segundos_de_escalares: 10,
  mib_de_escalares: 512,
});

const ENGLISH: Readonly<Record<keyof Limits, string>> = {
  filas_por_relacion: "rows_per_relation",
  producto_cartesiano: "cartesian_product",
  filas_unidas: "joined_rows",
  profundidad_expresion: "expression_depth",
  expansiones_maximas: "macro_expansions",
  bytes_por_archivo: "bytes_per_file",
  bytes_por_yaml: "bytes_per_yaml",
  bytes_por_documento: "bytes_per_document",
  bytes_por_fila: "bytes_per_row",
  anidamiento: "nesting",
  digitos: "digits",
  texto_construido: "built_text",
  segundos_de_escalares: "scalar_seconds",
  mib_de_escalares: "scalar_mib",
};

/** What the stack, the longest string and 32-bit row numbers allow. */
const CEILINGS: Partial<Limits> = {
  profundidad_expresion: 250,
  anidamiento: 1000,
  expansiones_maximas: 1000,
  bytes_por_yaml: 500_000_000,
  bytes_por_documento: 500_000_000,
  bytes_por_fila: 500_000_000,
  filas_por_relacion: 2 ** 30,
  filas_unidas: 2 ** 30,
};

/** Whether it is the name of a limit, in either language, or nearly. */
export function isLimitLike(name: string): boolean {
  const names = Object.entries(ENGLISH).flat();
  return names.includes(name) || nearest(name, names) !== undefined;
}

/** `base` with some limits replaced. A misspelt name or a value that is no positive integer is a fault. */
export function withLimits(base: Limits, changes: Iterable<readonly [string, unknown]>): Limits {
  const limits = { ...base };
  const names = Object.keys(ENGLISH) as Array<keyof Limits>;
  const spellings = new Map<keyof Limits, string>();
  for (const [name, value] of changes) {
    const limit = names.find((each) => each === name || ENGLISH[each] === name);
    if (limit === undefined) {
      const help = suggestEach(name, names, Object.values(ENGLISH));
      throw new Fault(problem(`no existe el límite «${name}»`, `there is no limit "${name}"`, help));
    }
    const earlier = spellings.get(limit) ?? name;
    if (earlier !== name) {
      throw new Fault(
        problem(`«${earlier}» y «${name}» son el mismo límite`, `"${earlier}" and "${name}" are the same limit`),
      );
    }
    spellings.set(limit, name);
    const size = typeof value === "bigint" ? Number(value) : value;
    const ceiling = CEILINGS[limit] ?? Number.MAX_SAFE_INTEGER;
    if (typeof size !== "number" || !Number.isInteger(size) || size < 1 || size > ceiling) {
      throw new Fault(problem(
        `el límite «${name}» debe ser un entero entre 1 y ${ceiling}`,
        `the limit "${name}" must be an integer from 1 to ${ceiling}`,
      ));
    }
    limits[limit] = size;
  }
  return Object.freeze(limits);
}

/** `es` and `en` say what went past the limit. */
export function overLimit(name: keyof Limits, limits: Limits, es: string, en: string): Diagnostic {
  return problem(
    `${es} supera el límite ${name} = ${limits[name]}`,
    `${en} is past the limit ${ENGLISH[name]} = ${limits[name]}`,
    say(
      `se cambia con --limite ${name}=N, o en "limites" de oracle.json`,
      `set it with --limit ${ENGLISH[name]}=N, or under "limits" in oracle.json`,
    ),
  );
}
