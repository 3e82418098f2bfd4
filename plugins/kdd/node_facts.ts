/** What the Open Knowledge Format asks of each node: four keys, and links that stay alive. */
import { basename, dirname, join, resolve } from "node:path";
import { isInside } from "../../app/system/containment.ts";
import { entryAt, shownPath } from "../../app/system/files.ts";
import type { Relations, Rows } from "../../catalogs/kdd/embedded.ts";
import { exists, placeOf, readPage } from "../docs/mod.ts";
import { headRow, keyRows, type KnowledgeNode } from "./node.ts";

export const INDEX = "index.md";
const KEYS = ["type", "title", "description", "tags"];

export function nodeFacts(base: string, nodes: readonly KnowledgeNode[]): Rows {
  const index = join(base, INDEX);
  const described = nodes.filter(({ path }) => basename(path) !== INDEX);
  return {
    kdd_indice: [{ archivo: shownPath(index), existe: nodes.some(({ path }) => path === index) }],
    kdd_nodo: nodes.map((node) => ({
      ...headRow(node),
      nombre: basename(node.path),
      carpeta: shownPath(dirname(node.path)),
      indice: shownPath(index),
    })),
    kdd_clave: described.flatMap((node) => keyRows(node, KEYS)),
    kdd_etiqueta: described.flatMap(tagRows),
    kdd_enlace: nodes.flatMap((node) => linkRows(base, node)),
  };
}

function tagRows({ file, matter }: KnowledgeNode): Relations["kdd_etiqueta"][] {
  const tags = matter?.data.tags;
  if (!Array.isArray(tags)) return [];
  return tags.filter((tag) => typeof tag === "string")
    .map((etiqueta) => ({ archivo: file, linea: matter!.lineOf("tags"), etiqueta }));
}

function linkRows(base: string, node: KnowledgeNode): Relations["kdd_enlace"][] {
  const { links, looseLinks } = readPage(node);
  return [...links, ...looseLinks].flatMap(({ target, line, syntax }) => {
    const file = placeOf(target)?.file;
    if (!file || syntax === "html") return [];
    const path = resolve(dirname(node.path), file);
    if (!isInside(base, path)) return [];
    return [{
      archivo: node.file,
      linea: line,
      enlace: target,
      sintaxis: syntax === "inline" ? "en_linea" : "referencia",
      destino: shownPath(path),
      clase: !exists(path) ? "ausente" : entryAt(path, true)!.isDirectory ? "carpeta" : "archivo",
    }];
  });
}
