/** Which tests passed which probe, in one run. */
import { textOrNothing } from "../../../../app/system/files.ts";
import type { Edit } from "../../../../profiles/site.ts";
import type { Mutant, Target } from "../../targets.ts";
import { labelOf, type Listener, reporting } from "../../variants.ts";
import type { Changes, Workspace } from "../workspace.ts";

/** Stand for a test's number, while the project loads and between two tests. */
export const ON_IMPORT = -2;
export const BETWEEN_TESTS = -1;

export function withProbes(workspace: Workspace): Changes {
  const groups = [...Map.groupBy(workspace.plan.mutants, ({ target }) => target)];
  return new Map(groups.map(([target, mutants]) => {
    const [definition, ...probes] = reporting(workspace, target, mutants.map(({ site }) => site));
    return [target, target.source.edited([definition, hostsProbe(workspace, target), ...probes])];
  }));
}

/** In the host's own process its probe is used, which is quicker and reports anew in each test. */
function hostsProbe(listener: Listener, target: Target): Edit {
  const at = target.found.definitionAt;
  const maker = `__import__("sys").__dict__.get("_oracle_probe_for", lambda _: _oracle_probe)`;
  return { start: at, end: at, text: `_oracle_probe = ${maker}(b"${labelOf(listener, target)}")\n` };
}

export class Reach {
  readonly #byProbe = new Map<string, Set<number>>();

  constructor(readonly listener: Listener) {
    let running = ON_IMPORT;
    for (const line of textOrNothing(listener.sink).split("\n")) {
      if (line.startsWith("#")) running = Number(line.slice(1));
      else this.#byProbe.getOrInsertComputed(line, () => new Set()).add(running);
    }
  }

  /** A test started a Python that imports the user's tree, where there is no probe and no mutant. */
  get hasStrayed(): boolean {
    return this.#byProbe.has("strayed");
  }

  at(target: Target, probe: number): ReadonlySet<number> {
    return this.#byProbe.get(labelOf(this.listener, target) + probe) ?? new Set();
  }

  of({ target, site }: Mutant): ReadonlySet<number> {
    return this.at(target, site.probe);
  }
}
