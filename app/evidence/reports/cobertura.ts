/** Cobertura's XML, which coverage.py, Istanbul, gcovr and Coverlet write too. */
import type { XmlElement } from "@rgrove/parse-xml";
import { Fault } from "../../../core/diagnostic.ts";
import { LineFinder } from "../documents/lines.ts";
import { messages } from "../documents/messages.ts";
import { elementsOf, rootOf } from "../documents/xml.ts";
import type { Parsed, Reader } from "../reader.ts";
import { COVERAGE_PARTS, coverageRows, CoveredFile } from "./coverage.ts";

export const COBERTURA_READER: Reader = { parse: (text, _, part) => parseCobertura(text, part), parts: COVERAGE_PARTS };

function parseCobertura(text: string, part?: string): Parsed {
  const root = rootOf(text);
  if (root.name !== "coverage" || elementsOf(root, "packages").length === 0) {
    throw new Fault(messages.notAReport("Cobertura"));
  }
  const finder = new LineFinder(text);
  const files = new Map<string, CoveredFile>();
  for (const unit of below(root, "packages", "package", "classes", "class")) {
    const path = unit.attributes.filename ?? finder.failAt(unit.start, messages.invalid("Cobertura", "filename"));
    const file = files.get(path) ?? new CoveredFile(path, finder.lineAt(unit.start));
    files.set(path, file);
    addClass(file, unit, finder);
  }
  return coverageRows(files.values(), part);
}

function addClass(file: CoveredFile, unit: XmlElement, finder: LineFinder): void {
  const count = ({ attributes, start }: XmlElement, name: string): number =>
    /^-?\d+$/.test(attributes[name])
      ? Math.max(Number(attributes[name]), 0)
      : finder.failAt(start, messages.invalid("Cobertura", `${name}="${attributes[name] ?? ""}"`));
  const methods = below(unit, "methods", "method");
  const ownLines = below(unit, "lines", "line");
  // A class repeats the lines of its methods, unless it lists none.
  for (const line of ownLines.length > 0 ? ownLines : methods.flatMap((method) => below(method, "lines", "line"))) {
    const number = count(line, "number");
    const at = finder.lineAt(line.start);
    file.add("lines", String(number), count(line, "hits"), at);
    const [, taken = 0, all = 0] =
      /\((\d{1,5})\/(\d{1,5})\)/.exec(line.attributes["condition-coverage"] ?? "")?.map(Number) ?? [];
    for (let branch = 0; branch < all; branch++) {
      file.add("branches", `${number},${branch}`, branch < taken ? 1 : 0, at);
    }
  }
  for (const method of methods) {
    const { name = "", signature = "" } = method.attributes;
    const hits = below(method, "lines", "line").reduce((most, line) => Math.max(most, count(line, "hits")), 0);
    file.add("functions", `${unit.attributes.name ?? ""}.${name}${signature}`, hits, finder.lineAt(method.start));
  }
}

function below(element: XmlElement, ...names: string[]): XmlElement[] {
  return names.reduce((found, name) => found.flatMap((each) => elementsOf(each, name)), [element]);
}
