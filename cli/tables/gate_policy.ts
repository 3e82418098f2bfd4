import type { Verb } from "../verb.ts";

export const POLICY_VERBS: readonly Verb[] = [];
