import { type Message, problem, say } from "../../../../core/diagnostic.ts";

export const messages = {
  noChromium: () =>
    problem(
      "no hay Chromium ni Chrome en esta máquina, así que la página no se probó",
      "there is no Chromium or Chrome on this machine, so the page was not tested",
      say(
        "el operador puede instalarlo, o nombrarlo en ORACLE_CHROMIUM",
        "the operator can install one, or name it in ORACLE_CHROMIUM",
      ),
    ),
  browserEnded: (detail: string) =>
    problem(`el navegador no arrancó, o se cerró: ${detail}`, `the browser did not start, or it closed: ${detail}`),
  browserSays: (detail: string) => problem(`el navegador dice: ${detail}`, `the browser says: ${detail}`),
  crashed: () => problem("la página se cayó, quizá sin memoria", "the page crashed, perhaps out of memory"),
  overMemory: (mebibytes: number) =>
    problem(`la página pasó los ${mebibytes} MiB de memoria`, `the page passed ${mebibytes} MiB of memory`),
  noAnswer: (seconds: number) =>
    problem(
      `se agotó el plazo de ${seconds} s: un script de la página, o la expresión, no termina`,
      `timed out after ${seconds} s: a script of the page, or the expression, does not end`,
    ),
  oneSource: () => problem("dá sólo uno de path, html y url", "give only one of path, html and url"),
  notOurServer: (url: string) =>
    problem(
      `${url} no es la dirección de un servidor de serve_web que esté en marcha`,
      `${url} is not the address of a running server of serve_web`,
    ),
  tooManySteps: (most: number) => problem(`van hasta ${most} pasos`, `there can be ${most} steps at most`),
  unknownAction: (step: number, actions: string) =>
    problem(
      `el paso ${step} necesita un action entre: ${actions}; no se ejecutó nada`,
      `step ${step} needs an action among: ${actions}; nothing was run`,
    ),
  badStep: (step: number, action: string, keys: string) =>
    problem(
      `paso ${step}: ${action} lleva ${keys}; no se ejecutó nada`,
      `step ${step}: ${action} takes ${keys}; nothing was run`,
    ),
};

/** Why a step failed. Each names what was seen, and none calls it a time-out. */
export const causes = {
  missing: (selector: string, present: string) =>
    say(
      `ningún elemento coincide con el selector ${selector}${present && `; la página tiene ${present}`}`,
      `no element matches the selector ${selector}${present && `; the page has ${present}`}`,
    ),
  badSelector: (selector: string) =>
    say(`${selector} no es un selector de CSS válido`, `${selector} is not a valid CSS selector`),
  hidden: say("el elemento existe, pero no se ve", "the element exists, but is not visible"),
  visible: say("el elemento se ve", "the element is visible"),
  disabled: say("el elemento está deshabilitado", "the element is disabled"),
  covered: (by: string) => say(`el elemento está tapado por ${by}`, `the element is covered by ${by}`),
  notAField: say("el elemento no admite ese texto", "the element does not take that text"),
  unknownKey: (keys: string) =>
    say(`la tecla es un carácter, o una de: ${keys}`, `the key is one character, or one of: ${keys}`),
  differs: (seen: string, wanted: string) => say(`es ${seen}, y no ${wanted}`, `it is ${seen}, and not ${wanted}`),
  lacks: (seen: string, wanted: string) =>
    say(`es ${seen}, que no contiene ${wanted}`, `it is ${seen}, which does not contain ${wanted}`),
  threw: (error: string) => say(`la expresión falló: ${error}`, `the expression threw: ${error}`),
};

export const replies = {
  scriptError: (error: string) => say(`error de la página: ${error}`, `page error: ${error}`),
  blocked: (url: string) =>
    say(`la página pidió ${url}, y no hay red`, `the page asked for ${url}, and there is no network`),
  notFound: (path: string) =>
    say(
      `la página pidió ${path}, que no está entre sus archivos`,
      `the page asked for ${path}, which is not among its files`,
    ),
  stillFailing: (pages: string) =>
    say(
      `Sigue en pie una falla anterior de: ${pages}. Arreglá cada página y probala de nuevo, o borrala.`,
      `An earlier failure still stands for: ${pages}. Mend each page and test it again, or remove it.`,
    ),
  notRun: (count: number) => say(`pasos sin ejecutar: ${count}`, `steps not run: ${count}`),
  holds: (assertions: number): Message =>
    assertions === 0
      ? say(
        "La página cargó sin errores. No se afirmó nada de ella.",
        "The page loaded with no error. Nothing was asserted of it.",
      )
      : say(
        `La página cargó sin errores. Aserciones que se cumplen: ${assertions}.`,
        `The page loaded with no error. Assertions that hold: ${assertions}.`,
      ),
  broken: say("La página NO quedó verificada.", "The page was NOT verified."),
};
