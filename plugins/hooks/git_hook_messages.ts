import { problem, say } from "../../core/diagnostic.ts";

const OBSTACLES = {
  link: say("es un enlace, y otros pueden compartir su destino", "is a link, and others may share its target"),
  binary: say("es un binario, no un script de shell", "is a binary, not a shell script"),
  language: say("no es un script de shell", "is not a shell script"),
};

export type Obstacle = keyof typeof OBSTACLES;

export const messages = {
  leftAlone: (path: string, why: Obstacle, command: string) =>
    problem(
      `${path} ${OBSTACLES[why].es}; no se tocó`,
      `${path} ${OBSTACLES[why].en}; it was left as it is`,
      say(`apartalo y repetí, o hacé que corra: ${command}`, `move it aside and try again, or make it run: ${command}`),
    ),
};

export const words = {
  toUndo: say("Para deshacerlo: oracle gancho desinstalar --git", "To undo it: oracle hook uninstall --git"),
  notRun: say(
    "Oracle: este commit no se comprueba, porque oracle no está instalado.",
    "Oracle: this commit is not checked, because oracle is not installed.",
  ),
  turnedOn: say(
    "El gancho no era ejecutable, así que git no lo corría. Ahora corre entero.",
    "The hook was not executable, so git did not run it. Now all of it runs.",
  ),
  shared: say(
    "core.hooksPath lleva fuera de este repositorio: el gancho corre en todos los que usen esa carpeta.",
    "core.hooksPath leads outside this repository: the hook runs in every one that uses that folder.",
  ),
};
