/** A macro's name and lines as a message shows them. A project's own macro is shown as it was written. */
import type { Lang } from "../../core/diagnostic.ts";
import { columnName, parameterName } from "../../core/names.ts";
import { spell } from "../keywords.ts";
import type { Macro } from "./macro.ts";

export function shownName({ name, isStandard }: Macro, surface: Lang): string {
  return isStandard ? spell("macro", name, surface) : name;
}

export function shownParameter({ isStandard }: Macro, parameter: string, surface: Lang): string {
  return isStandard ? parameterName(parameter)[surface] : parameter;
}

/** `line` is one of the macro's template, printed in `surface`. */
export function shownLine({ isStandard }: Macro, line: string, surface: Lang): string {
  if (!isStandard) return line.trim();
  return line.trim().replace(
    /(\$?)(\w+)/g,
    (_, sign, word) => sign + (sign ? parameterName(word) : columnName(word))[surface],
  );
}
