import type { Verb } from "../verb.ts";

export const AGENT_VERBS: readonly Verb[] = [];
