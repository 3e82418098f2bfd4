import type { Verb } from "../verb.ts";

export const GITHUB_VERBS: readonly Verb[] = [];
