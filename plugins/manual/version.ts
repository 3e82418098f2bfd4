import type { Context } from "../../app/plugin/plugin.ts";
import { VERSION } from "../../app/version.ts";
import { say } from "../../core/diagnostic.ts";
import { ALGEBRA_VERSION as algebra, SYNTAX_VERSION as syntax } from "../../core/vocabulary.ts";
import type { Report } from "../../report/model.ts";

export function showVersion(_: unknown, { toolchain: { location } }: Context): Report {
  const lines = [
    `oracle ${VERSION}`,
    say(`  álgebra:  ${algebra}   (qué SIGNIFICA una medida)`, `  algebra:  ${algebra}   (what a measure MEANS)`),
    say(`  sintaxis: ${syntax}   (cómo se ESCRIBE)`, `  syntax:   ${syntax}   (how it is WRITTEN)`),
    say(`  corriendo desde: ${location}`, `  running from: ${location}`),
  ];
  return { kind: "notice", exitCode: 0, lines };
}
