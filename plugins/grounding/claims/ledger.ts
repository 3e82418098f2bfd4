/** Gathers the rows of a list of claims. One that cannot be read is a row too, and the others are still checked. */
import type { Decimal } from "decimal.js";
import type { Relations } from "../../../catalogs/grounding/embedded.ts";
import { diagnosticsOf, type Message } from "../../../core/diagnostic.ts";
import { worded } from "../../../report/messages.ts";
import { listOf, type Members, objectOf } from "../arguments.ts";
import { messages } from "../messages.ts";
import { type Comparison, comparison } from "../observation.ts";
import { type Claimed, shown } from "./exact.ts";

type Relation = "cuenta_afirmada" | "dimension_afirmada" | "senal_escalada";

const LONGEST_LABEL = 120;

/** Never infinite, and zero only if it is. */
function float(value: Decimal): number {
  return value.isZero() ? 0 : Math.min(Math.max(value.toNumber(), Number.MIN_VALUE), Number.MAX_VALUE);
}

export class Ledger {
  readonly #facts: { [Name in keyof Relations]?: Relations[Name][] } = { afirmacion_declarada: [] };
  readonly #lines: Message[] = [];
  /** Of the claim that is being checked. */
  label = "";

  constructor(relations: readonly Relation[]) {
    for (const relation of relations) this.#facts[relation] = [];
  }

  each(list: unknown, name: string, check: (entry: Members) => void): void {
    for (const [i, entry] of listOf(list ?? [], name).entries()) {
      const label = (entry as { label?: unknown } | null)?.label;
      this.one(
        typeof label === "string" && label !== "" ? label : `${name}[${i}]`,
        name,
        () => check(objectOf(entry, this.label)),
      );
    }
  }

  one(label: string, clase: string, check: () => void): void {
    this.label = label.slice(0, LONGEST_LABEL);
    let defecto = "";
    try {
      check();
    } catch (error) {
      const [fault] = diagnosticsOf(error);
      // Always in one language, since it is a fact.
      defecto = fault.message.es;
      this.#lines.push(messages.unchecked(this.label, worded(fault)));
    }
    this.#facts.afirmacion_declarada!.push({ etiqueta: this.label, clase, defecto });
  }

  add<Name extends Relation>(relation: Name, row: Omit<Relations[Name], "etiqueta">, line: Message): void {
    this.#facts[relation]!.push({ etiqueta: this.label, ...row } as Relations[Name]);
    this.#lines.push(line);
  }

  close(): Comparison {
    return comparison(this.#facts, this.#lines);
  }

  compare(computed: Decimal, claimed: Claimed, unit = ""): void {
    const [calculado, afirmado] = [computed, claimed.value].map((value) => `${shown(value)} ${unit}`.trim());
    const diferencia = float(computed.minus(claimed.value).abs());
    this.add(
      "cuenta_afirmada",
      { calculado, afirmado, diferencia, tolerancia: float(claimed.tolerance) },
      messages.computed(this.label, calculado, afirmado),
    );
  }
}
