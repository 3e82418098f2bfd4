/** The only module that knows the units library. */
import type { Decimal } from "decimal.js";
import type { MathJsInstance } from "mathjs";
// The one-file build loads in a fifth of the time that the package's thousand modules take.
import library from "mathjs/lib/browser/math.js";
import { Fault } from "../../../core/diagnostic.ts";
import { textOf } from "../arguments.ts";
import { messages } from "../messages.ts";
import { Exact } from "./exact.ts";

export interface Unit {
  readonly name: string;
  /** The power of each of `BASES`. */
  readonly powers: readonly number[];
  /** A value in SI is (value + offset) × size. Only °C and °F, standing alone, have an offset. */
  readonly size: Decimal;
  readonly offset: Decimal;
}

/** What the library's units hold beyond their declared type. */
interface Parsed {
  readonly value: number;
  readonly dimensions: readonly number[];
  readonly units: ReadonlyArray<{ readonly power: number; readonly unit: { readonly offset: number } }>;
}

const math = library as unknown as MathJsInstance;
/** In the library's order. An angle is a pure number, so that torque times rad/s is a power. */
const BASES = ["kg", "m", "s", "A", "K", "cd", "mol", "", "bit"];

/** What the library lacks. Those of the first list take SI prefixes. */
const PREFIXED = {
  cal: "4.184 J",
  var: "1 W",
  VAr: "1 W",
  Ah: "3600 C",
  lm: "1 cd",
  lx: "1 cd/m^2",
  Bq: "1 Hz",
  Gy: "1 J/kg",
  Sv: "1 J/kg",
  bps: "1 b/s",
  Nm: "1 N m",
};
const PLAIN = {
  pure: "1 rad",
  pu: "1 rad",
  sr: "1 rad",
  percent: "0.01 rad",
  ppm: "1e-6 rad",
  ppb: "1e-9 rad",
  d: "1 day",
  ha: "1 hectare",
  mph: "1 mi/h",
  inHg: "25.4 mmHg",
  inH2O: "25.4 mmH2O",
  mca: "1000 mmH2O",
  CV: "735.49875 W",
  rpm: "1 minute^-1",
};
for (const [units, prefixes] of [[PREFIXED, "short"], [PLAIN, "none"]] as const) {
  for (const [name, definition] of Object.entries(units)) {
    math.createUnit(name, { definition, prefixes }, { override: true });
  }
}

const RESPELLINGS: ReadonlyArray<readonly [RegExp, string]> = [
  // A normal cubic metre of gas, not a torque cubed.
  [/\bNm\^?[3³]/g, "m3"],
  [/[°º]\s?([CF])/g, "deg$1"],
  [/[⁻⁰¹²³⁴-⁹]+/g, "^$&"],
  [/[°º]/g, "deg"],
  [/[ΩΩ]|Ohm/g, "ohm"],
  [/[µμ]/g, "u"],
  [/%/g, "percent"],
  [/[·⋅×]/g, "*"],
  [/\*\*/g, "^"],
  [/\b(m?bar|psi)[ga]\b/g, "$1"],
  [/VAR\b/g, "var"],
  [/\bKB\b/g, "kB"],
  [/(?<=[a-zA-Z])(?<!H(?=2O))-?\d\b/g, "^$&"],
  [/^[1-]?$/, "pure"],
];

export function unitOf(given: unknown, key: string): Unit {
  const name = textOf(given, key).trim();
  const spelt = RESPELLINGS.reduce((text, [from, to]) => text.replace(from, to), name).normalize("NFKC").replaceAll(
    "−",
    "-",
  );
  const unit = parsed(spelt);
  if (!unit) throw new Fault(messages.unknownUnit(name.slice(0, 60)));
  const { value, dimensions, units } = unit;
  const offset = units.length === 1 && units[0].power === 1 ? units[0].unit.offset : 0;
  // The library multiplies in floats: 1 mL comes as 1.0000000000000002e-6.
  return { name, powers: dimensions, size: new Exact(value).toSD(15), offset: new Exact(offset) };
}

function parsed(spelt: string): Parsed | undefined {
  // The library would drop the 2 of "2 m" without a word.
  if (spelt.length > 60 || /^(?!1\s?\/)[-+\d.]/.test(spelt)) return undefined;
  try {
    const unit = math.unit(1, spelt) as unknown as Parsed;
    return Number.isFinite(unit.value) && unit.value > 0 ? unit : undefined;
  } catch {
    return undefined;
  }
}

/** In SI base units, as `kg·m^2·s^-3`; `1` for a pure number. */
export function dimensionOf(powers: readonly number[]): string {
  return BASES.flatMap((base, i) => {
    const power = Number((powers[i] ?? 0).toFixed(6));
    return base === "" || power === 0 ? [] : [power === 1 ? base : `${base}^${power}`];
  }).join("·") || "1";
}

export function converted(value: Decimal, from: Unit, to: Unit): Decimal {
  const result = value.plus(from.offset).times(from.size).div(to.size);
  // Sizes have 15 digits, so more would be noise: 100 °C must be 212 °F.
  return from.size.eq(to.size) && from.offset.eq(to.offset) ? value : result.toSD(13).minus(to.offset);
}
