import { problem, say } from "../../../core/diagnostic.ts";

export const messages = {
  badPlace: (given: string) =>
    problem(
      `--desde lleva ARCHIVO:FUNCION, no «${given}»`,
      `--from takes FILE:FUNCTION, not "${given}"`,
      say("por ejemplo, --desde src/texto.py:acortar", "for example, --from src/text.py:shorten"),
    ),
  unknownLanguage: (file: string) =>
    problem(`«${file}» no está en un lenguaje que sepamos medir`, `"${file}" is in no language that we can measure`),
  noFunction: (name: string, file: string, others: string) =>
    problem(
      `«${file}» no define la función «${name}»`,
      `"${file}" defines no function "${name}"`,
      others ? say(`define: ${others}`, `it defines: ${others}`) : undefined,
    ),
  ambiguous: (name: string, lines: string, example: string) =>
    problem(
      `«${name}» se define varias veces: líneas ${lines}`,
      `"${name}" is defined several times: lines ${lines}`,
      say(`agregá la línea: --desde ${example}`, `add the line: --from ${example}`),
    ),
  taken: (path: string) =>
    problem(`«${path}» ya existe`, `"${path}" exists already`, say("dale otro nombre", "give it another name")),
  ownLanguage: problem(
    "con --desde, el lenguaje es el del archivo",
    "with --from, the language is that of the file",
  ),
};

export const words = {
  trying: (command: string) => say(`probando ${command}`, `trying ${command}`),
  controlling: (name: string) =>
    say(`probando en una copia donde ${name} falla`, `trying in a copy where ${name} fails`),
  blind: (tests: string, name: string) =>
    say(
      `${tests} pasa también en una copia donde ${name} falla: no la llama, o carga el código de otro lado`,
      `${tests} also passes in a copy where ${name} fails: it never calls it, or loads the code from elsewhere`,
    ),
  created: (path: string, place: string) => say(`creado ${path}, desde ${place}`, `created ${path}, from ${place}`),
  starter: (tests: string, name: string) =>
    say(
      `no se encontró una prueba de ${name}, así que se creó ${tests}, que todavía no comprueba lo que hace`,
      `no test of ${name} was found, so ${tests} was created, which does not yet check what it does`,
    ),
  passes: (command: string, count: number) =>
    say(`${command}: pasan ${count} prueba(s)`, `${command}: ${count} test(s) pass`),
  exitsWell: (command: string) =>
    say(`${command}: sale con 0, sin contar sus pruebas`, `${command}: exits 0, with no count of its tests`),
  fails: (command: string) =>
    say(
      `${command} no pasa; arreglá las pruebas, lo que necesitan, o test_command`,
      `${command} does not pass; mend the tests, what they need, or test_command`,
    ),
  noCommand: say(
    "no se encontró cómo correr las pruebas; escribí test_command",
    "no way to run the tests was found; write test_command",
  ),
  inTarget: say(
    "las pruebas están en el objetivo, así que no quedan congeladas; para eso, mudalas a otro archivo",
    "the tests are in the target, so they are not frozen; for that, move them to another file",
  ),
  overCeiling: (key: string, value: number, cap: number) =>
    say(
      `la función mide ${value}, y ${key} no puede pasar de ${cap}: el gate falla hasta que se la parta`,
      `the function measures ${value}, and ${key} cannot be over ${cap}: the gate fails until it is split`,
    ),
  thenRun: (path: string) =>
    say(`leelo, y corré: oracle gate correr ${path}`, `read it, and run: oracle gate run ${path}`),
  thenFill: (path: string) =>
    say(
      `completá cada TODO(gate), escribí las pruebas y corré: oracle gate aprobar ${path}`,
      `fill in each TODO(gate), write the tests, and run: oracle gate approve ${path}`,
    ),
};
