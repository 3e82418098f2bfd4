import { type Message, problem, say } from "../../../core/diagnostic.ts";
import { spell } from "../../../dsl/keywords.ts";

export const messages = {
  invalid: (format: string, detail: string) => problem(`${format} inválido: ${detail}`, `invalid ${format}: ${detail}`),
  unreadLine: (format: string, example: string) =>
    problem(
      `esta línea no es ${format} válido`,
      `this line is not valid ${format}`,
      say(`una línea se escribe ${example}`, `a line is written ${example}`),
    ),
  keyOrContinuation: (key: string) =>
    problem(
      `esta línea sangrada es una clave para git y systemd, y para Python es parte del valor de «${key}»`,
      `this indented line is a key to git and systemd, and to Python it is part of the value of "${key}"`,
      say(
        "si es una clave, sangrala como la anterior; si no, empezá ese valor en la línea que sigue a su clave",
        "if it is a key, indent it like the one before; if not, start that value on the line after its key",
      ),
    ),
  filterOnText: (selector: string, literal: string) =>
    problem(
      `en este formato todo valor es texto, y «${selector}» compara uno con ${literal}, que no lo es`,
      `in this format every value is text, and "${selector}" compares one with ${literal}, which is not`,
      say(
        `para una igualdad escribí "${literal}"; para un orden, filtrá en la medida con numero(…)`,
        `for an equality write "${literal}"; for an order, filter in the measure with number(…)`,
      ),
    ),
  badHcl: () => problem("HCL inválido: error de sintaxis", "invalid HCL: syntax error"),
  repeatedKey: (format: string, key: string) =>
    problem(
      `${format} inválido: la clave «${key}» está dos veces`,
      `invalid ${format}: the key "${key}" appears twice`,
    ),
  unknownAnchor: (name: string) =>
    problem(
      `YAML inválido: antes de *${name} no termina ningún ancla &${name}`,
      `invalid YAML: no anchor &${name} ends before *${name}`,
    ),
  badMerge: () => problem("YAML inválido: << sólo fusiona mapas", "invalid YAML: << merges mappings only"),
  template: () =>
    problem(
      "esto es una plantilla, y {{ … }} no es un valor de YAML",
      "this is a template, and {{ … }} is no YAML value",
      say(
        "juzgá lo que genera, por ejemplo: helm template . | oracle juzgar --con manifiesto=-",
        "judge what it renders, for example: helm template . | oracle judge --with manifest=-",
      ),
    ),
  unknownInstruction: (word: string, help?: Message) =>
    problem(`«${word}» no es una instrucción de Dockerfile`, `"${word}" is no Dockerfile instruction`, help),
  unclosedHeredoc: () => problem("este heredoc no se cierra", "this heredoc is never closed"),
  badSelector: (selector: string, detail: string) =>
    problem(
      `«${selector}» no es un JSONPath válido: ${detail}`,
      `"${selector}" is not a valid JSONPath: ${detail}`,
      say(
        `se escribe como $.jobs.*.steps[*], $..image, $["a.b"] o $.items[?@.kind == "Pod"]`,
        `it is written like $.jobs.*.steps[*], $..image, $["a.b"] or $.items[?@.kind == "Pod"]`,
      ),
    ),
  nearMiss: (selector: string, name: string, meant: string) =>
    say(
      `«${selector}» no eligió ninguna fila; ahí no hay «${name}», pero sí «${meant}»`,
      `"${selector}" picked no row; there is no "${name}" there, but there is "${meant}"`,
    ),
  notOfType: (relation: string, field: string, text: string, type: string) =>
    problem(
      `«${text}», en «${field}», no es un ${type}, como declara la relación «${relation}»`,
      `"${text}", in "${field}", is not of type ${
        spell("value", type, "en")
      }, which the relation "${relation}" declares`,
    ),
  orderedAsText: (relation: string, field: string, text: string) =>
    problem(
      `una medida ordena «${field}», y en este formato «${text}» es texto, no un número`,
      `a measure orders "${field}", and in this format "${text}" is text, not a number`,
      say(
        `usá numero(…) en la medida, o declará su tipo en relaciones/${relation}.relacion`,
        `use number(…) in the measure, or declare its type in relations/${relation}.relation`,
      ),
    ),
  notAReport: (format: string) => problem(`esto no es un informe de ${format}`, `this is no ${format} report`),
  cutShort: (format: string) =>
    problem(`el informe de ${format} termina a mitad de un registro`, `the ${format} report ends inside a record`),
  didNotRun: (tool: string) =>
    problem(
      `el SARIF dice que el análisis de ${tool} no terminó, así que no tener resultados no prueba nada`,
      `the SARIF says that the analysis by ${tool} did not finish, so a lack of results proves nothing`,
      say('un análisis limpio trae "results": []', 'a clean analysis has "results": []'),
    ),
  noRuns: () =>
    problem(
      "el SARIF no trae ningún análisis",
      "the SARIF holds no run",
      say(
        'un análisis limpio es un elemento de "runs" con "results": []',
        'a clean analysis is an item of "runs" with "results": []',
      ),
    ),
};

/** What pasting and editors leave in a line that does not parse. */
export const ODDITIES: ReadonlyArray<readonly [RegExp, Message]> = [
  [/^\s*```/, say("borrá las líneas ``` de Markdown", "delete Markdown's ``` lines")],
  [
    /^(<{7}|={7}|>{7})/,
    say("el archivo tiene un conflicto de git sin resolver", "the file has an unresolved git conflict"),
  ],
  [
    /\u00a0/,
    say(
      "la línea tiene un espacio duro (U+00A0): cambialo por uno común",
      "the line has a no-break space (U+00A0): type a plain one",
    ),
  ],
  [
    /[“”‘’]/,
    say("la línea tiene comillas tipográficas: cambialas por rectas", "the line has curly quotes: type straight ones"),
  ],
  [/^ *\t/, say("la línea está sangrada con un tabulador", "the line is indented with a tab")],
];
