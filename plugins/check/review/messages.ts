import { type Message, problem, say } from "../../../core/diagnostic.ts";

const FORM = say("escribí REGLA ARCHIVO MOTIVO", "write RULE FILE REASON");

export const words = {
  noFile: say(`falta el archivo; ${FORM.es}`, `the file is missing; ${FORM.en}`),
  noReason: say(`falta el motivo; ${FORM.es}`, `the reason is missing; ${FORM.en}`),
  badQuotes: say("las comillas del archivo no cierran", "the file's quotes do not close"),
  unknownRule: (rule: string, hint: Message) =>
    say(`«${rule}» no es una regla; ${hint.es}`, `"${rule}" is no rule; ${hint.en}`),
  rulesAre: (rules: string) => say(`son: ${rules}`, `they are: ${rules}`),
  otherFormat: (format: string) =>
    say(
      `el archivo es ${format}, que esta versión de Oracle no lee`,
      `the file is ${format}, which this version of Oracle does not read`,
    ),
  ignored: say(
    "git ignora este archivo, así que no se sabe qué líneas trae el cambio; sacalo de .gitignore",
    "git ignores this file, so there is no telling which lines the change brings; take it out of .gitignore",
  ),
  forged: say("su firma no verifica", "its signature does not verify"),
  untrusted: say(
    "la firmó una clave en la que la base no confía",
    "it is signed by a key that the base does not trust",
  ),
  stale: say("los archivos cambiaron después de la firma", "the files changed after it was signed"),
  signedBy: (signer: string) =>
    say(
      `firmada por ${signer}, mientras esos archivos no cambien`,
      `signed by ${signer}, for as long as those files do not change`,
    ),
  matchesNothing: (files: string) =>
    say(
      `«${files}» no nombra ningún archivo; las rutas salen de la raíz del repositorio`,
      `"${files}" names no file; paths start at the repository's root`,
    ),
};

export const messages = {
  outside: (file: string) =>
    problem(
      `«${file}» es un enlace, o está tras uno`,
      `"${file}" is a link, or lies behind one`,
      say("quitá el enlace, o aceptalo en un mensaje de commit", "remove the link, or accept it in a commit message"),
    ),
};
