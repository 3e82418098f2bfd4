import type { Diagnostic, Message } from "../diagnostic.ts";
import { allScans, type Measure } from "../measure/plan.ts";
import { fieldName } from "../names.ts";

/** An error of a canonical form names fields in Spanish, which its author did not write. */
export function withEnglishFields(measure: Measure, diagnostic: Diagnostic): Diagnostic {
  if (measure.writtenTree === undefined) return diagnostic;
  const scans = allScans(measure);
  const english = (field: string, alias?: string): string =>
    scans.filter((scan) => alias === undefined || scan.alias === alias)
      .map(({ relation }) => fieldName(relation, field).en).find((name) => name !== field) ?? field;
  const respelt = ({ es, en }: Message): Message => ({
    es,
    en: en.replace(/(?<=["(])(\w+)\.(\w+)/g, (_, alias, field) => `${alias}.${english(field, alias)}`)
      .replace(/(?<=[{ ]')\w+(?=': )/g, (field) => english(field)),
  });
  // The help lists fields, or offers one.
  const { message, help } = diagnostic;
  const listsFields = help !== undefined && /^(there is:|did you mean)/.test(help.en);
  const offered = listsFields
    ? { ...help, en: help.en.replace(/\w+/g, (word) => english(word)) }
    : help && respelt(help);
  return { ...diagnostic, message: respelt(message), ...offered && { help: offered } };
}
