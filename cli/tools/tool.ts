import type { Project } from "../../app/project/project.ts";
import type { Lang } from "../../core/diagnostic.ts";
import type { JsonObject } from "../../core/value.ts";
import type { ProviderSettings } from "../../app/providers/mod.ts";
import type { Context } from "../../app/plugin/plugin.ts";

export type Schema = Readonly<Record<string, unknown>>;

/** Plain JavaScript, in which a whole number is an integer; or, further in, the engine's own values. */
export type Answer = Readonly<Record<string, unknown>>;

/** What one call may use. */
export interface Call {
  readonly root: string;
  readonly lang: Lang;
  /** The model that the operator chose. */
  readonly provider: ProviderSettings;
  readonly context: Context;
  readonly signal: AbortSignal;
  /** The arguments with integers and floats told apart. */
  exact(): JsonObject;
  /** The path as an absolute one. It is refused if it, or a link on the way, leaves the root. */
  inside(path: string): string;
  /** As it is on disk now. */
  project(): Promise<Project>;
  projectIfAny(): Promise<Project | undefined>;
}

export interface Tool {
  readonly name: string;
  /** For a model to read, so in English. */
  readonly description: string;
  readonly inputSchema: Schema;
  /** Anything but `reads` is told to the client; `runs` also needs the operator's flag. */
  readonly effect: "reads" | "writes" | "runs";
  run(args: never, call: Call): Answer | Promise<Answer>;
}

export { CodedFault } from "../../app/refusal.ts";

export function text(description?: string): Schema {
  return { type: "string", description };
}

/** A closed object. A name that ends in `?` is optional. */
export function takes(properties: Readonly<Record<string, Schema>> = {}): Schema {
  const names = Object.keys(properties);
  return {
    type: "object",
    additionalProperties: false,
    required: names.filter((name) => !name.endsWith("?")),
    properties: Object.fromEntries(names.map((name) => [name.replace(/\?$/, ""), properties[name]])),
  };
}
