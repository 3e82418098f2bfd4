import { EVIDENCE } from "../../app/evidence/input.ts";
import { flag, operand, repeated } from "../../app/plugin/params.ts";
import { FACTS, FOLDER, ON_A_PROJECT, PROJECT, TRUST } from "../../app/plugin/shared_params.ts";
import { PATH, TEXT } from "../../app/plugin/values.ts";
import { say } from "../../core/diagnostic.ts";

export const OUTPUT = flag(
  say("salida ARCHIVO", "output FILE"),
  PATH,
  say("lo guarda también en un archivo nuevo", "also saves it to a new file"),
);

export const BUG_REPORT = {
  expected: flag(say("esperado TEXTO", "expected TEXT"), TEXT, say("qué esperabas", "what you expected")),
  happened: flag(say("ocurrido TEXTO", "happened TEXT"), TEXT, say("qué ocurrió", "what happened")),
  detected: flag(say("como-se-detecto TEXTO", "detected-by TEXT"), TEXT, say("cómo se detectó", "how it was detected")),
  measure: flag(
    say("incluir-medida ID|TEXTO", "include-measure ID|TEXT"),
    TEXT,
    say("incluye una medida", "includes a measure"),
  ),
  evidence: flag(
    say("incluir-evidencia ARCHIVO", "include-evidence FILE"),
    PATH,
    say("incluye ese archivo", "includes that file"),
  ),
  encoding: EVIDENCE.encoding,
  output: OUTPUT,
  ...ON_A_PROJECT,
};

export const CENSUS = {
  folders: repeated(operand(FOLDER, PATH)),
  projects: repeated(flag(PROJECT.usage, PATH, say("un proyecto que censar", "a project to count"))),
  facts: FACTS,
  html: flag(say("html ARCHIVO", "html FILE"), PATH, say("escribe también una página nueva", "also writes a new page")),
  trust: TRUST,
};
