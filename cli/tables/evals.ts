import type { Verb } from "../verb.ts";

export const EVAL_VERBS: readonly Verb[] = [];
