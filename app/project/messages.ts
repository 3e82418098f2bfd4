import { type Message, problem, say } from "../../core/diagnostic.ts";

export const messages = {
  todayIs: (day: string) => say(`hoy() es ${day}; se fija con --hoy`, `today() is ${day}; --today sets it`),
  keyInNoRow: (id: string, relation: string, field: string, near: string) =>
    say(
      `${id} pregunta por «${field}», que ninguna fila de «${relation}» trae; ¿quisiste decir «${near}»?`,
      `${id} asks for "${field}", which no row of "${relation}" has; did you mean "${near}"?`,
    ),
  noProject: (folder: string) =>
    problem(
      `no hay un proyecto en «${folder}»: falta catalogos/ u oracle.json`,
      `there is no project in "${folder}": it has neither catalogs/ nor oracle.json`,
      say(
        "creá uno con `oracle init`, o señalá otro con --proyecto",
        "make one with `oracle init`, or point to another with --project",
      ),
    ),
  unknownProfile: (name: string, help?: Message) =>
    problem(`no existe el perfil «${name}»`, `there is no profile "${name}"`, help),
  missingLibrary: (id: string, help?: Message) =>
    problem(`no se encontró la biblioteca «${id}»`, `the library "${id}" was not found`, help),
  repeatedMeasure: (id: string, file: string) =>
    problem(`la medida «${id}» ya está en ${file}`, `the measure "${id}" is in ${file} already`),
  repeatedRelation: (name: string, file: string) =>
    problem(
      `la relación «${name}» ya está declarada en ${file}`,
      `the relation "${name}" is declared in ${file} already`,
    ),
  repeatedCase: (id: string, file: string) =>
    problem(`el caso «${id}» ya está en ${file}`, `the case "${id}" is in ${file} already`),
  repeatedRequirement: (id: string, file: string) =>
    problem(`el requisito «${id}» ya está en ${file}`, `the requirement "${id}" is in ${file} already`),
  twinFiles: (twin: string) =>
    problem(
      `este archivo y ${twin} sólo difieren en la extensión`,
      `this file and ${twin} differ only in their extension`,
      say("las dos valen lo mismo: dejá uno solo", "both mean the same: keep one of the files"),
    ),
  profileTwice: (name: string, places: string) =>
    problem(
      `el perfil «${name}» está en más de un lugar: ${places}`,
      `the profile "${name}" is in more than one place: ${places}`,
    ),
  fileName: (id: string, stem: string) =>
    problem(
      `esto se llama «${id}» y su archivo, «${stem}»`,
      `this is named "${id}" and its file "${stem}"`,
      say("deben coincidir", "they must agree"),
    ),
  scaffold: () =>
    problem(
      "esto sigue siendo un andamio",
      "this is still a scaffold",
      say("completalo y borrá este comentario", "fill it in, and delete this comment"),
    ),
  untrusted: (name: string, file: string) =>
    problem(
      `«${name}» tendría que venir de ${file}, que no se ejecuta sin --confiar-escalares`,
      `"${name}" would have to come from ${file}, which does not run without --trust-scalars`,
      say(
        "leé ese archivo y, si confiás en él, repetí con --confiar-escalares",
        "read that file and, if you trust it, run again with --trust-scalars",
      ),
    ),
};
