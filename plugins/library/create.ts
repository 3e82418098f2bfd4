import { join } from "node:path";
import { ENGLISH_KEYS, LIBRARY_SCHEMA, MANIFEST_FILE, PACKAGE_FOLDER } from "../../app/library/manifest.ts";
import type { Context } from "../../app/plugin/plugin.ts";
import { shownPath } from "../../app/system/files.ts";
import { createFiles, makeFolder } from "../../app/system/writing.ts";
import { Fault, say } from "../../core/diagnostic.ts";
import { brief } from "../../core/display.ts";
import { messages as measureMessages } from "../../core/measure/messages.ts";
import { ALGEBRA_VERSION, MEASURE_ID, SYNTAX_VERSION } from "../../core/vocabulary.ts";
import type { Notice } from "../../report/model.ts";
import { messages } from "./messages.ts";

const PREFIX = say("oracle-biblioteca", "oracle-library");

/** Laid out so that it works as it is from a folder, and builds as a Python package too. */
export function createLibrary({ id, target }: { id: string; target?: string }, { lang }: Context): Notice {
  if (!MEASURE_ID.test(id)) throw new Fault(measureMessages.badId(brief(id)));
  const name = `${PREFIX[lang]}-${id.replace(/[._]+/g, "-")}`;
  const module = name.replaceAll("-", "_");
  const folder = target ?? name;
  const root = join(folder, PACKAGE_FOLDER[lang], module);
  const key = (spanish: string): string => lang === "en" ? ENGLISH_KEYS[spanish] : spanish;
  const files = {
    [join(root, MANIFEST_FILE[lang])]: `${key("esquema")} = "${LIBRARY_SCHEMA[lang]}"
id = "${id}"
version = "0.1.0"
algebra = "${ALGEBRA_VERSION}"
${key("sintaxis")} = "${SYNTAX_VERSION}"
${key("datos_solamente")} = true

[${key("contenido")}]
${key("catalogos")} = ["${key("catalogos")}"]
corpus = ["corpus"]
${key("relaciones")} = []
macros = []

[${key("requiere")}]
${key("relaciones")} = []

[${key("certificacion")}]
${key("mutantes")} = 1
`,
    [join(folder, "pyproject.toml")]: `[build-system]
requires = ["setuptools>=68"]
build-backend = "setuptools.build_meta"

[project]
name = "${name}"
version = "0.1.0"

[tool.setuptools.packages.find]
include = ["${PACKAGE_FOLDER[lang]}*"]

[tool.setuptools.package-data]
"*" = ["*.toml", "*.oracle", "*.caso", "*.relacion", "*.case", "*.relation"]
`,
  };
  createFiles(files);
  for (const each of [key("catalogos"), "corpus"]) makeFolder(join(root, each));
  const written = Object.keys(files).map((path) => `  · ${shownPath(path)}`);
  return { kind: "notice", exitCode: 0, lines: [...written, messages.created(id, shownPath(root))] };
}
