import { VERDICT_WORDS } from "../../app/verdict/decide.ts";
import type { Observation } from "../../app/verdict/model.ts";
import { CATALOG, type Rows } from "../../catalogs/policy/embedded.ts";
import type { Sensed } from "../../report/model.ts";

/** What a check saw, and what it has to say whatever the verdict. */
export type Seen = { readonly facts: Rows } & Pick<Observation, "without" | "idle"> & Pick<Sensed, "lines" | "json">;

export function observationOf({ lines, json, ...sensed }: Seen): Observation {
  const tell: Observation["tell"] = ({ exitCode }) => ({ lines, json: { verdict: VERDICT_WORDS[exitCode], ...json } });
  return { kind: "observation", catalog: CATALOG, ...sensed, tell };
}
