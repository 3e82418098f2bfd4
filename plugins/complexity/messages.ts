import { type Message, problem, say } from "../../core/diagnostic.ts";

export const messages = {
  measured: (functions: number, files: number, others: number) =>
    say(
      `${functions} función(es) en ${files} archivo(s); ${others} archivo(s) sin medir`,
      `${functions} function(s) in ${files} file(s); ${others} file(s) not measured`,
    ),
  codeWithNoProfile: (kinds: string) =>
    say(
      `  sin mirar, código que ningún perfil toma por su nombre: ${kinds}; --lenguaje lee los archivos que nombres`,
      `  not looked at, code that no profile takes by its name: ${kinds}; --language reads the files that you name`,
    ),
  moreAdvice: (count: number) =>
    say(`  … y ${count} más; --detalle las lista`, `  … and ${count} more; --verbose lists them`),
  notLookedAt: (place: string) => say(`  sin mirar: ${place}`, `  not looked at: ${place}`),
  moreUnmeasured: (count: number) =>
    say(
      `  … y ${count} más; oracle gate complejidad --json las lista`,
      `  … and ${count} more; oracle gate complexity --json lists them`,
    ),
  olderBaseline: (count: number) =>
    say(
      `la línea base es de cuando no se medían ${count} de estas funciones, y las tolera aunque crezcan: escribila de nuevo con --escribir-linea-base`,
      `the baseline dates from when ${count} of these functions were not measured, and bears them even if they grow: write it again with --write-baseline`,
    ),
  notABaseline: (file: string, schema: string) =>
    problem(
      `«${file}» no es una línea base ${schema}`,
      `"${file}" is not an ${schema} baseline`,
      say("--escribir-linea-base escribe una en un archivo nuevo", "--write-baseline writes one to a new file"),
    ),
  baselineWritten: (file: string, metrics: number, unread: number) =>
    say(
      `${file}: ${metrics} métrica(s) y ${unread} archivo(s) sin leer; usala con --linea-base`,
      `${file}: ${metrics} metric(s) and ${unread} unread file(s); use it with --baseline`,
    ),
  unknownLanguage: (name: string, known: string) =>
    problem(
      `no hay perfil para el lenguaje «${name}»`,
      `there is no profile for the language "${name}"`,
      say(`hay para: ${known}`, `there is for: ${known}`),
    ),
  noProfile: (file: string) =>
    problem(
      `no hay perfil para «${file}»`,
      `there is no profile for "${file}"`,
      say("--lenguaje dice en qué está escrito", "--language says what it is written in"),
    ),
  unread: (file: string, detail: Message) =>
    problem(`no se pudo medir «${file}»: ${detail.es}`, `"${file}" could not be measured: ${detail.en}`),
};
