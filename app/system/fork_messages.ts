import { type Diagnostic, say } from "../../core/diagnostic.ts";

const NAME_A_BASE = say(
  "nombrá la base con --base, por ejemplo --base HEAD~1",
  "name the base with --base, such as --base HEAD~1",
);

export const messages = {
  noRepository: (said: string): Diagnostic => ({
    message: say(
      `acá no hay un repositorio de git que se pueda leer: ${said}`,
      `there is no git repository to read here: ${said}`,
    ),
    help: say("corrélo dentro de uno, o creálo con git init", "run it inside one, or make one with git init"),
  }),
  noCommit: (): Diagnostic => ({
    message: say(
      "el repositorio no tiene ningún commit con el que comparar",
      "the repository has no commit to compare with",
    ),
    help: say("hacé el primer commit", "make the first commit"),
  }),
  noDefaultBranch: (): Diagnostic => ({
    message: say("no se encontró la rama principal", "the default branch was not found"),
    help: NAME_A_BASE,
  }),
  unknownBase: (base: string): Diagnostic => ({
    message: say(
      `«${base}» no es una rama ni un commit de este repositorio`,
      `"${base}" is no branch or commit of this repository`,
    ),
    help: say("git branch --all lista las ramas", "git branch --all lists the branches"),
  }),
  unrelated: (base: string): Diagnostic => ({
    message: say(`HEAD y ${base} no tienen historia en común`, `HEAD and ${base} have no history in common`),
    help: NAME_A_BASE,
  }),
  shallow: ({ message }: Diagnostic): Diagnostic => ({
    message: say(`${message.es}, y este clon es superficial`, `${message.en}, and this clone is shallow`),
    help: say(
      "en GitHub Actions dale a actions/checkout «fetch-depth: 0»; si no, git fetch --unshallow origin '+refs/heads/*:refs/remotes/origin/*'",
      "in GitHub Actions give actions/checkout \"fetch-depth: 0\"; elsewhere, git fetch --unshallow origin '+refs/heads/*:refs/remotes/origin/*'",
    ),
  }),
};
