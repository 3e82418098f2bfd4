import { VERDICT_WORDS } from "../../app/verdict/decide.ts";
import type { Observation } from "../../app/verdict/model.ts";
import { CATALOG, type Rows } from "../../catalogs/policy/embedded.ts";
import type { Sensed } from "../../report/model.ts";

/** What a check saw, and what it has to say whatever the verdict. */
export type Seen = { readonly facts: Rows } & Pick<Observation, "without"> & Pick<Sensed, "lines" | "json">;

export function observationOf({ facts, without, lines, json }: Seen): Observation {
  const tell: Observation["tell"] = ({ exitCode }) => ({ lines, json: { verdict: VERDICT_WORDS[exitCode], ...json } });
  return { kind: "observation", catalog: CATALOG, facts, without, tell };
}
