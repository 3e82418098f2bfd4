/** The flags of `test`, which its layers share. */
import { flag, toggle } from "../../app/plugin/params.ts";
import { listOf, TEXT } from "../../app/plugin/values.ts";
import { say } from "../../core/diagnostic.ts";

export const QUICK = toggle(say("rapido", "quick"), say("saltea la mutación", "skips mutation"));

export const THOROUGH = toggle(
  say("todo", "all"),
  say(
    "muta también cada literal, cada rama, y las condiciones de sin y requiere",
    "also mutates every literal, every branch, and the conditions of without and requires",
  ),
);

export const META_FACTS = {
  wantsFacts: toggle(
    say("hechos", "facts"),
    say(
      "imprime los hechos que juzgan las medidas meta, como evidencia",
      "prints the facts that meta measures judge, as evidence",
    ),
  ),
  relations: flag(
    say("hechos-solo A,B", "only-facts A,B"),
    listOf(TEXT),
    say("como --hechos, con estas relaciones solas", "like --facts, with these relations alone"),
  ),
};
