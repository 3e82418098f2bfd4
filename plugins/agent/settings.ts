/** What the operator chooses for a run. The model has no say in any of it. */
import * as v from "valibot";
import { misuse } from "../../app/plugin/params.ts";
import { refusing } from "../../app/refusal.ts";
import { checked } from "../../app/settings/check.ts";
import { atLeast, mapping, oneOf } from "../../app/settings/schemas.ts";
import type { Lang } from "../../core/diagnostic.ts";
import type { AgentEvent, Preset } from "./events.ts";
import { messages } from "./messages.ts";

export interface AgentOptions {
  /** `coder` unless given. */
  readonly preset?: Preset;
  /** Files put in the workspace, by name. */
  readonly attachments?: Readonly<Record<string, string | Uint8Array>>;
  /** `run` unless given. */
  readonly workspaceMode?: "off" | "run" | "persistent";
  /** The workspace's quota; 64 unless given. */
  readonly quotaMiB?: number;
  /** For each execution; 60 unless given. */
  readonly codeSeconds?: number;
  /** For each execution; 1024 unless given. */
  readonly memoryMiB?: number;
  /** The model's turns to act, its sub-agents' included; the preset's unless given. */
  readonly maxSteps?: number;
  /** The model's context, in tokens; 8192 unless given. */
  readonly contextSize?: number;
  /** The most tokens in one reply; a quarter of the context unless given. */
  readonly replyTokens?: number;
  /** Gives the git tools, on the repository that holds this folder. */
  readonly repository?: string;
  /** Lets them commit and push on a main branch. */
  readonly allowMain?: boolean;
  /** How many sub-agents it may start; none unless given. */
  readonly delegations?: number;
  readonly learnSkills?: boolean;
  /** Of a persistent workspace's modules; on unless false. */
  readonly harvest?: boolean;
  /** On unless false. Lessons are recalled from it. */
  readonly archive?: boolean;
  /** Where delivered files go; a new folder in `dataDir` unless given. */
  readonly deliverTo?: string;
  readonly dataDir?: string;
  readonly configDir?: string;
  /** Of the marks and notes; Spanish unless given. */
  readonly lang?: Lang;
  readonly signal?: AbortSignal;
  readonly onEvent?: (event: AgentEvent) => void;
}

interface PresetTraits {
  readonly role: string;
  readonly steps: number;
  readonly tools: readonly string[];
  /** Whether its code may change the workspace. */
  readonly writes: boolean;
  readonly git?: "read" | "write";
}

const CODE = ["execute_python", "execute_typescript"];
const READING = ["list_workspace", "read_file"];

export const PRESETS: Readonly<Record<Preset, PresetTraits>> = {
  coder: {
    role: "You are a programmer. You write code, run it, and test what you build.",
    steps: 20,
    tools: [...CODE, "run_command", ...READING, "write_file", "deliver_artifact"],
    writes: true,
    git: "write",
  },
  analyst: {
    role: "You are a data analyst. You read data with code, and print every figure that you will report.",
    steps: 15,
    tools: [...CODE, ...READING, "deliver_artifact", "check_consistency", "check_units", "check_scaling"],
    writes: true,
  },
  researcher: {
    role: "You are a researcher. You read what you were given, print the passages that matter, and change nothing.",
    steps: 15,
    tools: [...CODE, ...READING],
    writes: false,
    git: "read",
  },
  solver: {
    role: "You solve problems by computing: you enumerate, simulate or calculate with code, and print the answer.",
    steps: 15,
    tools: [...CODE, "verify_numeric"],
    writes: true,
  },
};

const DEFAULTS = {
  preset: "coder",
  workspaceMode: "run",
  quotaMiB: 64,
  codeSeconds: 60,
  memoryMiB: 1024,
  contextSize: 8192,
  delegations: 0,
  harvest: true,
  archive: true,
  lang: "es",
} as const satisfies AgentOptions;

export type Settings = AgentOptions & Required<Pick<AgentOptions, keyof typeof DEFAULTS | "maxSteps" | "replyTokens">>;

const CHECKED = mapping({
  preset: oneOf(Object.keys(PRESETS)),
  workspaceMode: oneOf(["off", "run", "persistent"]),
  quotaMiB: atLeast(0.001),
  codeSeconds: atLeast(0.001),
  memoryMiB: atLeast(1),
  maxSteps: v.optional(atLeast(1)),
  contextSize: atLeast(1024),
  replyTokens: v.optional(atLeast(16)),
}, { otherKeys: "ignore" });

export function settingsOf(options: AgentOptions): Settings {
  const given = Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined)) as AgentOptions;
  const chosen = { ...DEFAULTS, ...given };
  refusing("uso_invalido", () => checked(CHECKED, { data: chosen }));
  const quarter = Math.min(Math.floor(chosen.contextSize / 4), 8192);
  const settings = { maxSteps: PRESETS[chosen.preset].steps, replyTokens: quarter, ...chosen };
  if (settings.replyTokens > settings.contextSize / 2) misuse(messages.replyTooLong(settings.contextSize));
  if (settings.repository !== undefined && !PRESETS[settings.preset].git) misuse(messages.noGitFor(settings.preset));
  return settings;
}
