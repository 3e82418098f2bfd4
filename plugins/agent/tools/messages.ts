import { problem, say } from "../../../core/diagnostic.ts";

/** For the operator, of flags that cannot work together. */
export const messages = {
  presetLacks: (preset: string, tool: string, others: string) =>
    problem(
      `${preset} no puede tener ${tool}`,
      `${preset} cannot have ${tool}`,
      say(`usá --agente ${others}`, `use --agent ${others}`),
    ),
  crowded: (tools: string, context: number) =>
    problem(
      `en un contexto de ${context} tokens no caben todas las herramientas, y quedan fuera ${tools}`,
      `a context of ${context} tokens cannot hold every tool, so these are left out: ${tools}`,
      say("subí --contexto", "raise --num-ctx"),
    ),
  webIsOff: () =>
    problem(
      "se nombró un buscador o una dirección permitida, pero la web está apagada",
      "a search service or an allowed address was named, but the web is off",
      say("agregá --web", "add --web"),
    ),
  searchUnnamed: () =>
    problem(
      "se dio la dirección de un buscador, pero no cuál es",
      "the address of a search service was given, but not which it is",
      say("agregá --buscador searxng, por ejemplo", "add --search searxng, for example"),
    ),
};

const TRUST = say(
  "el operador puede poner git.trust_written_code en config.json",
  "the operator can set git.trust_written_code in config.json",
);

/** Why a git tool did nothing. */
export const gitRefusals = {
  outside: (path: string) =>
    problem(
      `${path} no es un archivo propio del repositorio: está fuera, en .git, tras un enlace o en otro repositorio`,
      `${path} is not the repository's own file: it is outside, in .git, behind a link or in another repository`,
    ),
  notListed: (path: string) =>
    problem(`no hay un archivo ${path} entre los que git lista`, `there is no file ${path} among those that git lists`),
  notText: (path: string) =>
    problem(`${path} no es texto, o es demasiado grande`, `${path} is not text, or is too large`),
  noFiles: () => problem("ficheros va como {ruta: contenido}", "ficheros goes as {path: content}"),
  ignored: (path: string) =>
    problem(
      `git ignora ${path}, así que ningún diff mostraría el cambio`,
      `git ignores ${path}, so no diff would show the change`,
    ),
  wouldUncover: (path: string) =>
    problem(
      `con ese .gitignore, git dejaría de ignorar ${path}, que puede ser privado`,
      `with that .gitignore, git would no longer ignore ${path}, which may be private`,
    ),
  filterWouldRun: (key: string) =>
    problem(
      `un filtro de git (${key}) podría ejecutar sin aislar código que escribiera el agente`,
      `a filter of git's (${key}) could run the agent's code outside the sandbox`,
      TRUST,
    ),
  governs: (path: string) =>
    problem(
      `${path} está entre los hooks o la configuración de git, o entre lo que gobierna al agente`,
      `${path} is among git's hooks or settings, or among what governs the agent`,
    ),
  wouldLose: (path: string) =>
    problem(
      `${path} tiene cambios sin commitear, que se perderían`,
      `${path} has uncommitted changes, which would be lost`,
    ),
  noSandbox: () =>
    problem(
      "acá no hay aislamiento donde verificar código que escribió el agente",
      "there is no sandbox here in which to verify code that the agent wrote",
      TRUST,
    ),
  hooksWouldRun: (hooks: string) =>
    problem(
      `los hooks de git (${hooks}) podrían ejecutar sin aislar código que escribió el agente`,
      `git's hooks (${hooks}) could run code that the agent wrote outside the sandbox`,
      TRUST,
    ),
};

export const gitReplies = {
  written: (paths: string) => say(`Escrito, sin commitear: ${paths}`, `Written, and not committed: ${paths}`),
  goesOn: (line: number) => say(`Sigue: pedilo con desde ${line}.`, `It goes on: ask for it with desde ${line}.`),
  sandboxed: say(
    "(corrió aislado, sobre una copia y sin red, porque el agente escribió en este repositorio)",
    "(it ran in the sandbox, on a copy and with no network, because the agent has written in this repository)",
  ),
};
