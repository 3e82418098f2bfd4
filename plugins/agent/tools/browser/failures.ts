/** The failed checks of a run's pages, each kept until a later check makes up for it. */
import { sha256 } from "../../../../app/system/hash.ts";
import type { Workspace } from "../../store/workspace.ts";

/** Stands for any page that is no file of the workspace, such as a draft given as text. */
const ELSEWHERE = "";

export interface Check {
  /** Its path in the workspace. */
  readonly page?: string;
  readonly asserts: boolean;
}

interface Failure {
  readonly asserted: boolean;
  /** The workspace as it was when the page threw an error, which it still has while nothing changes. */
  readonly threwIn?: string;
}

function digestOf(workspace: Workspace): string {
  return sha256(workspace.files().map(({ path }) => `${path} ${sha256(workspace.read(path))}`).join("\n"));
}

export class FailedChecks {
  readonly #byPage = new Map<string, Failure>();

  failed({ page, asserts }: Check, workspace: Workspace, hasThrown = false): void {
    const earlier = this.#byPage.get(page ?? ELSEWHERE);
    this.#byPage.set(page ?? ELSEWHERE, {
      asserted: asserts || earlier?.asserted === true,
      threwIn: hasThrown && page !== undefined ? digestOf(workspace) : earlier?.threwIn,
    });
  }

  passed({ page, asserts }: Check, workspace: Workspace): void {
    const paths = workspace.files().map(({ path }) => path);
    for (const [name, { asserted, threwIn }] of this.#byPage) {
      // That a page loads does not make up for what it failed to do.
      if (asserted && !asserts) continue;
      const isMended = name === page && (threwIn === undefined || threwIn !== digestOf(workspace));
      if (isMended || !paths.includes(name)) this.#byPage.delete(name);
    }
  }

  get areMended(): boolean {
    return this.#byPage.size === 0;
  }

  get pages(): string[] {
    return [...this.#byPage.keys()].filter((name) => name !== ELSEWHERE);
  }
}
