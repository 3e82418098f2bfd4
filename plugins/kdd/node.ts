/** A Markdown file of the base, and its keys as rows. */
import { type FrontMatter, readFrontMatter } from "../../app/contracts/front_matter.ts";
import { asYaml } from "../../app/contracts/kdd.ts";
import { readSource } from "../../app/system/files.ts";
import { wordedAs } from "../../app/verdict/facts.ts";
import type { Relations } from "../../catalogs/kdd/embedded.ts";
import { collecting, type Diagnostic } from "../../core/diagnostic.ts";
import type { SourceText } from "../../dsl/document.ts";
import { listed } from "../../report/messages.ts";

export interface KnowledgeNode extends SourceText {
  /** Absolute. */
  readonly path: string;
  /** Every scalar is a text, as KDD reads it. */
  readonly matter?: FrontMatter;
  /** Why there is no `matter`. */
  readonly fault?: Diagnostic;
}

export function readNode(path: string): KnowledgeNode {
  const { file, text: written } = readSource(path);
  const source = { file, text: asYaml(written) };
  const faults: Diagnostic[] = [];
  const matter = collecting(faults, () => readFrontMatter(source, true));
  return { ...source, path, matter, fault: faults.at(0) };
}

export function headRow({ file, fault }: KnowledgeNode): Omit<Relations["kdd_contrato"], "formato"> {
  const cause = listed([fault?.message, fault?.help].flatMap((each) => each ?? []), "; ");
  return { archivo: file, linea: fault?.span?.line ?? 1, ...wordedAs("error", cause) };
}

/** None, if the front matter cannot be read. */
export function keyRows({ file, matter }: KnowledgeNode, keys: readonly string[]): Relations["kdd_clave"][] {
  if (!matter) return [];
  return keys.map((key) => {
    const value = matter.data[key];
    return { archivo: file, linea: matter.lineOf(key), clave: key, forma: shapeOf(value), valor: written(value) };
  });
}

export function written(value: unknown): string {
  return typeof value === "string" ? value.trim() : JSON.stringify(value) ?? "";
}

export function shapeOf(value: unknown): string {
  if (value === undefined) return "ausente";
  if (value === null) return "en_blanco";
  if (typeof value === "string") return value.trim() === "" ? "en_blanco" : "texto";
  if (!Array.isArray(value)) return "mapa";
  if (value.length === 0) return "lista_vacia";
  return value.every((item) => shapeOf(item) === "texto") ? "lista" : "lista_mixta";
}
