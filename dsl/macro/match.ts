import { Fault, type Lang, type Span } from "../../core/diagnostic.ts";
import type { SourceMap } from "../../core/source_map.ts";
import { isNode, type Json, sameJson } from "../../core/value.ts";
import type { Placed } from "../line.ts";
import { messages } from "../messages.ts";
import type { Macro } from "./macro.ts";
import { shownName, shownParameter } from "./shown.ts";

/** Finds the arguments that make a template equal to what the user wrote. */
export class Matcher {
  readonly bound: Map<string, Placed> = new Map();

  /** `templateLine` gives the template's own text for a line of the user's. */
  constructor(
    readonly macro: Macro,
    readonly surface: Lang,
    readonly spans: SourceMap,
    readonly templateLine: (span?: Span) => string,
  ) {}

  bind(parameter: string, written: Placed): void {
    const earlier = this.bound.get(parameter);
    if (!earlier) this.bound.set(parameter, written);
    else if (!sameJson(earlier.value, written.value)) {
      const { macro, surface } = this;
      const differs = messages.parameterDiffers(
        shownParameter(macro, parameter, surface),
        shownName(macro, surface),
        typeof earlier.value === "string" ? earlier.value : undefined,
      );
      throw new Fault({ ...differs, span: written.span });
    }
  }

  match(pattern: Json, written: Placed): void {
    const { value, span } = written;
    if (isNode(pattern, "$")) {
      if (!sameJson(value, ["$", unwrittenHole(this.macro.name)])) this.bind(pattern[1] as string, written);
    } else if (Array.isArray(pattern) && Array.isArray(value) && fits(pattern, value)) {
      value.forEach((item, i) => this.match(pattern[i], { value: item, span: this.spans.get(value, i) ?? span }));
    } else if (!sameJson(pattern, value)) {
      throw new Fault({ ...messages.offTemplate(shownName(this.macro, this.surface), this.templateLine(span)), span });
    }
  }
}

/** Stands for any parameter on a template line that the user did not write. */
export function unwrittenHole(macroName: string): string {
  return `__${macroName.replaceAll("-", "_")}`;
}

/** A threshold may leave out a `segun` that is a parameter; whether a short call is allowed is decided later. */
function fits(pattern: Json[], value: Json[]): boolean {
  return pattern.length === value.length || (pattern[0] === "umbral" && value.length === 4 && isNode(pattern[4], "$"));
}
