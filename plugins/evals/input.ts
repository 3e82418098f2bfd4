import { flag, type InputOf, operand, required } from "../../app/plugin/params.ts";
import { JOBS } from "../../app/plugin/shared_params.ts";
import { decimal, integer, PATH, TEXT } from "../../app/plugin/values.ts";
import { say } from "../../core/diagnostic.ts";

export const ASKING = {
  path: required(operand(say("EVAL.md", "EVAL.md"), PATH, say("El contrato del eval", "The eval contract's .md file"))),
  command: flag(
    say("comando COMANDO", "command COMMAND"),
    TEXT,
    say(
      "el agente es este comando: lee la entrada en JSON e imprime la salida",
      "the agent is this command: it reads the input as JSON and prints the output",
    ),
  ),
  outputs: flag(
    say("salidas ARCHIVO", "outputs FILE"),
    PATH,
    say("salidas grabadas, en vez de correr el agente", "recorded outputs, instead of running the agent"),
  ),
  timeout: flag(
    say("plazo SEGUNDOS", "timeout SECONDS"),
    decimal(0.001),
    say("el tiempo para cada caso; 60 si no se dice", "the time for each case; 60 unless given"),
  ),
  jobs: JOBS,
};

export const RUNNING = {
  ...ASKING,
  repeat: flag(
    say("repetir N", "repeat N"),
    integer(1),
    say("corre cada caso N veces, y muestra los inestables", "runs each case N times, and shows the flaky ones"),
  ),
  save: flag(
    say("guardar ARCHIVO", "save FILE"),
    PATH,
    say("guarda la corrida, para compararla o repetirla", "stores the run, to compare or replay it"),
  ),
};

export type EvalInput = Partial<InputOf<typeof RUNNING>> & { readonly path: string };
