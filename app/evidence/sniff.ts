/** The format of a text whose name does not say it. */
import { type Format, formatNamed } from "./format.ts";

export function formatByText(sample: string): Format {
  const start = sample.trimStart();
  if (/^[[{]/.test(start)) return formatNamed("json");
  const firstLine = start.split("\n").find((line) => !line.startsWith("#")) ?? "";
  return formatNamed(/^(---|%YAML|- |[\w-]+:( [^,;\t]*)?\r?$)/.test(firstLine) ? "yaml" : "csv");
}
