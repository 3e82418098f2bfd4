import { problem, say } from "../diagnostic.ts";

export const messages = {
  badOperands: (name: string, a: string, b: string) =>
    problem(`«${name}» no puede operar con ${a} y ${b}`, `"${name}" cannot work on ${a} and ${b}`),
  tooLargeForFloat: () =>
    problem("un entero es demasiado grande para operar como flotante", "an integer is too large to be used as a float"),
  tieneArguments: () =>
    problem(
      "«tiene» lleva un hecho y el nombre de un campo",
      '"tiene" takes a fact and the name of a field',
      say('por ejemplo: tiene(hecho(p), "kg")', 'for example: tiene(hecho(p), "kg")'),
    ),
};
