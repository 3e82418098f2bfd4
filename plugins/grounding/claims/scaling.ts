/** `check_scaling`: a signal such as 4-20 mA, mapped onto the range that it stands for. */
import type { Decimal } from "decimal.js";
import { Fault } from "../../../core/diagnostic.ts";
import { argumentsOf, entryOf, listOf, type Members, objectOf, textOf, wrong } from "../arguments.ts";
import { messages } from "../messages.ts";
import type { Comparison } from "../observation.ts";
import { claimedOf, Exact, numberOf, raised, shown } from "./exact.ts";
import { Ledger } from "./ledger.ts";
import { converted, unitOf } from "./unit.ts";
import { compareDimensions } from "./units.ts";

interface Range {
  readonly min: Decimal;
  readonly max: Decimal;
  readonly unit: string;
}

const unitNameOf = ({ unit }: Members, name: string): string => textOf(unit, `${name}.unit`).trim().slice(0, 60);

function rangeOf(given: unknown, name: string): Range {
  const range = objectOf(given, name);
  return {
    min: numberOf(range.min, `${name}.min`),
    max: numberOf(range.max, `${name}.max`),
    unit: unitNameOf(range, name),
  };
}

/** A unit that is spelt alike on both sides need not be known: pH, NTU, counts. */
function inUnit(ledger: Ledger, value: Decimal, from: string, to: string): Decimal | undefined {
  if (from === to) return value;
  const [source, target] = [from, to].map((name) => unitOf(name, "unit"));
  return compareDimensions(ledger, source, target) ? converted(value, source, target) : undefined;
}

function check(ledger: Ledger, scaling: Members): void {
  const input = objectOf(scaling.input, "input");
  const transfer = scaling.transfer ?? "linear";
  const from = rangeOf(scaling.input_range, "input_range");
  const to = rangeOf(scaling.output_range, "output_range");
  const result = (scaling.result ?? undefined) === undefined ? undefined : objectOf(scaling.result, "result");
  if (transfer !== "linear" && transfer !== "sqrt") wrong("transfer", messages.types.transfer, transfer);
  if (from.min.eq(from.max)) throw new Fault(messages.noSpan());
  const signal = inUnit(ledger, numberOf(input.value, "input.value"), unitNameOf(input, "input"), from.unit);
  if (!signal) return;

  const share = signal.minus(from.min).div(from.max.minus(from.min));
  const isMapped = share.gte(0) && share.lte(1);
  const output = isMapped &&
    (transfer === "sqrt" ? raised(share, new Exact(0.5)) : share).times(to.max.minus(to.min)).plus(to.min);
  const reading = `${shown(signal)} ${from.unit}`;
  const range = `${shown(from.min)}–${shown(from.max)} ${from.unit}`;
  ledger.add(
    "senal_escalada",
    {
      valor: signal.toNumber(),
      minimo: Exact.min(from.min, from.max).toNumber(),
      maximo: Exact.max(from.min, from.max).toNumber(),
      unidad: from.unit,
      con_resultado: result !== undefined,
    },
    output
      ? messages.reading(ledger.label, reading, range, `${shown(output)} ${to.unit}`)
      : messages.outOfRange(ledger.label, reading, range),
  );
  if (!result || !output) return;

  const claimed = claimedOf(result.value, "result.value");
  const unit = unitNameOf(result, "result");
  const computed = inUnit(ledger, output, to.unit, unit);
  if (computed) ledger.compare(computed, claimed, unit);
}

export function observe(given: unknown): Comparison {
  const scalings = listOf(argumentsOf(given, ["scalings"]).scalings, "scalings");
  const ledger = new Ledger(["senal_escalada", "dimension_afirmada", "cuenta_afirmada"]);
  ledger.each(scalings, "scalings", (entry) => check(ledger, entryOf(entry, ledger.label, ["result", "transfer"])));
  return ledger.close();
}
