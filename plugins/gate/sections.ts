/** The body of a contract, as a row for each section that the format defines. */
import type { Relations } from "../../catalogs/gate/embedded.ts";
import type { Contract } from "./contract.ts";

const SECTIONS = ["Intent", "Interface", "Invariants", "Examples", "Do / Don't", "Tests", "Constraints"];

export function sectionRows({ file, body, bodyLine }: Contract): Relations["contrato_seccion"][] {
  const lines = body.split("\n");
  const inOrder = lines.flatMap((line, at) => {
    const found = /^ {0,3}(#{2,})\s+(.*)/.exec(line);
    return found ? [{ at, level: found[1].length, title: squeezed(found[2]) }] : [];
  });
  const headings = inOrder.toSorted((a, b) => a.level - b.level);
  let previous = 0;
  return SECTIONS.map((section) => {
    const heading = headings.find(({ title }) => title.startsWith(squeezed(section)));
    const next = inOrder.find(({ at, level }) => heading && at > heading.at && level <= heading.level);
    const own = heading ? lines.slice(heading.at + 1, next?.at) : [];
    const row = {
      archivo: file,
      linea: bodyLine + (heading?.at ?? 0),
      seccion: section,
      presente: heading !== undefined,
      linea_anterior: previous,
      ejemplos: own.filter((line) => /^\s*- |->|→/.test(line)).length,
      pasos: own.filter((line) => /^\s*\d+\.\s/.test(line)).length,
      texto: own.join("\n").trim(),
    };
    if (heading) previous = row.linea;
    return row;
  });
}

/** Editors curl apostrophes, and people space a slash as they like. */
function squeezed(title: string): string {
  return title.replaceAll("’", "'").replace(/\s/g, "");
}
