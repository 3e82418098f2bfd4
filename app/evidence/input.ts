/** The flags that name evidence, and say how to read it. */
import { dayNumber } from "../../core/dates.ts";
import { say } from "../../core/diagnostic.ts";
import { flag, type InputOf, repeated, toggle } from "../plugin/params.ts";
import { oneOf, TEXT, type ValueType } from "../plugin/values.ts";
import { splitInput } from "./source.ts";
import { TABLE_FLAGS } from "./table/input.ts";

const EVIDENCE_FILE: ValueType<string> = { ...TEXT, pathOf: (input: string) => splitInput(input).path };

const DAY: ValueType<string> = { ...TEXT, fromWord: (word) => dayNumber(word) === undefined ? undefined : word };

export const EVIDENCE = {
  evidence: repeated(flag(
    say("con [RELACION=]RUTA[#SELECTOR]", "with [RELATION=]PATH[#SELECTOR]"),
    EVIDENCE_FILE,
    say(
      "los datos: un archivo, una carpeta, un glob, o - para la entrada estándar; RELACION nombra su tabla, y SELECTOR es un JSONPath; si falta, las «fuentes» de oracle.json",
      'the data: a file, a folder, a glob, or - for standard input; RELATION names its table, and SELECTOR is a JSONPath; if left out, the "sources" of oracle.json',
    ),
  )),
  readAs: flag(
    say("leer-como FORMATO", "read-as FORMAT"),
    TEXT,
    say(
      "el formato de los datos, como csv o yaml, si su nombre no lo dice",
      "the data's format, such as csv or yaml, if its name does not say it",
    ),
  ),
  nullIsAbsent: toggle(
    say("null-ausente", "null-absent"),
    say("lee null como un campo ausente", "reads null as an absent field"),
  ),
  flatten: toggle(
    say("aplanar", "flatten"),
    say(
      "convierte los objetos anidados en campos, y las listas anidadas en tablas",
      "turns nested objects into fields, and nested lists into tables",
    ),
  ),
  decimal: flag(
    say("decimal coma|punto", "decimal comma|point"),
    oneOf({ ",": ["coma", "comma"], ".": ["punto", "point"] }),
    say(
      "la marca decimal de las tablas, si sus celdas no la muestran",
      "the decimal mark of tables, where their cells do not show it",
    ),
  ),
  ...TABLE_FLAGS,
  encoding: flag(
    say("codificacion NOMBRE", "encoding NAME"),
    TEXT,
    say(
      "la codificación de la evidencia que no es Unicode, como windows-1251",
      "the encoding of evidence that is not Unicode, such as windows-1251",
    ),
  ),
  today: flag(
    say("hoy AAAA-MM-DD", "today YYYY-MM-DD"),
    DAY,
    say("el día que da hoy(); si no, el del reloj en UTC", "the day that today() gives; else the clock's, in UTC"),
  ),
};

export type EvidenceInput = InputOf<typeof EVIDENCE>;

export { splitInput };
