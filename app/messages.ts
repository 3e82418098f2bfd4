import { type Message, problem, say } from "../core/diagnostic.ts";
import { measureName, mutatorName } from "../core/names.ts";
import { suggestEach } from "../core/suggest.ts";

export const messages = {
  unknownMeasure: (id: string, known: Iterable<string>) =>
    problem(
      `«${id}» no está en el catálogo efectivo del proyecto`,
      `"${id}" is not in the project's effective catalog`,
      suggestMeasure(id, [...known]),
    ),
  measureAskedTwice: (id: string) => problem(`--medida repite «${id}»`, `--measure repeats "${id}"`),
  notApplicable: (id: string, relations: string, help?: Message) =>
    problem(
      `«${id}» lee ${relations}, que no vino en la evidencia`,
      `"${id}" reads ${relations}, which is not in the evidence`,
      help,
    ),
  nothingApplies: (given: string, help?: Message) =>
    problem(
      `ninguna medida aplica a las relaciones de la evidencia: ${given || "(ninguna)"}`,
      `no measure applies to the relations of the evidence: ${given || "(none)"}`,
      help,
    ),
  greenOverNothing: (relation: string, measures: string) =>
    say(
      `«${relation}» no tiene filas: el verde de ${measures} no miró ninguna. Si eso no debe pasar, agregá «requiere ${relation}»`,
      `"${relation}" has no rows: the green of ${measures} looked at none. If that must not pass, add "requires ${relation}"`,
    ),
  greenOverEmptyColumn: (column: string, measure: string) =>
    say(
      `«${column}» no tiene valor en ninguna fila: el verde de ${measure} no miró ninguno. Si eso no debe pasar, agregá una regla «presente» o «proporcion»`,
      `"${column}" has no value in any row: the green of ${measure} looked at none. If that must not pass, add a "present" or "share" rule`,
    ),
  catalogReads: (relations: string) =>
    say(
      `el catálogo lee: ${relations}; una tabla se nombra con --con relacion=archivo`,
      `the catalog reads: ${relations}; name a table with --with relation=file`,
    ),
  emptyCatalog: say(
    "el proyecto no tiene medidas: oracle nueva <dominio.nombre>",
    "the project has no measures: oracle new <domain.name>",
  ),
  nearRelation: (read: string, given: string) =>
    say(
      `la evidencia trae «${given}» y el catálogo lee «${read}»: ¿quisiste decir «${given}»?`,
      `the evidence has "${given}" and the catalog reads "${read}": did you mean "${given}"?`,
    ),

  unsoundFixtures: () =>
    problem("un fixture inválido o vencido no sostiene ningún mutante", "an invalid or stale fixture backs no mutant"),
  noSuchMutant: (id: string, help?: Message) =>
    problem(
      `«equivalentes» nombra un mutante que no existe: ${id}`,
      `"equivalents" names a mutant that does not exist: ${mutatorName(id).en}`,
      help,
    ),
  notEquivalent: (id: string) =>
    problem(
      `un caso mata a ${id}, así que no es equivalente`,
      `a case kills ${mutatorName(id).en}, so it is not equivalent`,
      say("quitalo de «equivalentes»", 'take it out of "equivalents"'),
    ),
  badSourcePath: (path: string) =>
    problem(
      `«${path}» debe ser una ruta relativa, sin «..», a un archivo o a una carpeta con archivos`,
      `"${path}" must be a relative path, with no "..", to a file or a folder that has files`,
    ),

  pinnedBy: (red: number, green: number) =>
    say(`${red} casos rojos · ${green} verdes`, `${red} red cases · ${green} green`),
  unpinned: say("SIN FIJAR", "NOT PINNED"),
  writeHint: say("para aplicarlo, repetí con --escribir", "to apply this, run again with --write"),
};

function suggestMeasure(typed: string, ids: readonly string[]): Message | undefined {
  return suggestEach(typed, ids, ids.map((id) => measureName(id).en));
}
