import { type Message, problem, say } from "../../../core/diagnostic.ts";

const latest = (day: string): Message => say(`la última fecha es ${day}`, `the latest date is ${day}`);

/** For each kind of drafted rule: how its id ends, what suggested it, and its blind spot. */
export const KINDS = {
  unique: {
    ending: say("unico", "unique"),
    seen: (count: number) => say(`sus ${count} valores son distintos`, `its ${count} values all differ`),
    blind: say(
      "NO ve filas sin valor, ni un valor escrito de dos maneras",
      "does NOT see rows with no value, nor one value written two ways",
    ),
  },
  present: {
    ending: say("presente", "present"),
    seen: (rows: number) => say(`las ${rows} filas lo tienen`, `all ${rows} rows have it`),
    blind: say("NO ve si el valor es correcto", "does NOT see whether the value is right"),
  },
  reference: {
    ending: say("existe", "exists"),
    seen: (found: number, all: number, key: string) =>
      say(`${found} de sus ${all} valores están en ${key}`, `${found} of its ${all} values are in ${key}`),
    blind: say(
      "NO ve filas sin valor, ni si apunta a la fila correcta",
      "does NOT see rows with no value, nor whether it points at the right row",
    ),
  },
  share: {
    ending: say("casi_siempre", "mostly_present"),
    seen: (lacking: number, rows: number) =>
      say(`falta en ${lacking} de ${rows} filas`, `${lacking} of ${rows} rows lack it`),
    blind: say("NO ve en qué filas falta", "does NOT see which rows lack it"),
  },
  allowed: {
    ending: say("permitido", "allowed"),
    seen: (values: number, rows: number) =>
      say(`${values} valores en ${rows} filas`, `${values} values in ${rows} rows`),
    blind: say(
      "NO ve filas sin valor, ni un valor permitido en la fila equivocada",
      "does NOT see rows with no value, nor an allowed value on the wrong row",
    ),
  },
  range: {
    ending: say("en_rango", "in_range"),
    seen: (least: string, most: string) => say(`va de ${least} a ${most}`, `it goes from ${least} to ${most}`),
    blind: say(
      "NO ve filas sin valor, ni un valor equivocado dentro del rango",
      "does NOT see rows with no value, nor a wrong value within the range",
    ),
  },
  past: {
    ending: say("no_futuro", "not_in_future"),
    seen: latest,
    blind: say(
      "NO ve filas sin fecha, ni una fecha pasada que esté mal",
      "does NOT see rows with no date, nor a wrong date in the past",
    ),
  },
  fresh: {
    ending: say("reciente", "fresh"),
    seen: latest,
    blind: say("NO ve huecos antes de la última fecha", "does NOT see gaps before the latest date"),
  },
};

export const words = {
  heading: (day: string, seen: Message) =>
    say(`# Redactada con los datos del ${day}: ${seen.es}.`, `# Drafted from the data of ${day}: ${seen.en}.`),
  relation: (name: string, rows: number, source: string) =>
    say(`${name}: ${rows} fila(s), de ${source}`, `${name}: ${rows} row(s), from ${source}`),
  known: (name: string) =>
    say(
      `${name} ya tiene fuente en oracle.json; no se toca`,
      `${name} has a source in oracle.json already, and is left as it is`,
    ),
  undeclarable: (name: string) =>
    say(
      `  sin borradores: «${name}» no se puede declarar con ese nombre. Dale otro, con --desde 'NOMBRE=ARCHIVO#SELECTOR'`,
      `  no drafts: "${name}" cannot be declared under that name. Give it another, with --from 'NAME=FILE#SELECTOR'`,
    ),
  markers: (entries: string) =>
    say(
      `  se leen como faltantes: ${entries}. Si son valores, pasalos de «marcas_nulas» a «no_falta» en oracle.json`,
      `  read as missing: ${entries}. If they are values, move them from "null_markers" to "not_missing" in oracle.json`,
    ),
  unsettled: (fields: string, file: string) =>
    say(
      `  sin reglas para ${fields}: se puede leer de más de una manera; elegí una en ${file}`,
      `  no rules for ${fields}: it can be read in more than one way; choose one in ${file}`,
    ),
  doubtful: (fields: string) =>
    say(
      `  sin reglas para ${fields}: tiene celdas como NA, que pueden ser códigos; nombralas en «marcas_nulas» o en «no_falta»`,
      `  no rules for ${fields}: it has cells such as NA, which may be codes; name them under "null_markers" or "not_missing"`,
    ),
  nextSteps: (rules: number) => [
    say(
      `${rules} regla(s) en borrador. Son tanteos: dicen lo que hay hoy en los archivos, no lo que debe haber.`,
      `${rules} rule(s) drafted. They are guesses: they say what the files hold today, not what they must.`,
    ),
    say(
      '  1. Borrá las que no quieras. En las demás, cambiá `segun tanteo` por `segun contrato porque "tu razón"`.',
      '  1. Delete those that you do not want. In the others, change `by guess` to `by contract because "your reason"`.',
    ),
    say("  2. Dales sus casos:  oracle caso fijar", "  2. Give them their cases:  oracle case pin"),
    say("  3. Verificá todo:    oracle test", "  3. Check it all:           oracle test"),
  ],
  noStandardInput: () =>
    problem(
      "--desde necesita archivos: la entrada estándar no se puede volver a leer",
      "--from needs files: standard input cannot be read again",
    ),
};
