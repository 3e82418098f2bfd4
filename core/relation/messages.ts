import { problem, say } from "../diagnostic.ts";

export const messages = {
  badName: (name: string) =>
    problem(
      `${name} no sirve como nombre: va en minúsculas ASCII, dígitos y _`,
      `${name} is not a valid name: use lower-case ASCII, digits and _`,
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
      `"${name}" cannot tell variants apart: it must be a common field of type texto`,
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
      "the alcance is blank",
      say("decí qué NO ve el sensor", "say what the sensor does NOT see"),
    ),
};
