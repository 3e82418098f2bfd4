/** `guard docs`: required files and fields, relative links, anchors and tables. */
import { dirname, join, resolve } from "node:path";
import picomatch from "picomatch";
import type { Context } from "../../app/plugin/plugin.ts";
import { absolute, entryAt, readSource, relativePath, shownPath } from "../../app/system/files.ts";
import { filesIn, foldersUp } from "../../app/system/tree.ts";
import type { Observation } from "../../app/verdict/model.ts";
import { CATALOG, type Relations, type Rows } from "../../catalogs/docs/embedded.ts";
import { collecting } from "../../core/diagnostic.ts";
import { exists, placeOf } from "./links.ts";
import { type Link, type Page, readPage } from "./page.ts";

const MARKDOWN = /\.(md|markdown)$/i;
/** GitHub puts this before every id, and follows a link with it or without. */
const USER_CONTENT = /^user-content-/;

interface Input {
  readonly paths: readonly string[];
  readonly files: readonly string[];
  /** `NAME` for every page, or `GLOB=NAME`. */
  readonly fields: readonly string[];
  /** Likewise. */
  readonly columns: readonly string[];
}

export function observeDocs({ paths, files, fields, columns }: Input, context: Context): Observation {
  const checked = filesIn(paths.length > 0 ? paths : ["."], { only: (path) => MARKDOWN.test(path) }).filter(isPage);
  const pages = new Map(checked.map((path) => [path, readPage(readSource(path))]));
  const links = [...pages].flatMap(([path, page]) => page.links.flatMap((link) => linkRows(path, link)))
    // A served call says nothing of what lies outside its root.
    .filter(({ destino }) => collecting([], () => context.inside(destino)));
  for (const path of links.filter((link) => link.es_pagina).map((link) => absolute(link.destino))) {
    if (!pages.has(path)) pages.set(path, readPage(readSource(path)));
  }
  const facts: Rows = {
    doc_pagina: checked.map((path) => ({ archivo: shownPath(path) })),
    doc_enlace: links,
    doc_ancla: [...pages].flatMap(([path, { anchors }]) =>
      anchors.map((ancla) => ({ pagina: shownPath(path), ancla: ancla.toLowerCase().replace(USER_CONTENT, "") }))
    ),
    doc_fila: checked.flatMap((path) => tableRows(path, pages.get(path)!)),
    ...columns.length > 0 && {
      doc_columna: checked.flatMap((path) =>
        [...pages.get(path)!.columns].map((columna) => ({ pagina: shownPath(path), columna }))
      ),
      doc_columna_requerida: columns.flatMap((demand) => fieldRows(demand, checked))
        .map(({ archivo, campo }) => ({ archivo, columna: campo })),
    },
    ...files.length > 0 && { doc_requerido: files.map(requiredRow) },
    ...fields.length > 0 && {
      doc_campo: checked.flatMap((path) =>
        [...pages.get(path)!.fields].map((campo) => ({ pagina: shownPath(path), campo }))
      ),
      doc_campo_requerido: fields.flatMap((demand) => fieldRows(demand, checked)),
    },
  };
  return { kind: "observation", catalog: CATALOG, facts };
}

function isPage(path: string): boolean {
  return MARKDOWN.test(path) && entryAt(path, true)?.isFile === true;
}

function tableRows(path: string, page: Page): Relations["doc_fila"][] {
  return page.tableRows.map(({ line, part, columns, cells, isClosed, lost }) => ({
    archivo: shownPath(path),
    linea: line,
    parte: part === "delimiter" ? "separador" : "cuerpo",
    columnas: columns,
    celdas: cells,
    cerrada: isClosed,
    sobra: lost,
  }));
}

function requiredRow(path: string): Relations["doc_requerido"] {
  return { ruta: shownPath(path), bytes: exists(absolute(path)) ? entryAt(path, true)!.size : 0 };
}

/** A glob that matches no page stands for the page that it lacks. */
function fieldRows(demand: string, pages: readonly string[]): Relations["doc_campo_requerido"][] {
  const [, glob = "**", field] = /^(?:([^=]+)=)?(.*)$/s.exec(demand)!;
  const isMatch = picomatch(glob.replace(/^\.\//, ""), { dot: true });
  const matching = pages.filter((path) => glob === "**" || isMatch(relativePath(".", path))).map(shownPath);
  return (matching.length > 0 ? matching : [glob]).map((archivo) => ({ archivo, campo: field.trim().toLowerCase() }));
}

function linkRows(from: string, { target, line }: Link): Relations["doc_enlace"][] {
  const place = placeOf(target);
  if (!place) return [];
  const { file, anchor } = place;
  const top = foldersUp(dirname(from)).at(-1)!;
  const root = top === dirname(top) ? absolute(".") : top;
  const path = file === "" ? from : file.startsWith("/") ? join(root, file) : resolve(dirname(from), file);
  const existe = exists(path);
  return [{
    archivo: shownPath(from),
    linea: line,
    enlace: target,
    destino: shownPath(path),
    ancla: anchor.toLowerCase().replace(USER_CONTENT, ""),
    existe,
    es_pagina: existe && isPage(path),
  }];
}
