import { problem, say } from "../../core/diagnostic.ts";

const ENCODINGS = "utf-8, utf-16le, windows-1250, windows-1251, iso-8859-15, koi8-r, shift_jis, gbk";

export const messages = {
  notFound: (path: string) => problem(`no existe «${path}»`, `"${path}" does not exist`),
  isFolder: (path: string) => problem(`«${path}» es una carpeta, no un archivo`, `"${path}" is a folder, not a file`),
  notFolder: (path: string) =>
    problem(`«${path}» necesita una carpeta donde hay un archivo`, `"${path}" needs a folder where there is a file`),
  exists: (path: string) => problem(`«${path}» ya existe; no se toca`, `"${path}" exists already; it is left as it is`),
  denied: (path: string) => problem(`no hay permiso para usar «${path}»`, `there is no permission to use "${path}"`),
  notGranted: (path: string, detail: string) =>
    problem(
      `Deno no tiene permiso para usar «${path}»`,
      `Deno has no permission to use "${path}"`,
      say(detail, detail),
    ),
  failed: (path: string, detail: string) =>
    problem(`no se pudo usar «${path}»: ${detail}`, `"${path}" could not be used: ${detail}`),
  symlink: (path: string) =>
    problem(
      `«${path}» es un enlace simbólico`,
      `"${path}" is a symbolic link`,
      say("las fuentes de un proyecto son archivos reales: copialo", "a project's sources are real files: copy it"),
    ),
  gitFailed: (detail: string) => problem(`git falló: ${detail}`, `git failed: ${detail}`),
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
