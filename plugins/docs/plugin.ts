import { flag, operand, repeated } from "../../app/plugin/params.ts";
import { command, type Plugin } from "../../app/plugin/plugin.ts";
import { OBSERVING } from "../../app/plugin/shared_params.ts";
import { PATH, TEXT } from "../../app/plugin/values.ts";
import { say } from "../../core/diagnostic.ts";

export const docs: Plugin = {
  name: "docs",
  commands: [command({
    name: say("guard docs", "guard docs"),
    about: say(
      "busca en Markdown enlaces y anclas rotos, tablas mal formadas, y archivos o campos que faltan",
      "finds dead links and anchors, broken tables, and missing files or fields in Markdown",
    ),
    group: "guard",
    examples: [say("docs --requerir README.md", "docs --require README.md")],
    page: "guard",
    input: {
      paths: repeated(operand(say("RUTA", "PATH"), PATH)),
      files: repeated(flag(
        say("requerir ARCHIVO", "require FILE"),
        PATH,
        say("un archivo que tiene que existir, y no vacío", "a file that must exist, and not be empty"),
      )),
      fields: repeated(flag(
        say("campo [GLOB=]NOMBRE", "field [GLOB=]NAME"),
        TEXT,
        say(
          "una clave, un título o un «Nombre: valor» que cada página debe tener",
          'a key, heading or "Name: value" that each page must have',
        ),
      )),
      columns: repeated(flag(
        say("columna [GLOB=]NOMBRE", "column [GLOB=]NAME"),
        TEXT,
        say(
          "una columna que alguna tabla de cada página debe tener",
          "a column that some table of each page must have",
        ),
      )),
      ...OBSERVING,
    },
    tool: {
      name: "check_docs",
      set: "guard",
      description: "Finds dead links and anchors and broken tables in Markdown, and missing required files or fields.",
      effect: "reads",
      takes: { paths: "paths", require: "files", fields: "fields" },
    },
    load: async () => (await import("./observe.ts")).observeDocs,
  })],
};
