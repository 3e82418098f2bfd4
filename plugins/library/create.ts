import { join } from "node:path";
import { LIBRARY_SCHEMA, MANIFEST_FILE, PACKAGE_FOLDER } from "../../app/library/manifest.ts";
import { shownPath } from "../../app/system/files.ts";
import { createFiles, makeFolder } from "../../app/system/writing.ts";
import { Fault } from "../../core/diagnostic.ts";
import { brief } from "../../core/display.ts";
import { messages as measureMessages } from "../../core/measure/messages.ts";
import { ALGEBRA_VERSION, MEASURE_ID, SYNTAX_VERSION } from "../../core/vocabulary.ts";
import type { Notice } from "../../report/model.ts";
import { messages } from "./messages.ts";

/** Laid out so that it works as it is from a folder, and builds as a Python package too. */
export function createLibrary({ id, target }: { id: string; target?: string }): Notice {
  if (!MEASURE_ID.test(id)) throw new Fault(measureMessages.badId(brief(id)));
  const name = `oracle-biblioteca-${id.replace(/[._]+/g, "-")}`;
  const module = name.replaceAll("-", "_");
  const folder = target ?? name;
  const root = join(folder, PACKAGE_FOLDER, module);
  const files = {
    [join(root, MANIFEST_FILE)]: `esquema = "${LIBRARY_SCHEMA}"
id = "${id}"
version = "0.1.0"
algebra = "${ALGEBRA_VERSION}"
sintaxis = "${SYNTAX_VERSION}"
datos_solamente = true

[contenido]
catalogos = ["catalogos"]
corpus = ["corpus"]
relaciones = []
macros = []

[requiere]
relaciones = []

[certificacion]
mutantes = 1
`,
    [join(folder, "pyproject.toml")]: `[build-system]
requires = ["setuptools>=68"]
build-backend = "setuptools.build_meta"

[project]
name = "${name}"
version = "0.1.0"

[tool.setuptools.packages.find]
include = ["${PACKAGE_FOLDER}*"]

[tool.setuptools.package-data]
"*" = ["*.toml", "*.oracle", "*.caso", "*.relacion"]
`,
  };
  createFiles(files);
  for (const each of ["catalogos", "corpus"]) makeFolder(join(root, each));
  const written = Object.keys(files).map((path) => `  · ${shownPath(path)}`);
  return { kind: "notice", exitCode: 0, lines: [...written, messages.created(id, shownPath(root))] };
}
