import { type Message, problem, say } from "../diagnostic.ts";
import { functionInEnglish } from "./names.ts";

export const ABOUT = {
  mas: say("a + b: suma números, o une dos textos", "a + b: adds numbers, or joins two texts"),
  menos: say("a - b: resta", "a - b: subtracts"),
  por: say("a * b: multiplica números, o repite un texto", "a * b: multiplies numbers, or repeats a text"),
  cerca: say(
    "la diferencia absoluta; cerca(a, b) <= tolerancia reemplaza a == entre flotantes",
    "the absolute difference; distance(a, b) <= tolerance stands in for == on floats",
  ),
  contiene: say(
    "si el segundo texto aparece en el primero, distinguiendo mayúsculas",
    "whether the second text occurs in the first, letter case counted",
  ),
  dividir: say("un número sobre otro, siempre un flotante", "one number over another, always a float"),
  absoluto: say("un número sin su signo", "a number without its sign"),
  largo: say(
    "cuántos caracteres tiene un texto, o elementos una lista o un objeto",
    "how many characters a text has, or members a list or an object",
  ),
  minusculas: say("un texto en minúsculas", "a text in lower case"),
  empieza_con: say("si el primer texto empieza con el segundo", "whether the first text starts with the second"),
  termina_con: say("si el primer texto termina con el segundo", "whether the first text ends with the second"),
  coincide: say(
    "si en un texto aparece una expresión regular, en tiempo lineal",
    "whether a regular expression occurs in a text, in linear time",
  ),
  dias_entre: say(
    "los días de una fecha AAAA-MM-DD a otra; negativo si la segunda es anterior",
    "the days from one YYYY-MM-DD date to another; negative if the second is earlier",
  ),
  horas_entre: say("las horas de una fecha a otra, un flotante", "the hours from one date to another, a float"),
  segundos_entre: say("los segundos de una fecha a otra", "the seconds from one date to another"),
  fecha: say(
    'un día o un instante, en UTC: fecha(p.alta) si es ISO 8601, o fecha(p.alta, "DD/MM/AAAA HH:mm")',
    'a day or an instant, in UTC: date(p.sent) if it is ISO 8601, or date(p.sent, "DD/MM/YYYY HH:mm")',
  ),
  es_fecha: say("si fecha(…) acepta estos argumentos", "whether date(…) takes these arguments"),
  hoy: say(
    "el día de --hoy, o el del reloj; en un caso, su fecha",
    "the day of --today, or the clock's; in a case, its date",
  ),
  numero: say(
    'el número de un texto como "$1,234.50"; con coma decimal, numero(p.precio, ",")',
    'the number in a text such as "$1,234.50"; with a decimal comma, number(p.price, ",")',
  ),
  es_numero: say("si numero(…) acepta estos argumentos", "whether number(…) takes these arguments"),
  tiene: say(
    "si la fila trae un campo: tiene(p.kg). Protege lo que le sigue en un «y» o un «o»",
    'whether the row has a field: has(p.kg). It guards what follows it in an "and" or an "or"',
  ),
  falta: say(
    "si no hay valor: el campo no está, o es una clave anidada sin valor",
    "whether there is no value: the field is not there, or is a nested key with no value",
  ),
  si_falta: say("el primer valor o, si falta, el segundo", "the first value or, where it is missing, the second"),
  si: say(
    "si(condición, a, b): a o b; el lado no elegido no se evalúa",
    "if(condition, a, b): a or b; the side not chosen is not evaluated",
  ),
  numero_de_fila: say(
    "el lugar de un hecho en su relación, desde 1: numero_de_fila(p)",
    "the place of a fact in its relation, from 1: row_number(p)",
  ),
};

const STATE_PATTERN = say(
  'si está escrita de otro modo, decí cuál: fecha(…, "DD/MM/AAAA")',
  'if it is written another way, say which: date(…, "MM/DD/YYYY")',
);
const DATE_PATTERNS = say(
  'por ejemplo "DD/MM/AAAA", "D [de] MMMM [de] AAAA HH:mm:ss Z", "%d/%m/%Y", "unix", "unix_ms" o "excel"',
  'for example "MM/DD/YYYY", "MMM D, YYYY [at] h:mm:ss A Z", "%m/%d/%Y", "unix", "unix_ms" or "excel"',
);

export const messages = {
  badName: (name: string) =>
    problem(
      `«${name}» no sirve como nombre de escalar: es una palabra o una función fija del lenguaje`,
      `"${name}" cannot name a scalar: it is a word or a fixed function of the language`,
      say("exportala con otro nombre", "export it under another name"),
    ),
  badDeclaration: (name: string, key: string, form: string) =>
    problem(`${name}.escalar: «${key}» debe ser ${form}`, `${name}.escalar: "${key}" must be ${form}`),
  threw: (name: string, detail: string) =>
    problem(`la escalar «${name}» falló: ${detail}`, `the scalar "${name}" failed: ${detail}`),
  badResult: (name: string, found: string) =>
    problem(
      `la escalar «${name}» devolvió ${found}`,
      `the scalar "${name}" returned ${found}`,
      say(
        "debe devolver, sin async, un número finito, un texto o un booleano",
        "it must return, without async, a finite number, a text or a boolean",
      ),
    ),
  badArguments: (name: string, values: string, about: Message) =>
    problem(`«${name}» no puede operar con ${values}`, `"${functionInEnglish(name)}" cannot work on ${values}`, about),
  divisionByZero: () =>
    problem(
      "división por cero",
      "division by zero",
      say("descartá antes esas filas, en un `donde` propio", "drop those rows first, in a `where` of its own"),
    ),
  notADate: (text: string) =>
    problem(`${text} no es una fecha AAAA-MM-DD`, `${text} is no YYYY-MM-DD date`, STATE_PATTERN),
  notAnIsoDate: (text: string) =>
    problem(
      `${text} no es una fecha ISO 8601, como 2025-10-02 o 2025-10-02T10:00:00-05:00`,
      `${text} is no ISO 8601 date, such as 2025-10-02 or 2025-10-02T10:00:00-05:00`,
      STATE_PATTERN,
    ),
  offPattern: (text: string, pattern: string) =>
    problem(
      `${text} no es una fecha con la forma ${pattern}`,
      `${text} is no date of the form ${pattern}`,
      say("es_fecha(…) separa las filas que no lo son", "is_date(…) tells the rows that hold none"),
    ),
  unknownDatePart: (pattern: string, part: string) =>
    problem(
      `«${part}» no es parte de una fecha, en el patrón «${pattern}»`,
      `"${part}" is no part of a date, in the pattern "${pattern}"`,
      DATE_PATTERNS,
    ),
  incompleteDatePattern: (pattern: string) =>
    problem(
      `el patrón «${pattern}» debe nombrar una vez el año, el mes (MM) y el día, y la hora si nombra los minutos (mm)`,
      `the pattern "${pattern}" must name the year, the month (MM) and the day once each, and the hour if it names the minutes (mm)`,
      DATE_PATTERNS,
    ),
  noToday: () =>
    problem(
      "aquí nadie dio el día que vale hoy()",
      "nothing here gives the day that today() stands for",
      say("en un caso es su `fecha`, AAAA-MM-DD", "in a case it is its `date`, YYYY-MM-DD"),
    ),
  notANumber: (text: string, lacksMark: boolean) =>
    problem(
      `${text} no se puede leer como un número`,
      `${text} cannot be read as a number`,
      lacksMark && text.includes(",")
        ? say(
          'decí cuál es la marca decimal: numero(…, ",") o numero(…, ".")',
          'state the decimal mark: number(…, ".") or number(…, ",")',
        )
        : say("es_numero(…) separa las filas que no lo son", "is_number(…) tells the rows that hold none"),
    ),
  badMark: (mark: string) =>
    problem(`la marca decimal es "." o ",", no ${mark}`, `the decimal mark is "." or ",", not ${mark}`),
  notAList: (value: string) =>
    problem(
      `«en» necesita una lista o un objeto y recibió ${value}`,
      `"in" needs a list or an object and got ${value}`,
      say("para buscar en un texto: contiene(texto, parte)", "to search a text: contains(text, part)"),
    ),
  badPattern: (pattern: string, position: number) =>
    problem(
      `la expresión regular «${pattern}» es inválida o demasiado grande, cerca del carácter ${position}`,
      `the regular expression "${pattern}" is invalid or too large, near character ${position}`,
      say("no hay referencias hacia atrás ni miradas alrededor", "there are no back-references and no look-around"),
    ),
  badOperands: (name: string, a: string, b: string) =>
    problem(`«${name}» no puede operar con ${a} y ${b}`, `"${functionInEnglish(name)}" cannot work on ${a} and ${b}`),
  tooLargeForFloat: () =>
    problem("un entero es demasiado grande para operar como flotante", "an integer is too large to be used as a float"),
  tieneArguments: () =>
    problem(
      "«tiene» lleva un campo, o un hecho y el nombre de un campo",
      '"has" takes a field, or a fact and the name of a field',
      say(
        'por ejemplo: tiene(p.kg), tiene(p.`peso-neto`) o tiene(hecho(p), "kg")',
        'for example: has(p.kg), has(p.`net-weight`) or has(fact(p), "kg")',
      ),
    ),
};
