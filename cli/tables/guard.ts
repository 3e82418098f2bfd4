import type { Verb } from "../verb.ts";

export const GUARD_VERBS: readonly Verb[] = [];
