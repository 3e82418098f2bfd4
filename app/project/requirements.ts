import type { Diagnostic } from "../../core/diagnostic.ts";
import type { ProductRequirement } from "../../core/requirement.ts";
import { type Loaded, loadRequirement } from "../../dsl/load.ts";
import { loadUnique } from "./loading.ts";
import { messages } from "./messages.ts";
import { ownSources } from "./sources.ts";

export function loadRequirements(root: string, faults: Diagnostic[]): Loaded<ProductRequirement>[] {
  const loader = {
    load: loadRequirement,
    nameOf: ({ id }: ProductRequirement) => id,
    repeated: messages.repeatedRequirement,
    namesItsFile: true,
  };
  return [...loadUnique(ownSources(root, "requirements", faults), faults, loader).values()];
}
