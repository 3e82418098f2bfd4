import { type Message, say } from "../../core/diagnostic.ts";
import { spell } from "../../dsl/keywords.ts";

export const words = {
  thresholdLoosened: (before: string, after: string) =>
    say(`umbral aflojado: ${before} → ${after}`, `threshold loosened: ${before} → ${after}`),
  cotaRaised: (before: string, after: string) =>
    say(`la cota de su sombra subió: ${before} → ${after}`, `its shadow's cap went up: ${before} → ${after}`),
  samePorque: say(", con el mismo porque", ", with the same reason"),
  newPorque: (reason: string) => say(`, porque: ${reason}`, `, because: ${reason}`),
  requirementRemoved: ({ es, en }: Message) => say(`ya no requiere «${es}»`, `it no longer requires "${en}"`),
  redSoftened: (before: string, after: string) =>
    say(`su nota «# red:» se ablandó: ${before} → ${after}`, `its "# red:" note was softened: ${before} → ${after}`),
  letsThrough: say("ahora deja pasar lo que antes atrapaba", "it now lets through what it used to catch"),
  changedUnproven: (attempts: number) =>
    say(
      `cambió lo que mide; ni sus casos ni ${attempts} evidencias generadas muestran que afloje, lo que no prueba que no`,
      `what it measures changed; neither its cases nor ${attempts} generated inputs show it looser, which does not prove that it is not`,
    ),
  notReplayed: (reason: string) =>
    say(
      `la versión anterior no carga, y no se pudo comparar: ${reason}`,
      `the earlier version does not load, and could not be compared: ${reason}`,
    ),
  measureDeleted: say("medida borrada", "measure deleted"),
  caseDeleted: say("caso borrado", "case deleted"),
  alcanceChanged: say("cambió su alcance", "its blind spot changed"),
  labelChanged: (before: string, after: string) =>
    say(
      `cambió su etiqueta: ${before} → ${after}`,
      `its label changed: ${spell("value", before, "en")} → ${spell("value", after, "en")}`,
    ),
  evidenceChanged: say("cambió su evidencia", "its evidence changed"),
  builtInReplaced: say("ahora reemplaza a la medida incorporada", "it now replaces the built-in measure"),
  newShadow: say("sombra nueva", "new shadow"),
  newEquivalent: say("mutante declarado equivalente", "mutant declared equivalent"),
  fewerMutants: say("las medidas ya no reciben los mutantes de --todo", "measures no longer get the mutants of --all"),
  sensorUnwatched: say("salió de `sensores`", "it left `sensors`"),
  catalogDropped: say("el proyecto dejó de cargar este catálogo", "the project no longer loads this catalog"),
  fileChanged: say("cambió, y las medidas dependen de él", "it changed, and measures depend on it"),
};
