import { EVIDENCE } from "../../app/evidence/input.ts";
import { flag, operand, repeated, required } from "../../app/plugin/params.ts";
import { FILE, ON_A_PROJECT, PROJECT } from "../../app/plugin/shared_params.ts";
import { integer, oneOf, PATH, TEXT } from "../../app/plugin/values.ts";
import { say } from "../../core/diagnostic.ts";
import { LABELS } from "../../core/vocabulary.ts";
import { spell } from "../../dsl/keywords.ts";

export const MEASURE_ID = required(operand(say("ID", "ID"), TEXT));

export const MEASURE_FILE = { file: required(operand(FILE, PATH)), ...ON_A_PROJECT };

export const NEW_MEASURE = {
  id: MEASURE_ID,
  scenarioName: operand(say("ESCENARIO", "SCENARIO"), TEXT),
  scenario: flag(
    say("escenario TEXTO", "scenario TEXT"),
    TEXT,
    say(
      "un DADO/CUANDO/ENTONCES, para los comentarios y los síntomas",
      "a GIVEN/WHEN/THEN, for the comments and the symptoms",
    ),
  ),
  spec: flag(
    say("escenario-de SPEC", "scenario-from SPEC"),
    PATH,
    say(
      "lo toma de un spec de OpenSpec; su nombre va a continuación",
      "takes it from an OpenSpec file; its name comes next",
    ),
  ),
  requirement: flag(
    say("requisito ID", "requirement ID"),
    TEXT,
    say("agrega la medida a su medido_por", "adds the measure to its measured_by"),
  ),
  project: PROJECT,
};

export const EXPLAIN = {
  id: MEASURE_ID,
  ...EVIDENCE,
  row: flag(
    say("fila N", "row N"),
    integer(0),
    say(
      "sigue a esta fila de la primera relación; la primera es 0",
      "follows this row of the first relation; the first is 0",
    ),
  ),
  ...ON_A_PROJECT,
};

export const OBSERVE = {
  id: MEASURE_ID,
  command: flag(
    say("comando COMANDO", "command COMMAND"),
    TEXT,
    say("lo corre en el proyecto; su salida es la evidencia -", "runs it in the project; its output is the evidence -"),
  ),
  ...EVIDENCE,
  label: flag(
    say("etiqueta ETIQUETA", "label LABEL"),
    oneOf(Object.fromEntries(LABELS.map((label) => [label, [spell("value", label, "en")]]))),
    say("lo que la medida debería dar; si no, lo que da hoy", "what the measure should give; else what it gives today"),
  ),
  keptFields: repeated(flag(
    say("conservar CAMPO", "keep FIELD"),
    TEXT,
    say(
      "guarda también este campo, aunque la medida no lo lea",
      "stores this field too, though the measure does not read it",
    ),
  )),
  ...ON_A_PROJECT,
};

export const PIN = { ids: repeated(operand(say("ID", "ID"), TEXT)), ...EVIDENCE, ...ON_A_PROJECT };
