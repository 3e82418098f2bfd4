import type { Verb } from "../verb.ts";

export const GATE_VERBS: readonly Verb[] = [];
