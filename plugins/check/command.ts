import type { InputOf } from "../../app/plugin/params.ts";
import type { Context, Outcome } from "../../app/plugin/plugin.ts";
import { CATALOG } from "../../catalogs/check/embedded.ts";
import type { Row } from "../../app/verdict/model.ts";
import { readChange } from "./change.ts";
import { findFork } from "./fork.ts";
import type { CHECK_INPUT } from "./input.ts";
import { SENSORS } from "./sensors/mod.ts";

export async function checkChange(input: InputOf<typeof CHECK_INPUT>, context: Context): Promise<Outcome> {
  const { root, base, fork } = await findFork(context.root, input.base);
  const change = await readChange(root, base, fork);
  const facts: Record<string, Row[]> = {};
  for (const rows of await Promise.all(SENSORS.map((sensor) => sensor(change)))) {
    for (const [relation, more] of Object.entries(rows)) (facts[relation] ??= []).push(...more);
  }
  return { kind: "observation", catalog: CATALOG, facts };
}
