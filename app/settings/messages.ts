import { type Message, problem, say } from "../../core/diagnostic.ts";
import { didYouMean } from "../../core/suggest.ts";

export const forms = {
  text: say("un texto", "a text"),
  filled: say("un texto no vacío", "a text that is not blank"),
  flag: say("true o false", "true or false"),
  number: say("un número", "a number"),
  atLeast: (least: number) => say(`un número, de ${least} en adelante`, `a number, ${least} or more`),
  integer: (least: number) => say(`un entero, de ${least} en adelante`, `an integer, ${least} or more`),
  list: say("una lista", "a list"),
  texts: say("un texto o una lista de textos", "a text or a list of texts"),
  mapping: say("un objeto de claves y valores", "an object of keys and values"),
  dottedName: say('algo como "dominio.nombre"', 'something like "domain.name"'),
  like: (example: string) => say(`algo como ${example}`, `something like ${example}`),
};

export const messages = {
  mustBe: (key: string, form: Message) =>
    problem(
      `${key ? `«${key}»` : "esto"} debe ser ${form.es}`,
      `${key ? `"${key}"` : "this"} must be ${form.en}`,
    ),
  missing: (key: string, help?: Message) => problem(`falta «${key}»`, `"${key}" is missing`, help),
  unknownKey: (key: string, help?: Message) => problem(`clave desconocida: ${key}`, `unknown key: ${key}`, help),
  bothNames: (es: string, en: string) =>
    problem(
      `«${es}» y «${en}» son la misma clave`,
      `"${en}" and "${es}" are the same key`,
      say("dejá una sola", "keep one of them"),
    ),
  notOneOf: (key: string, value: string, choices: readonly string[]) =>
    problem(
      `«${key}» no puede ser «${value}»; vale: ${choices.join(", ")}`,
      `"${key}" cannot be "${value}"; it takes: ${choices.join(", ")}`,
      didYouMean(value, choices),
    ),
  repeated: (key: string, value: string) =>
    problem(`«${key}» repite «${value}»`, `"${key}" repeats "${value}"`, say("dejá uno solo", "keep one of them")),
  badYaml: (detail: string) =>
    problem(
      `no es YAML válido: ${detail}`,
      `this is not valid YAML: ${detail}`,
      /^Excessive alias/.test(detail)
        ? say(
          "sus alias se expanden a demasiados valores: escribí menos",
          "its aliases expand to too many values: use fewer",
        )
        : /alias|tag/i.test(detail)
        ? say("un glob que empieza con * o ! va entre comillas", "a glob that starts with * or ! goes in quotes")
        : undefined,
    ),
};
