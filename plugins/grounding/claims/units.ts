/** `check_units`: the dimensions of sums and products, and the value of a product with its prefixes. */
import type { Decimal } from "decimal.js";
import { argumentsOf, entryOf, filledListOf, type Members, objectOf, wrong } from "../arguments.ts";
import { messages } from "../messages.ts";
import type { Comparison } from "../observation.ts";
import { bounded, claimedOf, Exact, numberOf, raised } from "./exact.ts";
import { Ledger } from "./ledger.ts";
import { converted, dimensionOf, type Unit, unitOf } from "./unit.ts";

interface Factor {
  readonly members: Members;
  readonly unit: Unit;
  readonly power: Decimal;
}

/** Records both dimensions, and tells whether values in the two units can be compared at all. */
export function compareDimensions(
  ledger: Ledger,
  found: Unit,
  expected: Unit,
  describe = ({ powers }: Unit) => dimensionOf(powers),
): boolean {
  const [dimension, dimension_esperada] = [found, expected].map((unit) => describe(unit));
  ledger.add(
    "dimension_afirmada",
    { unidad: found.name, dimension, unidad_esperada: expected.name, dimension_esperada },
    messages.dimensions(ledger.label, `${found.name} [${dimension}]`, `${expected.name} [${dimension_esperada}]`),
  );
  return dimension === dimension_esperada;
}

/** Temperatures that start from different zeros do not add up. */
function withOrigin({ powers, offset }: Unit): string {
  return offset.isZero() ? dimensionOf(powers) : `${dimensionOf(powers)}+${offset}`;
}

function factorsOf(given: unknown): Factor[] {
  return filledListOf(given, "factors").map((entry) => {
    const members = typeof entry === "string" ? { unit: entry } : entryOf(entry, "factors[]", ["power"]);
    const power = numberOf(members.power ?? 1, "power");
    if (power.abs().gt(100)) wrong("power", messages.types.power, members.power);
    return { members, unit: unitOf(members.unit, "unit"), power };
  });
}

/** In a product, a temperature is a difference of temperatures. */
function productOf(factors: readonly Factor[]): Unit {
  if (factors.length === 1 && factors[0].power.eq(1)) return factors[0].unit;
  const names = factors.map(({ unit, power }) => power.eq(1) ? unit.name : `(${unit.name})^${power}`);
  return {
    name: names.join(" · ").slice(0, 200),
    powers: factors[0].unit.powers.map((_, i) =>
      factors.reduce((sum, { unit, power }) => sum + unit.powers[i] * power.toNumber(), 0)
    ),
    size: factors.reduce((size, { unit, power }) => bounded(size.times(raised(unit.size, power))), new Exact(1)),
    offset: new Exact(0),
  };
}

function checkQuantity(ledger: Ledger, { result, factors: given }: Members): void {
  const factors = factorsOf(given);
  const product = productOf(factors);
  const stated = objectOf(result, "result");
  const unit = unitOf(stated.unit, "result.unit");
  const claimed = claimedOf(stated.value, "result.value");
  const value = factors.reduce(
    (all, { members, power }) => bounded(all.times(raised(numberOf(members.value, "value"), power))),
    new Exact(1),
  );
  const target = product === factors[0].unit ? unit : { ...unit, offset: new Exact(0) };
  if (compareDimensions(ledger, product, unit)) ledger.compare(converted(value, product, target), claimed, unit.name);
}

export function observe(given: unknown): Comparison {
  const args = argumentsOf(given, ["sums", "equations", "quantities"]);
  const ledger = new Ledger(["dimension_afirmada", "cuenta_afirmada"]);
  ledger.each(args.sums, "sums", ({ terms }) => {
    const [first, ...others] = filledListOf(terms, "terms").map((term) => unitOf(term, "terms[]"));
    for (const term of others.length > 0 ? others : [first]) compareDimensions(ledger, term, first, withOrigin);
  });
  ledger.each(args.equations, "equations", ({ result, factors }) => {
    compareDimensions(ledger, productOf(factorsOf(factors)), unitOf(result, "result"));
  });
  ledger.each(args.quantities, "quantities", (entry) => checkQuantity(ledger, entry));
  return ledger.close();
}
