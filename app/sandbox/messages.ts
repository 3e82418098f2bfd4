import { problem, say } from "../../core/diagnostic.ts";

const getBubblewrap = say(
  "instalá el paquete bubblewrap (apt, dnf o conda-forge); necesita espacios de nombres de usuario sin privilegios",
  "install the package bubblewrap (apt, dnf or conda-forge); it needs unprivileged user namespaces",
);

export const messages = {
  noBubblewrap: (detail: string) =>
    problem(
      `Python y los comandos sólo corren aislados, y bubblewrap no funciona acá: ${detail}`,
      `Python and commands run only in a sandbox, and bubblewrap does not work here: ${detail}`,
      getBubblewrap,
    ),
  noDocker: (detail: string) =>
    problem(
      `Python y los comandos sólo corren aislados, y Docker no funciona acá: ${detail}`,
      `Python and commands run only in a sandbox, and Docker does not work here: ${detail}`,
      say("instalá Docker e inicialo", "install Docker and start it"),
    ),
  noImage: (image: string) =>
    problem(
      `falta la imagen ${image}`,
      `the image ${image} is missing`,
      say(
        `traela con \`docker pull ${image}\`, o elegí otra con ORACLE_SANDBOX_IMAGE`,
        `fetch it with \`docker pull ${image}\`, or choose another with ORACLE_SANDBOX_IMAGE`,
      ),
    ),
  notStarted: (detail: string) =>
    problem(`no se pudo iniciar el código aislado: ${detail}`, `the sandbox could not start the code: ${detail}`),
  noCommand: problem("el comando está vacío", "the command is empty"),
  badLimit: (name: string, value: unknown) =>
    problem(
      `el límite ${name} debe ser mayor que 0, y es ${value}`,
      `the limit ${name} must be above 0, and is ${value}`,
    ),
  outside: (folder: string) =>
    problem(`${folder} está fuera del espacio de trabajo`, `${folder} is outside the workspace`),
  link: (path: string) =>
    problem(
      `el enlace ${path} puede llevar fuera del espacio de trabajo`,
      `the link ${path} can lead out of the workspace`,
      say("quitalo, o poné una copia en su lugar", "remove it, or put a copy in its place"),
    ),
  timeout: (seconds: number) =>
    problem(`se detuvo al pasar el límite de ${seconds} s`, `stopped at the limit of ${seconds} s`),
  memory: (mebibytes: number) =>
    problem(`se detuvo al pasar el límite de ${mebibytes} MiB`, `stopped at the limit of ${mebibytes} MiB`),
  aborted: problem("se canceló", "cancelled"),
};
