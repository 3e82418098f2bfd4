import { type Message, problem, say } from "../../core/diagnostic.ts";
import { mutatorName } from "../../core/names.ts";

export const messages = {
  unlistedRelation: (id: string, relation: string) =>
    problem(
      `${id} lee «${relation}», que falta en [requiere] relaciones`,
      `${id} reads "${relation}", which [requires] relations lacks`,
    ),
  undeclaredRelation: (relation: string) =>
    problem(
      `«${relation}» no es una relación del lenguaje ni está declarada en la biblioteca`,
      `"${relation}" is no relation of the language, and the library does not declare it`,
    ),
  noMeasures: () => problem("la biblioteca no tiene medidas", "the library has no measures"),
  noCase: (id: string) => problem(`${id} no tiene casos`, `${id} has no cases`),
  caseLacksRows: (id: string, relation: string) =>
    problem(`el caso ${id} no trae filas de «${relation}»`, `the case ${id} has no rows of "${relation}"`),
  caseFails: (id: string) =>
    problem(`el caso ${id} no sale como dice su etiqueta`, `the case ${id} does not come out as its label says`),
  survivor: (id: string, others: number, remedy: Message) =>
    problem(
      `sobrevive el mutante ${id}${others > 0 ? `, y ${others} más de esa medida` : ""}`,
      `the mutant ${mutatorName(id).en} survives${others > 0 ? `, and ${others} more of that measure` : ""}`,
      say(`falta ${remedy.es}`, `add ${remedy.en}`),
    ),
  notLookedAt: say(
    "Sin mirar: si las medidas dicen lo que hace falta; oracle biblioteca listar da el punto ciego de cada una",
    "Not looked at: whether the measures say what is needed; oracle library list gives the blind spot of each",
  ),
  countDiffers: (published: number, measured: number) =>
    problem(
      `publica ${published} mutantes, pero mide ${measured}`,
      `it publishes ${published} mutants, and has ${measured}`,
      say(`poné mutantes = ${measured}`, `set mutants = ${measured}`),
    ),
  certified: (id: string, version: string, measures: number, cases: number, mutants: number) =>
    say(
      `BIBLIOTECA CERTIFICADA — ${id} ${version} · ${measures} medidas · ${cases} casos · ${mutants} mutantes, todos muertos`,
      `LIBRARY CERTIFIED — ${id} ${version} · ${measures} measures · ${cases} cases · ${mutants} mutants, all killed`,
    ),
  noneInstalled: say("No hay bibliotecas de políticas a la vista.", "No policy library is in sight."),
  selected: say("en uso", "in use"),
  unselected: say(
    'sin usar: se activa en "bibliotecas" de oracle.json',
    'not in use: turn it on under "libraries" in oracle.json',
  ),
  created: (id: string, folder: string) =>
    say(
      `Biblioteca «${id}» creada. Escribí sus medidas y casos, y certificala: oracle biblioteca verificar ${folder}`,
      `Library "${id}" created. Write its measures and cases, and certify it: oracle library verify ${folder}`,
    ),
};
