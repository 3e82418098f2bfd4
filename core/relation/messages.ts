import { problem, say } from "../diagnostic.ts";

export const messages = {
  badName: (name: string) =>
    problem(
      `${name} no sirve como nombre de relación: empieza con una letra, y sigue con letras, dígitos, _ o -`,
      `${name} is not a valid name for a relation: start with a letter, and go on with letters, digits, _ or -`,
    ),
  badFieldName: (name: string) =>
    problem(
      `${name} no sirve como nombre de campo: va en una línea, sin espacios en las puntas`,
      `${name} is not a valid name for a field: it goes on one line, with no space at either end`,
    ),
  takesNoFormat: (type: string) =>
    problem(`un campo de tipo ${type} no lleva formato`, "a field of this type takes no format"),
  badMark: (format: string) =>
    problem(
      `el formato de un número es su marca decimal, "." o ",", y no «${format}»`,
      `a number's format is its decimal mark, "." or ",", not "${format}"`,
    ),
  reserved: (name: string) =>
    problem(
      `«${name}» es una relación que Oracle emite sobre sí mismo`,
      `"${name}" is a relation that Oracle emits about itself`,
      say("elegí otro nombre", "pick another name"),
    ),
  repeatedField: (name: string) =>
    problem(`el campo «${name}» está declarado dos veces`, `the field "${name}" is declared twice`),
  badDiscriminator: (name: string) =>
    problem(
      `«${name}» no puede distinguir variantes: debe ser un campo común de tipo texto`,
      `"${name}" cannot tell variants apart: it must be a common field of type text`,
    ),
  repeatedVariant: (value: string) =>
    problem(`la variante «${value}» está declarada dos veces`, `the variant "${value}" is declared twice`),
  conflictingField: (name: string) =>
    problem(
      `el campo «${name}» tiene otro tipo u otra unidad en otra variante`,
      `the field "${name}" has another type or unit in another variant`,
    ),
  blankAlcance: () =>
    problem(
      "el alcance está vacío",
      "the blind spot is blank",
      say("decí qué NO ve el sensor", "say what the sensor does NOT see"),
    ),
};
