import { problem, say } from "../../core/diagnostic.ts";

export const messages = {
  privateKeyInside: (path: string, root: string) =>
    problem(
      `la clave privada «${path}» quedaría al alcance de quien trabaja en «${root}»`,
      `the private key "${path}" would be within reach of whoever works in "${root}"`,
      say("guardala fuera del proyecto", "keep it outside the project"),
    ),
  trustedKeysInside: (path: string) =>
    problem(
      `las claves de confianza de «${path}» están en el árbol que se juzga, donde cualquiera agrega la suya`,
      `the trusted keys of "${path}" are in the tree under judgement, where anybody can add their own`,
      say(
        "usá un archivo de fuera del proyecto, o --base REF para leerlas de un commit",
        "use a file outside the project, or --base REF to read them from a commit",
      ),
    ),
  noPrivateKey: (path: string) =>
    problem(
      `no hay una clave privada en «${path}»`,
      `there is no private key at "${path}"`,
      say(
        "creá una con «oracle gate generar-clave», o nombrala con --clave",
        'make one with "oracle gate keygen", or name it with --key',
      ),
    ),
  badPrivateKey: (path: string) =>
    problem(
      `«${path}» no es una clave privada Ed25519 en PEM (PKCS #8, sin cifrar)`,
      `"${path}" is not an Ed25519 private key in PEM (PKCS #8, unencrypted)`,
    ),
  badPublicKey: () =>
    problem(
      "esta línea no es una clave pública",
      "this line is not a public key",
      say(
        "cada línea es como la del archivo .pub: ed25519 BASE64 NOMBRE",
        "each line is as in the .pub file: ed25519 BASE64 NAME",
      ),
    ),
  noKeys: (path: string) => problem(`«${path}» no tiene ninguna clave`, `"${path}" holds no key`),
  noHome: () =>
    problem(
      "no hay una carpeta personal donde buscar la clave",
      "there is no home folder in which to look for the key",
      say("nombrala con $ORACLE_SIGNING_KEY", "name it with $ORACLE_SIGNING_KEY"),
    ),
};
