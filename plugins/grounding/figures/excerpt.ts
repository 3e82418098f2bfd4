/** Which line of the evidence a row shows, and how much of it. */
import type { Figure } from "./figure.ts";
import type { Allows, Sighting } from "./pool.ts";

const EXCERPT = 160, NEIGHBOURHOOD = 30;

export const NO_SOURCE = { fuente: "", linea_fuente: 0, texto_fuente: "", renglon_fuente: "" };

function around(line: string, at: number): string {
  return line.slice(Math.max(0, at - NEIGHBOURHOOD), at + NEIGHBOURHOOD).toLowerCase();
}

/** Of the places with one value, the first of those that share most words with the figure. It changes no verdict. */
export function likeliest(sightings: readonly Sighting[], { line, written }: Figure, allows?: Allows): Sighting {
  let [best] = sightings;
  if (sightings.length === 1) return best;
  const stems = around(line.written, written.start).match(/(?<!\p{L})\p{L}{4}/gu) ?? [];
  let most = -1;
  for (const [i, sighting] of sightings.entries()) {
    const text = around(sighting.line.written, sighting.start);
    const shared = stems.reduce((count, stem) => count + Number(text.includes(stem)), 0);
    if (shared <= most || i > 0 && allows && !allows(sighting)) continue;
    best = sighting;
    most = shared;
  }
  return best;
}

export function textOf(line: string, { start, end }: { start: number; end: number }): string {
  const text = line.slice(start, Math.min(end, start + EXCERPT)).replace(/\*\*(?!\d)|`/g, "");
  // An accountant's minus has two halves.
  return line[end] === ")" && /\([^)]*$/.test(text) ? `${text})` : text;
}

export function sourceOf(sighting: Sighting): typeof NO_SOURCE {
  const { source, start, workedOut, line: { number, written } } = sighting;
  const from = Math.max(0, Math.min(start - EXCERPT / 2, written.length - EXCERPT)), to = from + EXCERPT;
  const excerpt = written.slice(from, to).trim().toWellFormed();
  return {
    fuente: source.file,
    linea_fuente: number,
    texto_fuente: workedOut ?? textOf(written, sighting),
    renglon_fuente: `${from > 0 ? "…" : ""}${excerpt}${to < written.length ? "…" : ""}`,
  };
}
