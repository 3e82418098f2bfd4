/** The task contracts that the change touches. */
import { join } from "node:path";
import { relativePath } from "../../../app/system/files.ts";
import { tryGit } from "../../../app/system/git.ts";
import { textOf } from "../../../app/system/process.ts";
import { quoted } from "../../../app/system/quote.ts";
import type { Rows } from "../../../catalogs/check/embedded.ts";
import type { Change } from "../model.ts";

/** Every contract has one of these keys. It lets git do the search, and spares most repositories loading the gate. */
const KEY = /(test_command|task)["']? *:/;
const PAGES = [":(icase)*.md", ":(icase)*.markdown"];

export async function touchedContracts(change: Change): Promise<Rows> {
  const { root, fork, base, files } = change;
  if (files.length === 0) return { diff_contrato: [] };
  const found = await tryGit(root, ["grep", "-lzE", "--no-color", "-e", KEY.source, "--", ...PAGES]);
  const changedPages = files.filter(({ oldPath, path }) =>
    [oldPath, path].some((each) => /\.(md|markdown)$/i.test(each))
  );
  const pages = [...new Set([...textOf(found).split("\0").filter(Boolean), ...changedPages.map(({ path }) => path)])]
    .map((path) => ({ path, text: change.read(path) ?? "" }));
  const texts = [...pages.map(({ text }) => text), ...changedPages.map(({ before }) => before ?? "")];
  if (!texts.some((text) => text.trimStart().startsWith("---") && KEY.test(text))) return { diff_contrato: [] };

  const { effectsOnContracts, isContractText, isSearched, parseContract } = await import("../../gate/mod.ts");
  const contracts = pages.filter(({ path, text }) => isSearched(path) && isContractText(text))
    .map(({ path, text }) => parseContract(text, join(root, path)));
  const reproduce = `oracle gate ci --base ${quoted(base)}`;
  return {
    diff_contrato: (await effectsOnContracts(root, fork, contracts)).map(({ kind, contract, path }) => {
      const archivo = relativePath(root, path);
      const linea = files.find((file) => file.path === archivo)?.hunks.at(0)?.newLine ?? 1;
      return { archivo, linea, contrato: relativePath(root, contract), cambio: kind, reproduce };
    }),
  };
}
