/** What the operator chooses for a run. The model has no say in any of it. */
import * as v from "valibot";
import { misuse } from "../../app/plugin/params.ts";
import { refusing } from "../../app/refusal.ts";
import { checked } from "../../app/settings/check.ts";
import { atLeast, mapping, oneOf } from "../../app/settings/schemas.ts";
import type { Lang } from "../../core/diagnostic.ts";
import type { AgentEvent, Preset } from "./events.ts";
import { messages } from "./messages.ts";
import { messages as toolMessages } from "./tools/messages.ts";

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
  /** Gives `query_database`: the path of a SQLite file, or a `postgresql://` address. */
  readonly database?: string;
  /** Gives the researcher `web_fetch`. */
  readonly web?: boolean;
  /** The private hosts, addresses and ranges that it may reach. */
  readonly webAllow?: readonly string[];
  /** With `web`, gives `web_search` on this service. */
  readonly search?: "searxng" | "brave" | "tavily" | "duckduckgo";
  /** The service's usual address unless given. */
  readonly searchUrl?: string;
  /** Lets `serve_web` open a public tunnel. */
  readonly tunnel?: boolean;
  /** With `tunnel`, it opens one though the model does not ask. */
  readonly servePublic?: boolean;
  /** How many sub-agents it may start; none unless given. */
  readonly delegations?: number;
  readonly learnSkills?: boolean;
  /** Implies `learnSkills`. A sub-task whose product is reusable can run code only as a skill. */
  readonly forceSkill?: boolean;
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
  /** The database and the web also need the operator's grant. */
  readonly tools: readonly string[];
  /** Whether its code may change the workspace. */
  readonly writes: boolean;
  readonly git?: "read" | "write";
}

const CODE = ["execute_python", "execute_typescript"];
const READING = ["list_workspace", "read_file"];
const CHECKS = ["check_consistency", "check_units", "check_scaling"];
const COMMON = [...CODE, ...READING, "deliver_artifact", ...CHECKS];
const PAGES = ["verify_web", "serve_web", "list_servers", "stop_server"];

export const PRESETS: Readonly<Record<Preset, PresetTraits>> = {
  coder: {
    role: "You are a programmer. You write code, run it, and test what you build.",
    steps: 20,
    tools: [...COMMON, "run_command", "write_file", ...PAGES],
    writes: true,
    git: "write",
  },
  analyst: {
    role: "You are a data analyst. You read data with code, and print every figure that you will report.",
    steps: 15,
    tools: [...COMMON, "query_database"],
    writes: true,
  },
  researcher: {
    role: "You are a researcher. You read your sources, print the passages of files that matter, and change nothing.",
    steps: 20,
    tools: [...COMMON, ...PAGES, "query_database", "web_fetch", "web_search"],
    writes: false,
    git: "read",
  },
  solver: {
    role: "You solve problems by computing: you enumerate, simulate or calculate with code, and print the answer.",
    steps: 20,
    tools: [...COMMON, "verify_numeric"],
    writes: true,
  },
};

const CHECKED = mapping({
  preset: v.optional(oneOf(Object.keys(PRESETS) as Preset[]), "coder"),
  workspaceMode: v.optional(oneOf(["off", "run", "persistent"]), "run"),
  quotaMiB: v.optional(atLeast(0.001), 64),
  codeSeconds: v.optional(atLeast(0.001), 60),
  memoryMiB: v.optional(atLeast(1), 1024),
  maxSteps: v.optional(atLeast(1)),
  contextSize: v.optional(atLeast(1024), 8192),
  replyTokens: v.optional(atLeast(16)),
}, { otherKeys: "ignore" });

type Filled = keyof v.InferOutput<typeof CHECKED> | "delegations" | "harvest" | "archive" | "lang";
export type Settings = AgentOptions & Required<Pick<AgentOptions, Filled>>;

export function settingsOf(options: AgentOptions): Settings {
  const { delegations = 0, harvest = true, archive = true, lang = "es" } = options;
  const chosen = refusing("uso_invalido", () => checked(CHECKED, { data: options }));
  const maxSteps = chosen.maxSteps ?? PRESETS[chosen.preset].steps;
  const replyTokens = chosen.replyTokens ?? Math.min(Math.floor(chosen.contextSize / 4), 8192);
  const learnSkills = options.learnSkills || options.forceSkill;
  const settings = { ...options, ...chosen, learnSkills, maxSteps, replyTokens, delegations, harvest, archive, lang };
  if (settings.replyTokens > settings.contextSize / 2) misuse(messages.replyTooLong(settings.contextSize));
  if (settings.repository !== undefined && !PRESETS[settings.preset].git) misuse(messages.noGitFor(settings.preset));
  if (settings.database !== undefined) requireTool(settings.preset, "query_database");
  if (settings.web || settings.search || settings.webAllow?.length) requireTool(settings.preset, "web_fetch");
  if (settings.tunnel) requireTool(settings.preset, "serve_web");
  return settings;
}

function requireTool(preset: Preset, tool: string): void {
  const owners = Object.entries(PRESETS).filter(([, { tools }]) => tools.includes(tool)).map(([name]) => name);
  if (!owners.includes(preset)) misuse(toolMessages.presetLacks(preset, tool, owners.join("|")));
}
