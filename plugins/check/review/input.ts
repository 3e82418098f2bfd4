/** The commands for whoever reviews a change. */
import { flag, operand, required } from "../../../app/plugin/params.ts";
import { FILE } from "../../../app/plugin/shared_params.ts";
import { PATH, TEXT } from "../../../app/plugin/values.ts";
import { say } from "../../../core/diagnostic.ts";
import { REASON } from "../../gate/input.ts";
import { COMMENTING } from "../../github/input.ts";
import { BASE } from "../input.ts";

export const ACCEPT_INPUT = {
  rule: required(
    operand(say("REGLA", "RULE"), TEXT, say("la regla que nombra el informe", "the rule that the report names")),
  ),
  files: required(operand(
    FILE,
    TEXT,
    say("una ruta o un glob, desde la raíz del repositorio", "a path or a glob, from the repository's root"),
  )),
  reason: required(REASON),
  key: flag(say("clave ARCHIVO", "key FILE"), PATH, say("firma con esta clave privada", "signs with this private key")),
  base: BASE,
};

export const COMMENT_INPUT = {
  path: required(
    operand(
      say("INFORME", "REPORT"),
      PATH,
      say("el archivo que guardó `oracle comprobar --resumen`", "the file that `oracle check --summary` saved"),
    ),
  ),
  ...COMMENTING,
};
