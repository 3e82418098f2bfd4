/** What happened in a run, its sub-agents included. Only what a program printed enters it as evidence. */
import type { Printed } from "../../../app/claims/mod.ts";
import { keyHider } from "../../../app/providers/mod.ts";
import type { Relations } from "../../../catalogs/agent/embedded.ts";
import type { SourceText } from "../../../dsl/document.ts";
import { type Language, literalsOf } from "./literals.ts";

export interface Output extends SourceText {
  /** The words and numbers that the model had written by then, which the program may only have repeated. */
  readonly authored: string;
}

/** Both streams of a program that may have run tests. */
export interface Execution extends Printed {
  readonly action: number;
  /** The workspace's code around a program that ran there: a digest of each file, by its path. */
  readonly code?: Readonly<Record<"before" | "after", ReadonlyMap<string, string>>>;
}

export interface Artifact {
  readonly path: string;
  readonly sha256: string;
}

export class Ledger {
  readonly outputs: Output[] = [];
  readonly executions: Execution[] = [];
  readonly actions: Relations["accion_de_agente"][] = [];
  readonly artifacts: Artifact[] = [];
  /** What the model was told of the last action, if that went wrong. */
  lastFailure?: string;
  /** The repository's files written since it was last verified, with their texts then and now. Unset until it is. */
  writtenSinceVerified?: Map<string, { readonly then: string; readonly now: string }>;
  steps = 0;
  delegations = 0;
  #authored = "";

  /** Notes a text of the model's that a program may get to read or to run. */
  wrote(text: string, language?: Language): void {
    this.#authored += `${language ? literalsOf(text, language) : text}\n`;
  }

  /** `typed` is text of the model's that could reach this output alone, such as a query. */
  printed(tool: string, output: string, typed = ""): void {
    if (output.trim() === "") return;
    // The critic and the writer of the report are sent it.
    const text = keyHider()(output);
    this.outputs.push({ file: `${tool}#${this.actions.length + 1}`, text, authored: this.#authored + typed });
    // The operator's own tests.
    if (tool === "git_verificar") this.executed(tool, text, { isWholeSuite: true });
  }

  rewrote(path: string, before: string, now: string): void {
    this.writtenSinceVerified?.set(path, { then: this.writtenSinceVerified.get(path)?.then ?? before, now });
  }

  executed(tool: string, text: string, known: Pick<Execution, "program" | "code" | "isWholeSuite"> = {}): void {
    const action = this.actions.length + 1;
    this.executions.push({ file: `${tool}#${action}`, text, action, ...known });
  }
}
