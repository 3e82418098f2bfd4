import { problem } from "./diagnostic.ts";
import { brief } from "./display.ts";
import { messages } from "./measure/messages.ts";
import { failAt, nameOf, nodeOf } from "./measure/shape.ts";
import type { Row, Sensors } from "./reflection/relations.ts";
import { isNode, type Json } from "./value.ts";
import { MEASURE_ID } from "./vocabulary.ts";

/** Something that the product owes, and how much of it measures see. */
export interface ProductRequirement {
  readonly id: string;
  readonly text: string;
  readonly source: string;
  readonly measuredBy: readonly string[];
  /** The part that no measure sees, or "". */
  readonly unmeasured: string;
}

export function checkRequirement(tree: Json): ProductRequirement {
  const node = nodeOf(tree, "", "requisito", "id, texto, …", 3, 6);
  const idAt = (id: Json, path: string): string =>
    typeof id === "string" && MEASURE_ID.test(id) ? id : failAt(path, messages.badId(brief(id)));
  const clause = (head: string, read = nameOf): string[] => {
    const at = node.findIndex((each) => isNode(each, head));
    return at < 0 ? [] : (node[at] as Json[]).slice(1).map((value, i) => read(value, `${at}.${i + 1}`));
  };
  const [measuredBy, [unmeasured = ""], [source = ""]] = [
    clause("medido_por", idAt),
    clause("sin_medir"),
    clause("fuente"),
  ];
  if (measuredBy.length === 0 && unmeasured === "") {
    failAt(
      "1",
      problem(
        "un requisito necesita `medido_por`, `sin_medir` o ambos",
        "a requirement needs `measured_by`, `unmeasured` or both",
      ),
    );
  }
  return { id: idAt(node[1], "1"), text: nameOf(clause("texto")[0], "2"), source, measuredBy, unmeasured };
}

export function coverageOf({ measuredBy, unmeasured }: ProductRequirement): "total" | "parcial" | "ninguna" {
  return measuredBy.length === 0 ? "ninguna" : unmeasured === "" ? "total" : "parcial";
}

export function requirementSensors(requirements: readonly ProductRequirement[]): Sensors {
  const row = (each: ProductRequirement): Row => ({
    requisito: each.id,
    texto: each.text,
    fuente: each.source,
    medidas: each.measuredBy.length,
    cobertura: coverageOf(each),
    sin_medir: each.unmeasured,
  });
  return {
    requisito_declarado: () => requirements.map(row),
    requisito_medido_por: () =>
      requirements.flatMap(({ id, measuredBy }) => measuredBy.map((medida) => ({ requisito: id, medida }))),
  };
}
