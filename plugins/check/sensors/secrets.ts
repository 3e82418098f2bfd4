/** Credentials on the lines that the change adds. No row holds any of a file's text. */
import type { Rows } from "../../../catalogs/check/embedded.ts";
import { newSecretsIn } from "../../policy/mod.ts";
import { linesOf } from "../change.ts";
import type { Change } from "../model.ts";

const DOCS = /(^|\/)(docs?|examples?|samples?|fixtures?)\/|\.(md|mdx|rst|adoc|example|sample|template)$/i;

export function addedSecrets({ files }: Change): Rows {
  const earlier = files.flatMap(({ before }) => before ?? []);
  return {
    diff_secreto: files.filter(({ kind }) => kind === "text").flatMap((file) =>
      newSecretsIn(linesOf(file.after ?? ""), file.addedLines, earlier, file.language !== undefined).map((secret) => ({
        archivo: file.path,
        linea: secret.line,
        clase: secret.kind,
        aspecto: secret.look,
        es_de_muestra: file.isOfTests || DOCS.test(file.path),
        permitido: secret.isAllowed,
      }))
    ),
  };
}
