import type { Verb } from "../verb.ts";

export const CODE_MUTATION_VERBS: readonly Verb[] = [];
