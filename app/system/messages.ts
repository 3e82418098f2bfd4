import { problem, say } from "../../core/diagnostic.ts";

const ENCODINGS = "utf-8, utf-16le, windows-1250, windows-1251, iso-8859-15, koi8-r, shift_jis, gbk";

export const messages = {
  notFound: (path: string) => problem(`no existe «${path}»`, `"${path}" does not exist`),
  isFolder: (path: string) => problem(`«${path}» es una carpeta, no un archivo`, `"${path}" is a folder, not a file`),
  notFolder: (path: string) =>
    problem(`«${path}» necesita una carpeta donde hay un archivo`, `"${path}" needs a folder where there is a file`),
  exists: (path: string) => problem(`«${path}» ya existe; no se toca`, `"${path}" exists already; it is left as it is`),
  denied: (path: string) =>
    problem(
      `no hay permiso para usar «${path}»`,
      `there is no permission to use "${path}"`,
      say("revisá su dueño y sus permisos: ls -ld", "see to its owner and its mode: ls -ld"),
    ),
  notGranted: (path: string, detail: string) =>
    problem(
      `Deno no tiene permiso para usar «${path}»`,
      `Deno has no permission to use "${path}"`,
      say(detail, detail),
    ),
  failed: (path: string, detail: string) =>
    problem(`no se pudo usar «${path}»: ${detail}`, `"${path}" could not be used: ${detail}`),
  diskFull: (path: string) =>
    problem(
      `no se pudo escribir «${path}»: el disco está lleno`,
      `"${path}" could not be written: the disk is full`,
      say("liberá espacio, y repetí el comando", "free some space, and run the command again"),
    ),
  symlink: (path: string) =>
    problem(
      `«${path}» es un enlace simbólico`,
      `"${path}" is a symbolic link`,
      say("las fuentes de un proyecto son archivos reales: copialo", "a project's sources are real files: copy it"),
    ),
  gitFailed: (detail: string) => problem(`git falló: ${detail}`, `git failed: ${detail}`),
  gitRefused: (folder: string, said: string) =>
    problem(
      `git se niega a leer el repositorio de «${folder}»`,
      `git refuses to read the repository of "${folder}"`,
      say(said, said),
    ),
  noGit: (folder: string) =>
    problem(
      `«${folder}» está en un repositorio, y sin git no se sabe qué archivos tiene`,
      `"${folder}" is in a repository, and with no git its files cannot be listed`,
      say("instalá git, o nombrá los archivos", "install git, or name the files"),
    ),
  unnamed: (path: string) =>
    problem(
      `no se puede abrir «${path}»: su nombre no es UTF-8`,
      `"${path}" cannot be opened: its name is not UTF-8`,
      say(
        "renombralo con git mv; git ls-files muestra sus bytes",
        "rename it with git mv; git ls-files shows its bytes",
      ),
    ),
  unnamedTarget: (path: string) =>
    problem(
      `el enlace «${path}» lleva a un nombre que no es UTF-8`,
      `the link "${path}" leads to a name that is not UTF-8`,
      say("renombrá su destino, y hacé el enlace de nuevo", "rename its target, and make the link again"),
    ),
  brokenIndex: (folder: string, said: string) =>
    problem(
      `git no puede leer el índice de «${folder}»: ${said}`,
      `git cannot read the index of "${folder}": ${said}`,
      say(
        "apartá el archivo index, y rehacelo con git reset",
        "move the index file aside, and make it again with git reset",
      ),
    ),
  unseen: (path: string, reason: string) =>
    problem(
      `no se puede mirar «${path}»: ${reason}`,
      `"${path}" cannot be looked at: ${reason}`,
      /too long/.test(reason)
        ? say("acortá su ruta, o hacé que git lo ignore", "shorten its path, or have git ignore it")
        : say("dale permiso de lectura, o hacé que git lo ignore", "make it readable, or have git ignore it"),
    ),
  noSubmodule: (path: string) =>
    problem(
      `el submódulo «${path}» no está inicializado`,
      `the submodule "${path}" is not initialised`,
      say("corré git submodule update --init --recursive", "run git submodule update --init --recursive"),
    ),
  noSubmoduleCommit: (path: string, id: string) =>
    problem(
      `falta el commit ${id} del submódulo «${path}», con el que hay que comparar`,
      `the commit ${id} of the submodule "${path}", to compare with, is not here`,
      say(
        `inicializalo, y corré en él git fetch origin ${id}`,
        `initialise it, and in it run git fetch origin ${id}`,
      ),
    ),
  sparse: (path: string) =>
    problem(
      `«${path}» está en el repositorio, pero el checkout parcial lo deja fuera`,
      `"${path}" is in the repository, but the sparse checkout leaves it out`,
      say(
        "corré git sparse-checkout disable, o nombrá las carpetas que sí están",
        "run git sparse-checkout disable, or name the folders that are there",
      ),
    ),
  unknownRef: (ref: string, detail: string) =>
    problem(`git no conoce «${ref}» aquí`, `git does not know "${ref}" here`, detail ? say(detail, detail) : undefined),
  mixedEncodings: () =>
    problem(
      "el archivo mezcla UTF-8 con otra codificación, o está cortado",
      "the file mixes UTF-8 with another encoding, or is cut short",
      say(
        "guardalo entero como UTF-8; si es evidencia en otra codificación, nombrala con --codificacion",
        "save all of it as UTF-8; if it is evidence in another encoding, name that with --encoding",
      ),
    ),
  unknownEncoding: (name: string) =>
    problem(
      `no existe la codificación «${name}»`,
      `there is no encoding "${name}"`,
      say(`--codificacion admite nombres como ${ENCODINGS}`, `--encoding takes names such as ${ENCODINGS}`),
    ),
  notInEncoding: (name: string) =>
    problem(
      `el archivo no está en ${name}, o está cortado`,
      `the file is not in ${name}, or is cut short`,
      say("dale a --codificacion aquella con la que se guardó", "give --encoding the one that it was saved in"),
    ),
  brokenUtf16: () =>
    problem(
      "el archivo empieza como UTF-16 pero no lo es, o está cortado",
      "the file starts as UTF-16 but is not, or is cut short",
    ),
  noGrammarBeside: (path: string) =>
    problem(
      `falta la gramática «${path}»`,
      `the grammar "${path}" is missing`,
      say(
        "copiá junto al bundle la carpeta que `deno task bundle` escribe a su lado",
        "keep the folder that `deno task bundle` writes beside the bundle",
      ),
    ),
  noGrammarInstalled: (path: string) =>
    problem(
      `falta la gramática «${path}»`,
      `the grammar "${path}" is missing`,
      say("`deno install` la baja", "`deno install` fetches it"),
    ),
  notText: () =>
    problem(
      "esto no es un archivo de texto",
      "this is not a text file",
      say(
        "una planilla se exporta como CSV; un zip se descomprime antes",
        "export a spreadsheet as CSV; unpack a zip first",
      ),
    ),
};
