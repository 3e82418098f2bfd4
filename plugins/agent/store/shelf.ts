/** The skills and modules that the agent has made. The record is outside the workspace, and binds each to a hash. */
import { join } from "node:path";
import { entryAt, readSource, usingFile } from "../../../app/system/files.ts";
import { replaceFile } from "../../../app/system/writing.ts";
import { sha256 } from "../../../app/system/hash.ts";
import { Fault } from "../../../core/diagnostic.ts";
import type { Standing } from "../events.ts";
import { isMapping, parsedJson } from "../loose.ts";
import { messages } from "../messages.ts";
import type { Language } from "../report/literals.ts";
import { openLock } from "./places.ts";
import { persistentFolder } from "./workspace.ts";

const SCHEMA = "oracle.habilidades/v1";

export interface Candidate {
  readonly kind: "skill" | "module";
  /** A module's is its file's. */
  readonly name: string;
  readonly description: string;
  readonly language: Language;
  readonly code: string;
  readonly privileges: readonly string[];
  /** A skill's, with an example of each. */
  readonly parameters: Readonly<Record<string, unknown>>;
}

export interface Learnt extends Candidate {
  /** Of what was tested. */
  readonly hash: string;
  readonly tests: "passed" | "failed" | "none";
  readonly reason: string;
  /** The hash that a person approved. */
  readonly approved?: string;
}

export function hashOf({ kind, name, description, language, code, privileges, parameters }: Candidate): string {
  return sha256(JSON.stringify([kind, name, description, language, code, privileges, parameters]));
}

const isLearnt = (item: unknown): boolean =>
  isMapping(item) && Array.isArray(item.privileges) && isMapping(item.parameters) &&
  ["kind", "name", "description", "language", "code", "hash", "tests", "reason"].every((key) =>
    typeof item[key] === "string"
  );

export class Shelf {
  readonly #path: string;

  constructor(readonly folder: string) {
    this.#path = join(folder, "skills.json");
  }

  all(): Learnt[] {
    if (!entryAt(this.#path)) return [];
    const { file, text } = readSource(this.#path);
    const stored = parsedJson(text);
    const items = isMapping(stored) && stored.schema === SCHEMA ? stored.items : undefined;
    if (!Array.isArray(items) || !items.every(isLearnt)) throw new Fault({ ...messages.badShelf(SCHEMA), file });
    return items;
  }

  usable(kind: Learnt["kind"]): Learnt[] {
    return this.all().filter((item) => item.kind === kind && this.standingOf(item) === "active");
  }

  standingOf(item: Learnt): Standing {
    if (hashOf(item) !== item.hash || item.kind === "module" && this.#moduleText(item.name) !== item.code) {
      return "changed";
    }
    if (item.tests !== "passed") return item.tests === "none" ? "untested" : "failed";
    return item.privileges.length > 0 && item.approved !== item.hash ? "waiting" : "active";
  }

  #moduleText(name: string): string | undefined {
    const path = join(persistentFolder(this.folder), name);
    return entryAt(path)?.isFile ? usingFile(path, () => new TextDecoder().decode(Deno.readFileSync(path))) : undefined;
  }

  change(changed: (items: Learnt[]) => Learnt[]): void {
    using lock = openLock(this.#path);
    lock.lockSync(true);
    replaceFile(this.#path, `${JSON.stringify({ schema: SCHEMA, items: changed(this.all()) }, null, 2)}\n`);
  }
}
