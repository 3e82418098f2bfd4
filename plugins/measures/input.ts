/** The flags of `init`, and those of `test`, which its layers share. */
import { EVIDENCE } from "../../app/evidence/input.ts";
import { flag, operand, toggle, variadic } from "../../app/plugin/params.ts";
import { FOLDER, PROJECT } from "../../app/plugin/shared_params.ts";
import { listOf, PATH, TEXT } from "../../app/plugin/values.ts";
import { say } from "../../core/diagnostic.ts";

const { evidence: WITH, today: _today, ...READING } = EVIDENCE;

export const INIT = {
  folder: operand(FOLDER, PATH),
  files: variadic(flag(
    say("desde ARCHIVO...", "from FILE..."),
    WITH.type as typeof TEXT,
    say(
      "redacta fuentes, declaraciones y reglas a partir de estos archivos, escritos como en --con",
      "drafts sources, declarations and rules from these files, written as for --with",
    ),
  )),
  ...READING,
  project: PROJECT,
};

export const QUICK = toggle(
  say("rapido", "quick"),
  say(
    "corre sólo los casos, sin cambiar las reglas a propósito (mutación)",
    "only runs the cases, and does not change the rules on purpose (mutation)",
  ),
);

export const THOROUGH = toggle(
  say("todo", "all"),
  say(
    "muta también cada literal, cada rama, y las condiciones de sin y requiere",
    "also mutates every literal, every branch, and the conditions of without and requires",
  ),
);

export const CORPUS = {
  wantsSummary: toggle(
    say("resumen", "summary"),
    say(
      "cuenta los casos por etiqueta, detección, procedencia y medida, y nombra los huecos",
      "counts the cases by label, detection, provenance and measure, and names the gaps",
    ),
  ),
  wantsList: toggle(
    say("listar", "list"),
    say("cada caso, su etiqueta y su medida", "each case, its label and its measure"),
  ),
};

export const META_FACTS = {
  wantsFacts: toggle(
    say("hechos", "facts"),
    say(
      "imprime en JSON las filas que describen a tus medidas y casos",
      "prints the rows that describe your measures and cases, as JSON",
    ),
  ),
  relations: flag(
    say("hechos-solo A,B", "only-facts A,B"),
    listOf(TEXT),
    say("como --hechos, con estas relaciones solas", "like --facts, with these relations alone"),
  ),
};
