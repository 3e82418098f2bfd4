/** What a case demands of its answer. */
import { type Fields, flag, group, isMapping, number, texts } from "./fields.ts";
import { messages } from "./messages.ts";
import { fold } from "./terms.ts";

export const DEMANDS = {
  expect: { must_contain_any: texts, forbid_contains: texts, cite_required: flag },
  trajectory: { required_tools: texts, forbidden_tools: texts, max_steps: number },
};
const SECTIONS = { expect: group(DEMANDS.expect), trajectory: group(DEMANDS.trajectory) };

export interface Demands {
  readonly must_contain_any: readonly string[];
  readonly forbid_contains: readonly string[];
  readonly cite_required: boolean;
  readonly required_tools: readonly string[];
  readonly forbidden_tools: readonly string[];
  readonly max_steps?: number;
}

const LISTS = [
  ["expect", "must_contain_any"],
  ["expect", "forbid_contains"],
  ["trajectory", "required_tools"],
  ["trajectory", "forbidden_tools"],
] as const;

export function demandsOf(fields: Fields): Demands {
  const demands = writtenDemands(fields);
  for (const [section, key] of LISTS) {
    // To forbid a space is to ask for one word.
    const isEmpty = (term: string): boolean =>
      !/[!-~]/.test(term) && (key === "forbid_contains" ? fold(term) : fold(term).trim()) === "";
    if (demands[key].some(isEmpty)) throw fields.fault([], messages.emptyTerm(`${section}.${key}`));
  }
  return demands;
}

function writtenDemands(fields: Fields): Demands {
  const plain = plainDemands(fields.data.expect ?? {}, fields.data.trajectory ?? {});
  if (plain) return plain;
  const { expect, trajectory } = fields.read(SECTIONS);
  return { ...expect, ...trajectory };
}

/** Nearly every case needs no conversion and no message, and the schema would cost more than all of its checks. */
function plainDemands(expect: unknown, trajectory: unknown): Demands | undefined {
  if (!isMapping(expect) || !isMapping(trajectory)) return undefined;
  const { must_contain_any = [], forbid_contains = [], cite_required = false } = expect;
  const { required_tools = [], forbidden_tools = [], max_steps } = trajectory;
  if (!isTexts(must_contain_any) || !isTexts(forbid_contains) || typeof cite_required !== "boolean") return undefined;
  if (!isTexts(required_tools) || !isTexts(forbidden_tools) || !isLimit(max_steps)) return undefined;
  return { must_contain_any, forbid_contains, cite_required, required_tools, forbidden_tools, max_steps };
}

function isTexts(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((item) => typeof item === "string");
}

function isLimit(value: unknown): value is number | undefined {
  return value === undefined || (Number.isInteger(value) && (value as number) >= 0);
}
