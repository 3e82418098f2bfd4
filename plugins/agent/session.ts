/** What the parts of one run share. A sub-agent has the same session, one level deeper and with fewer tools. */
import type { Happening } from "./events.ts";
import type { Model } from "./loop/model.ts";
import type { Hooks } from "./operator/hooks.ts";
import type { Ledger } from "./report/ledger.ts";
import type { Settings } from "./settings.ts";
import type { Shelf } from "./store/shelf.ts";
import type { Workspace } from "./store/workspace.ts";
import type { AgentTool } from "./tools/tool.ts";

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
  readonly listener: (happening: Happening, depth: number) => void;
}

export function tell({ listener, depth }: Session, happening: Happening): void {
  listener(happening, depth);
}
