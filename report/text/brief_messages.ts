/** The wording of the short form, which gives what is wrong in full and what passed as a count. */
import { type Message, say } from "../../core/diagnostic.ts";

/** `one` and `many` follow the count. */
function counted(count: number, one: Message, many: Message): Message {
  const { es, en } = count === 1 ? one : many;
  return say(`${count} ${es}`, `${count} ${en}`);
}

export const briefWords = {
  next: say("siguiente: ", "next: "),
  more: (count: number) => say(`… y ${count} más; --detalle da la lista`, `… and ${count} more; --verbose lists them`),
  passed: say("✓ pasaron: ", "✓ passed: "),
  unseen: say("Sin mirar: ", "Not looked at: "),
  greens: (count: number) =>
    counted(
      count,
      say("medida en verde", "measure green"),
      say("medidas en verde; --detalle da la lista", "measures green; --verbose lists them"),
    ),
  moreBlindSpots: (count: number) =>
    say(
      `… y los puntos ciegos de ${count} medidas más; --detalle da la lista`,
      `… and the blind spots of ${count} more measures; --verbose lists them`,
    ),
  holding: (count: number) => say(`${count} se cumplen; --detalle da la lista`, `${count} hold; --verbose lists them`),
};

export const briefTestWords = {
  wrongCase: (measure: Message, got: Message, owed: Message) =>
    say(
      `${measure.es} salió ${got.es}, se esperaba ${owed.es}`,
      `${measure.en} gave ${got.en}, and this case expects ${owed.en}`,
    ),
  mendOne: (place: string) =>
    say(
      `corregí la medida (${place}) o, si tiene razón, la etiqueta del caso`,
      `mend the measure (${place}) or, if it is right, the case's label`,
    ),
  withoutCases: (id: string) =>
    say(`${id} no tiene casos: nada prueba que funcione`, `${id} has no cases, so nothing shows that it works`),
  pinCases: say("oracle caso fijar", "oracle case pin"),
  unmutated: (id: string) =>
    say(
      `${id} no se mutó, porque ningún caso suyo da lo que debe`,
      `${id} was not mutated, since no case of its own gives what it should`,
    ),
  unnoticed: (id: Message, count: number) =>
    count === 1
      ? say(
        `${id.es}: ningún caso nota este cambio a la medida (un mutante)`,
        `${id.en}: no case notices this change to the measure (a mutant)`,
      )
      : say(
        `${id.es}: ningún caso nota ${count} cambios a la medida (mutantes)`,
        `${id.en}: no case notices ${count} changes to the measure (mutants)`,
      ),
  add: say("falta ", "add "),
  generate: (id: Message, needsAll: boolean) =>
    say(
      `oracle caso generar ${id.es}${needsAll ? " --todo" : ""}`,
      `oracle case generate ${id.en}${needsAll ? " --all" : ""}`,
    ),
  shadowed: say("en sombra, no hace fallar", "shadowed, so it does not fail the run"),
  pastCap: say("en sombra, pero supera su cota", "shadowed, but past its cap"),
  sameFault: (count: number) => say(`lo mismo en ${count} caso(s) más`, `the same in ${count} more case(s)`),
  casesFirst: say(
    "corregí primero lo de arriba: un caso que falla no nota nada",
    "mend the above first: a case that fails notices nothing",
  ),
  gap: say("hueco declarado, que ninguna medida cubre", "a declared gap, which no measure covers"),
  cases: (count: number) => counted(count, say("caso", "case"), say("casos", "cases")),
  scenarios: (count: number) =>
    counted(
      count,
      say("escenario de referencia", "reference scenario"),
      say("escenarios de referencia", "reference scenarios"),
    ),
  policies: (count: number) =>
    counted(
      count,
      say("control sobre cómo están escritas las reglas", "check on how the rules are written"),
      say("controles sobre cómo están escritas las reglas", "checks on how the rules are written"),
    ),
  noticed: (dead: number, all: number) =>
    say(`${dead} de ${all} mutantes notados`, `${dead} of ${all} mutants noticed`),
  onlyGenerated: (count: number) => say(`${count} sólo por casos generados`, `${count} only by generated cases`),
  equivalent: (count: number) => say(`${count} declarados equivalentes`, `${count} declared equivalent`),
  today: say(
    "los datos de hoy; esto prueba las medidas con casos guardados (oracle juzgar juzga datos)",
    "today's data; this tests the measures on stored cases (oracle judge judges data)",
  ),
  mutants: say("los mutantes de las medidas, por --rapido", "the measures' mutants, because of --quick"),
  code: say("los mutantes del código, que corren con --todo", "the code's mutants, which run with --all"),
};
