/** What lcov and Cobertura both say, as a row for each source file, or for each of its lines or functions. */
import { object } from "../../../core/json/write.ts";
import type { Json } from "../../../core/value.ts";
import { LineMap } from "../documents/lines.ts";
import type { Parsed } from "../reader.ts";

export const COVERAGE_PARTS = ["files", "lines", "functions"];

export type Kind = "lines" | "branches" | "functions";

interface Count {
  hits: number;
  /** Where the report says it. */
  readonly at: number;
}

/** A file that the report gives several times, once for each test or class, is added up. */
export class CoveredFile {
  readonly counts: Record<Kind, Map<string, Count>> = { lines: new Map(), branches: new Map(), functions: new Map() };
  /** The report's own totals, which count only where it gives no detail. */
  readonly stated: Record<Kind, { found: number; hit: number }> = {
    lines: { found: 0, hit: 0 },
    branches: { found: 0, hit: 0 },
    functions: { found: 0, hit: 0 },
  };

  constructor(readonly path: string, readonly at: number) {}

  add(kind: Kind, name: string, hits: number, at: number): void {
    const count = this.counts[kind].get(name) ?? { hits: 0, at };
    count.hits += hits;
    this.counts[kind].set(name, count);
  }

  /** With nothing to cover, all is covered. */
  totals(kind: Kind): Record<string, Json> {
    const counts = [...this.counts[kind].values()];
    const { found, hit } = counts.length === 0
      ? this.stated[kind]
      : { found: counts.length, hit: counts.filter(({ hits }) => hits > 0).length };
    return {
      [kind]: BigInt(found),
      [`${kind}_hit`]: BigInt(hit),
      [`${kind}_percent`]: found === 0 ? 100 : 100 * hit / found,
    };
  }
}

export function coverageRows(files: Iterable<CoveredFile>, part = "files"): Parsed {
  const lines = new LineMap();
  const rows: Json[] = [];
  for (const covered of files) {
    const file = covered.path;
    if (part === "files") {
      const totals = { ...covered.totals("lines"), ...covered.totals("branches"), ...covered.totals("functions") };
      lines.push(rows, object({ file, ...totals }), covered.at);
      continue;
    }
    for (const [name, { hits, at }] of covered.counts[part as Kind]) {
      lines.push(
        rows,
        object({ file, ...part === "lines" ? { line: BigInt(name) } : { name }, hits: BigInt(hits) }),
        at,
      );
    }
  }
  return { documents: rows.length === 0 && part === "files" ? [] : [{ value: rows, line: 1 }], lines };
}
