/** What the parts of one run share. A sub-agent has the same session, one level deeper and with fewer tools. */
import type { Tool } from "../../app/plugin/plugin.ts";
import { nowUtc } from "../../app/system/clock.ts";
import type { Message } from "../../core/diagnostic.ts";
import type { Happening } from "./events.ts";
import type { Model } from "./loop/model.ts";
import type { Members } from "./loose.ts";
import type { Hooks } from "./operator/hooks.ts";
import type { Ledger } from "./report/ledger.ts";
import type { Settings } from "./settings.ts";
import type { Archive } from "./store/archive.ts";
import type { Shelf } from "./store/shelf.ts";
import type { Workspace } from "./store/workspace.ts";

export interface Session {
  readonly settings: Settings;
  readonly model: Model;
  readonly workspace: Workspace;
  readonly hooks: Hooks;
  readonly shelf: Shelf;
  readonly ledger: Ledger;
  readonly tools: Map<string, AgentTool>;
  /** Where this run's artifacts go. */
  readonly deliveries: string;
  readonly depth: number;
  /** The step at which it must stop acting. */
  readonly lastStep: number;
  readonly archive?: Archive;
  /** The numbers of the last event. */
  readonly told: { readonly run: number; seq: number };
}

export interface ToolResult {
  readonly succeeded: boolean;
  readonly text: string | Message;
  /** Though it succeeded, earlier failures of its kind still stand. */
  readonly mendsNothing?: boolean;
}

/** A `Fault` that it throws is told to the model as a failure. */
export interface AgentTool extends Omit<Tool<Session, ToolResult>, "effect"> {
  /** A failure is mended by a later success of the same kind. With no kind, it needs no mending. */
  readonly kind?: string;
  /** Other names for its arguments, such as Moyter's, each with ours. A hook sees the value under both. */
  readonly synonyms?: Readonly<Record<string, string>>;
  /** Fills in what the model left out, so that a hook sees what will really be done. */
  complete?(args: Members): Members | Promise<Members>;
}

/** Hands the event to the archive and to the caller. */
export function tell({ archive, settings, depth, told }: Session, happening: Happening): void {
  const event = { ...happening, run: told.run, seq: ++told.seq, depth, at: nowUtc() };
  archive?.add(event);
  settings.onEvent?.(event);
}
