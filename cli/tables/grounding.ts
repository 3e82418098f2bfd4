import type { Verb } from "../verb.ts";

export const GROUNDING_VERBS: readonly Verb[] = [];
