import { type Message, problem, say } from "../../core/diagnostic.ts";

const REMEDIES: Readonly<Record<number, Message>> = {
  401: say("entrá con `gh auth login`, o definí GH_TOKEN", "sign in with `gh auth login`, or set GH_TOKEN"),
  403: say(
    "al token le falta permiso de escritura, o agotó su cuota",
    "the token may not write there, or has used up its rate limit",
  ),
  404: say("no existe, o el token no lo ve", "it does not exist, or the token cannot see it"),
  429: say("esperá y repetí el comando; no duplica nada", "wait, and run the command again; it duplicates nothing"),
};

export const messages = {
  would: say("haría: ", "would do: "),
  offline: say("no se cambió nada; --publicar lo hace", "nothing was changed; --post does it"),
  commented: (where: string) => say(`comentar en ${where}`, `comment on ${where}`),
  commentUpdated: (where: string) => say(`actualizar el comentario de ${where}`, `update the comment on ${where}`),
  commentStands: (where: string) =>
    say(`el comentario de ${where} ya está al día`, `the comment on ${where} is up to date`),
  readOnly: (where: string) =>
    say(
      `no se comentó en ${where}: el token solo puede leer, como el de un fork o el de un job sin «pull-requests: write»; el veredicto no cambia`,
      `no comment was made on ${where}: the token may only read, like a fork's or that of a job without "pull-requests: write"; the verdict stands`,
    ),
  labelled: (label: string, where: string) => say(`poner ${label} en ${where}`, `add ${label} to ${where}`),
  unlabelled: (label: string, where: string) => say(`quitar ${label} de ${where}`, `remove ${label} from ${where}`),
  labelStands: (label: string, where: string) => say(`${where} ya tiene ${label}`, `${where} has ${label} already`),
  otherStatesRemoved: (where: string) =>
    say(`quitar de ${where} los otros estados ccdd:`, `remove the other ccdd: states from ${where}`),
  recorded: (file: string, issue: string) =>
    say(
      `escribir «issue: ${issue}» en ${file}; si estaba firmado, hay que volver a firmarlo`,
      `write "issue: ${issue}" in ${file}; if it was signed, sign it again`,
    ),
  opened: (title: string, repository: string) =>
    say(`abrir «${title}» en ${repository}`, `open "${title}" in ${repository}`),
  attached: (child: string, parent: string) =>
    say(`hacer de ${child} un sub-issue de ${parent}`, `make ${child} a sub-issue of ${parent}`),
  childStands: (child: string, parent: string) =>
    say(`${child} ya es sub-issue de ${parent}`, `${child} is a sub-issue of ${parent} already`),
  branched: (branch: string, commit: string) =>
    say(`crear la rama ${branch} desde ${commit}`, `start the branch ${branch} at ${commit}`),
  committed: (path: string, branch: string) => say(`subir ${path} a ${branch}`, `commit ${path} to ${branch}`),
  pullStands: (url: string) =>
    say(`el pull request ya está abierto: ${url}`, `the pull request is open already: ${url}`),
  notPushed: (commit: string, repository: string) =>
    problem(
      `${repository} no acepta una rama desde ${commit}`,
      `${repository} takes no branch that starts at ${commit}`,
      say("subí ese commit, y repetí el comando", "push that commit, and run the command again"),
    ),
  scaffolded: (file: string) => say(`${file}: completá cada TODO`, `${file}: fill in each TODO`),
  scaffoldStands: (file: string) =>
    say(`${file} ya es el contrato de ese issue`, `${file} is that issue's contract already`),
  noContracts: say("no hay ningún contrato así", "there is no such contract"),
  noGh: () =>
    problem(
      "hace falta `gh`, la CLI de GitHub",
      "this takes `gh`, GitHub's CLI",
      say("instalala, o quitá --publicar", "install it, or leave out --post"),
    ),
  refused: (request: string, detail: string, status: number) =>
    problem(`${request} falló: ${detail}`, `${request} failed: ${detail}`, REMEDIES[status]),
  oddReply: (request: string) =>
    problem(`no se entiende la respuesta a ${request}`, `the reply to ${request} makes no sense`),
  badReference: (written: string) =>
    problem(
      `«${written}» no nombra un issue ni un pull request`,
      `"${written}" names no issue or pull request`,
      say("escribí dueño/repo#N, o su URL", "write owner/repo#N, or its URL"),
    ),
  noIssue: (file: string) =>
    problem(
      `«${file}» no tiene «issue»`,
      `"${file}" has no "issue"`,
      say("`oracle gate github vincular` lo agrega", "`oracle gate github link` adds it"),
    ),
  noTask: (file: string) => problem(`«${file}» no tiene «task»`, `"${file}" has no "task"`),
  emptyComment: () => problem("el comentario está vacío", "the comment is empty"),
  notAVerdict: (file: string) =>
    problem(
      `«${file}» no es un veredicto`,
      `"${file}" is not a verdict`,
      say("guardá uno con --formato markdown, o con --json", "save one with --format markdown, or with --json"),
    ),
  notAnIssue: (source: string) =>
    problem(
      `«${source}» no es un issue con «title»`,
      `"${source}" is not an issue with a "title"`,
      say(
        "`gh issue view N --json title,body,labels,url` guarda uno",
        "`gh issue view N --json title,body,labels,url` saves one",
      ),
    ),
};
