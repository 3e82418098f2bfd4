import { flag, operand, repeated, toggle } from "../../app/plugin/params.ts";
import { FILE, FOLDER, JOBS, OBSERVING } from "../../app/plugin/shared_params.ts";
import { listOf, oneOf, PATH, TEXT } from "../../app/plugin/values.ts";
import { say } from "../../core/diagnostic.ts";
import { fold } from "../../core/suggest.ts";
import { GATING, KEY } from "../gate/input.ts";

export const SETTINGS_AND_FOLDER = {
  file: operand(FILE, PATH),
  folder: operand(
    FOLDER,
    PATH,
    say("Una carpeta del proyecto; si no, su raíz", "A folder of the project; its root unless given"),
  ),
};

const AUDIT = oneOf({
  composition: ["composicion"],
  orphans: ["huerfanos"],
  annotations: ["anotaciones"],
  mutation: ["mutacion"],
});

export const SCAN_INPUT = {
  paths: repeated(operand(say("RUTA", "PATH"), PATH)),
  patterns: flag(
    say("patrones ARCHIVO", "patterns FILE"),
    PATH,
    say(
      "más patrones por lenguaje; si no, guardrails_lang.yaml, si existe",
      "more patterns by language; else guardrails_lang.yaml, if it is there",
    ),
  ),
  drift: toggle(
    say("deriva", "drift"),
    say(
      "exige además que nada difiera de HEAD, o de --desde",
      "also requires that nothing differ from HEAD, or from --since",
    ),
  ),
  since: flag(
    say("desde REF", "since REF"),
    TEXT,
    say("el commit con el que comparar; HEAD si no se dice", "the commit to compare with; HEAD unless given"),
  ),
  language: flag(
    say("lenguaje NOMBRE", "language NAME"),
    TEXT,
    say(
      "el lenguaje de la entrada estándar, que es la ruta -",
      "the language of standard input, which is the path -",
    ),
  ),
  ...OBSERVING,
};

export const RUBRIC_INPUT = {
  agents: repeated(operand(say("AGENTE", "AGENT"), TEXT)),
  signs: toggle(say("firmar", "sign"), say("firma el texto vigente", "signs the text as it stands")),
  key: KEY,
  checks: toggle(
    say("verificar", "check"),
    say("juzga si una clave de confianza firmó este texto", "judges whether a trusted key signed this text"),
  ),
  keysFile: GATING.keysFile,
  base: {
    ...GATING.base,
    about: say(
      "confía en el .oracle/trusted_keys de ese commit",
      "trusts the .oracle/trusted_keys of that commit",
    ),
  },
  ...OBSERVING,
};

export const AUDIT_INPUT = {
  folder: operand(FOLDER, PATH),
  contracts: repeated(operand(say("CONTRATO", "CONTRACT"), PATH)),
  only: repeated(flag(
    say("solo composicion,huerfanos,anotaciones,mutacion", "only composition,orphans,annotations,mutation"),
    listOf({ ...AUDIT, fromWord: (word) => AUDIT.fromWord(fold(word)) }),
    say("sólo las auditorías que se nombren", "only the audits that are named"),
  )),
  jobs: JOBS,
  ...OBSERVING,
};
