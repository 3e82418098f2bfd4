/** Credentials on the lines that the change adds. No row holds any of a file's text. */
import type { Relations, Rows } from "../../../catalogs/check/embedded.ts";
import { newSecretsIn, type Searched } from "../../policy/mod.ts";
import { linesOf } from "../change.ts";
import type { Change, ChangedFile } from "../model.ts";

const DOCS = /(^|\/)(docs?|examples?|samples?|fixtures?)\/|\.(md|mdx|rst|adoc|example|sample|template)$/i;

export function searchedOf({ path, after = "", language }: ChangedFile): Searched {
  return { file: path, lines: linesOf(after), isCode: language !== undefined };
}

export async function addedSecrets({ files }: Change): Promise<Rows> {
  const earlier = files.flatMap(({ before }) => before ?? []);
  const rows: Relations["diff_secreto"][] = [];
  for (const file of files.filter(({ kind }) => kind === "text")) {
    for (const secret of await newSecretsIn(searchedOf(file), file.addedLines, earlier)) {
      rows.push({
        archivo: file.path,
        linea: secret.line,
        clase: secret.kind,
        aspecto: secret.look,
        es_de_muestra: file.isOfTests || DOCS.test(file.path),
        permitido: secret.isAllowed,
      });
    }
  }
  return { diff_secreto: rows };
}
