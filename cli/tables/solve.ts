import type { Verb } from "../verb.ts";

export const SOLVE_VERBS: readonly Verb[] = [];
