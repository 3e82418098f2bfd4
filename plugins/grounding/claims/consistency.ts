/** `check_consistency`: sums, partitions and percentages. */
import type { Decimal } from "decimal.js";
import { argumentsOf, listOf } from "../arguments.ts";
import type { Comparison } from "../observation.ts";
import { claimedOf, divisor, Exact, numberOf } from "./exact.ts";
import { Ledger } from "./ledger.ts";

/** The parts are a list, or an object by name. */
function sumOf(parts: unknown, name: string): Decimal {
  const entries = Object.entries(typeof parts === "object" && parts !== null ? parts : listOf(parts, name));
  return entries.reduce((sum, [key, part]) => sum.plus(numberOf(part, `${name}[${key.slice(0, 40)}]`)), new Exact(0));
}

export function observe(given: unknown): Comparison {
  const args = argumentsOf(given, ["sums", "partitions", "percentages"]);
  const ledger = new Ledger(["cuenta_afirmada"]);
  ledger.each(args.sums, "sums", ({ total, parts }) => {
    ledger.compare(sumOf(parts, "parts"), claimedOf(total, "total"));
  });
  ledger.each(args.partitions, "partitions", ({ whole, groups }) => {
    ledger.compare(sumOf(groups, "groups"), claimedOf(whole, "whole"));
  });
  ledger.each(args.percentages, "percentages", ({ part, whole, claimed_pct }) => {
    const share = numberOf(part, "part").times(100).div(divisor(numberOf(whole, "whole")));
    ledger.compare(share, claimedOf(claimed_pct, "claimed_pct", 0), "%");
  });
  return ledger.close();
}
