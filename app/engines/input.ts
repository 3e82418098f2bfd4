/** The flags that choose an engine. */
import { type Message, problem, say } from "../../core/diagnostic.ts";
import { flag, type InputOf, misuse, nameOf, repeated } from "../plugin/params.ts";
import { decimal, integer, TEXT } from "../plugin/values.ts";

export const ENGINE = {
  engine: flag(
    say("motor duckdb|postgresql://…|sc://…", "engine duckdb|postgresql://…|sc://…"),
    TEXT,
    say(
      "juzga dentro de esta base de datos; --con nombra sus tablas, o los archivos para DuckDB",
      "judges inside this database; --with names its tables, or the files for DuckDB",
    ),
  ),
  keys: repeated(flag(
    say("clave RELACION=A,B", "key RELATION=A,B"),
    TEXT,
    say("con --motor, los campos que identifican a cada fila", "with --engine, the fields that identify each row"),
  )),
  seconds: flag(
    say("plazo SEGUNDOS", "timeout SECONDS"),
    decimal(0.001, 2_000_000),
    say(
      "con --motor, cuándo cancelar una consulta; una hora si no se dice",
      "with --engine, when to cancel a query; one hour unless given",
    ),
  ),
};

export const ENGINE_JUDGING = {
  ...ENGINE,
  mostWitnesses: flag(
    say("testigos N", "witnesses N"),
    integer(1, 100_000),
    say(
      "con --motor, cuántas filas que fallan traer por medida; 20 si no se dice",
      "with --engine, how many failing rows to fetch for a measure; else 20",
    ),
  ),
};

export type EngineInput = InputOf<typeof ENGINE>;
export type EngineJudgingInput = InputOf<typeof ENGINE_JUDGING>;

export function needsEngine(flag: Message): never {
  misuse(problem(`--${flag.es} sólo sirve con --motor`, `--${flag.en} works only with --engine`));
}

/** For a local judgement, which would pass over them in silence. */
export function refuseEngineFlags({ keys, seconds, mostWitnesses }: EngineJudgingInput): void {
  if (keys.length > 0) needsEngine(nameOf(ENGINE.keys));
  if (seconds !== undefined) needsEngine(nameOf(ENGINE.seconds));
  if (mostWitnesses !== undefined) needsEngine(nameOf(ENGINE_JUDGING.mostWitnesses));
}
