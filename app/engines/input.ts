/** The flags that choose an engine. */
import { type Message, problem, say } from "../../core/diagnostic.ts";
import { flag, type InputOf, misuse, nameOf, repeated } from "../plugin/params.ts";
import { decimal, integer, TEXT } from "../plugin/values.ts";

export const ENGINE = {
  engine: flag(
    say("motor duckdb|postgresql://…|sc://…", "engine duckdb|postgresql://…|sc://…"),
    TEXT,
    say(
      "el motor donde están los datos; --con nombra sus tablas, o los archivos para DuckDB",
      "the engine where the data is; --with names its tables, or the files for DuckDB",
    ),
  ),
  keys: repeated(flag(
    say("clave RELACION=A,B", "key RELATION=A,B"),
    TEXT,
    say("con un motor, campos que no se repiten entre filas", "with an engine, fields on which no two rows agree"),
  )),
  seconds: flag(
    say("plazo SEGUNDOS", "timeout SECONDS"),
    decimal(0.001, 2_000_000),
    say(
      "con un motor, cuándo cancelar; una hora si no se dice",
      "with an engine, when to cancel; one hour unless given",
    ),
  ),
};

export const ENGINE_JUDGING = {
  ...ENGINE,
  mostWitnesses: flag(
    say("testigos N", "witnesses N"),
    integer(1, 100_000),
    say(
      "con un motor, cuántos traer por medida; 20 si no se dice",
      "with an engine, how many to fetch for a measure; else 20",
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
