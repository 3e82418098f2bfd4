import { type Message, problem, say } from "../../core/diagnostic.ts";

const onlyProjectFiles = say(
  "escalares.ts sólo puede importar archivos del proyecto, por ruta relativa; `import type` vale para cualquier módulo",
  "escalares.ts may import only files of the project, by relative path; `import type` works for any module",
);

export const messages = {
  syntax: (detail: string) => problem(`error de sintaxis: ${detail}`, `syntax error: ${detail}`),
  foreignImport: (specifier: string) =>
    problem(`no se permite importar «${specifier}»`, `importing "${specifier}" is not allowed`, onlyProjectFiles),
  outsideProject: (specifier: string) =>
    problem(`«${specifier}» está fuera del proyecto`, `"${specifier}" is outside the project`, onlyProjectFiles),
  unsupported: (what: string) =>
    problem(
      `escalares.ts no admite ${what}`,
      `escalares.ts does not support ${what}`,
      say("usá módulos y funciones simples", "use plain modules and functions"),
    ),
  loading: (file: string) => say(`al cargar ${file}`, `while loading ${file}`),
  calling: (name: string) => say(`en la escalar «${name}»`, `in the scalar "${name}"`),
  crashed: (where: Message, detail: string) =>
    problem(`falló ${where.es}: ${detail}`, `failure ${where.en}: ${detail}`),
  exited: (where: Message) =>
    problem(`se intentó terminar el proceso ${where.es}`, `there was an attempt to end the process ${where.en}`),
  timeSpent: (where: Message) => say(`el tiempo ${where.es}`, `the time spent ${where.en}`),
  memoryUsed: (where: Message) => say(`la memoria usada ${where.es}`, `the memory used ${where.en}`),
  cannotStart: (detail: string) =>
    problem(
      `no se pudo iniciar el proceso que aísla a las escalares: ${detail}`,
      `the process that sandboxes the scalars could not be started: ${detail}`,
      say(
        "hace falta permiso para ejecutar deno: --allow-run=deno",
        "it takes permission to run deno: --allow-run=deno",
      ),
    ),
  closed: () => problem("las escalares del proyecto ya se cerraron", "the project's scalars were closed already"),
};

const onlyWorkspaceFiles = (builtIns: string) =>
  say(
    `se pueden importar archivos del espacio de trabajo, por ruta relativa, y ${builtIns}`,
    `files of the workspace may be imported, by relative path, and ${builtIns}`,
  );

export const scriptMessages = (builtIns: string) => ({
  foreignImport: (specifier: string) => ({ ...messages.foreignImport(specifier), help: onlyWorkspaceFiles(builtIns) }),
  outsideProject: (specifier: string) =>
    problem(
      `«${specifier}» está fuera del espacio de trabajo`,
      `"${specifier}" is outside the workspace`,
      onlyWorkspaceFiles(builtIns),
    ),
  unsupported: (what: string) => problem(`no se admite ${what}`, `${what} is not supported`),
});
