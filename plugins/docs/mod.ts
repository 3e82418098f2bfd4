/** `guard docs`: required files and fields, relative links and anchors. */
import { basename, dirname, join, resolve } from "node:path";
import picomatch from "picomatch";
import type { Project } from "../../app/project/project.ts";
import { type Facts, judgeFacts, type Row } from "../../app/verdict/facts.ts";
import { absolute, entryAt, readSource, relativePath, shownPath } from "../../app/system/files.ts";
import { filesIn, foldersUp } from "../../app/system/tree.ts";
import { EMBEDDED } from "../../catalogs/docs/embedded.ts";
import type { JudgeReport } from "../../report/model.ts";
import { type Page, readPage } from "./page.ts";

const MARKDOWN = /\.(md|markdown)$/i;

export interface Demands {
  readonly files: readonly string[];
  /** `NAME` for every page, or `GLOB=NAME`. */
  readonly fields: readonly string[];
}

export function docsFacts(paths: readonly string[], { files, fields }: Demands): Facts {
  const checked = filesIn(paths).filter((path) => MARKDOWN.test(path) && entryAt(path, true)?.isFile),
    pages = new Map<string, Page>();
  const pageAt = (path: string): Page => pages.get(path) ?? pages.set(path, readPage(readSource(path))).get(path)!;
  const links = checked.flatMap((path) => pageAt(path).links.flatMap((link) => linkRows(path, link)));
  for (const { destino, es_pagina } of links) if (es_pagina) pageAt(absolute(String(destino)));
  return {
    doc_pagina: checked.map((path) => ({ archivo: shownPath(path) })),
    doc_enlace: links,
    doc_ancla: [...pages].flatMap(([path, { anchors }]) =>
      anchors.map((ancla) => ({ pagina: shownPath(path), ancla: ancla.toLowerCase() }))
    ),
    ...files.length > 0 && {
      doc_requerido: files.map((ruta) => ({ ruta, bytes: exists(absolute(ruta)) ? entryAt(ruta, true)!.size : 0 })),
    },
    ...fields.length > 0 && {
      doc_campo: checked.flatMap((path) => pageAt(path).fields.map((campo) => ({ pagina: shownPath(path), campo }))),
      doc_campo_requerido: fields.flatMap((demand) => fieldRows(demand, checked)),
    },
  };
}

export function judgeDocs(facts: Facts, project?: Project): JudgeReport {
  const fields = { "docs.enlaces_vivos": ["enlace"], "docs.anclas_vivas": ["enlace"] };
  return { ...judgeFacts(EMBEDDED, facts, project), sensed: { fields } };
}

/** A glob that matches no page stands for the page that it lacks. */
function fieldRows(demand: string, pages: readonly string[]): Row[] {
  const [, glob = "**", field] = /^(?:([^=]+)=)?(.*)$/s.exec(demand)!,
    isMatch = picomatch(glob.replace(/^\.\//, ""), { dot: true });
  const matching = pages.filter((path) => glob === "**" || isMatch(relativePath(".", path))).map(shownPath);
  return (matching.length > 0 ? matching : [glob]).map((archivo) => ({ archivo, campo: field.trim().toLowerCase() }));
}

function linkRows(from: string, { target, line }: Page["links"][number]): Row[] {
  if (/^([a-z][a-z\d+.-]*:|\/\/)/i.test(target)) return [];
  const [, file, anchor = ""] = /^([^?#]*)[^#]*(?:#(.*))?$/s.exec(target)!.map((part) => part && decoded(part));
  const top = foldersUp(dirname(from)).at(-1)!, root = top === dirname(top) ? absolute(".") : top;
  const path = file === "" ? from : file.startsWith("/") ? join(root, file) : resolve(dirname(from), file),
    existe = exists(path);
  return [{
    archivo: shownPath(from),
    linea: line,
    enlace: target,
    destino: shownPath(path),
    ancla: anchor.toLowerCase(),
    existe,
    es_pagina: existe && MARKDOWN.test(path) && entryAt(path, true)!.isFile,
  }];
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** In this very letter case, as a web server wants it, whatever the disk forgives. */
function exists(path: string): boolean {
  if (!entryAt(path, true)) return false;
  return Deno.build.os === "linux" || path === dirname(path) ||
    [...Deno.readDirSync(dirname(path))].some(({ name }) => name === basename(path));
}
