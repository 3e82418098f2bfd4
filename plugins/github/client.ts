/** GitHub's REST API through `gh`, which holds the credentials. Offline, it writes down each change in place of making it. */
import { supervise } from "../../app/system/supervise.ts";
import { Fault, type Message } from "../../core/diagnostic.ts";
import { addAll } from "../../core/lists.ts";
import type { TextLine } from "../../report/model.ts";
import { joined } from "../../report/messages.ts";
import { messages } from "./messages.ts";

const PAGE_SIZE = 100;
const MOST_PAGES = 1000;
const SECONDS = 60;

type Body = Readonly<Record<string, unknown>>;

class GitHubError extends Fault {
  constructor(readonly status: number, request: string, readonly detail: string) {
    super(messages.refused(request, detail, status));
  }
}

export function isRefusal(error: unknown, status: number): boolean {
  return error instanceof GitHubError && error.status === status;
}

/** GitHub answers 403 to a spent rate limit too. */
export function isReadOnly(error: unknown): boolean {
  return error instanceof GitHubError && error.status === 403 && !/rate limit/i.test(error.detail);
}

/** For `catch`: a refusal with this status is taken for no reply. */
export function ignoring(status: number): (error: unknown) => Promise<never> | undefined {
  return (error) => isRefusal(error, status) ? undefined : Promise.reject(error);
}

export class GitHub {
  /** What was done, or would have been. */
  readonly log: TextLine[] = [];

  constructor(readonly isOnline: boolean) {}

  /** Offline, nothing is known to exist. */
  async get<T>(path: string): Promise<T | undefined> {
    return this.isOnline ? await request<T>("GET", path) : undefined;
  }

  async list<T>(path: string): Promise<T[]> {
    const all: T[] = [];
    for (let page = 1; page <= MOST_PAGES; page++) {
      const query = `${path.includes("?") ? "&" : "?"}per_page=${PAGE_SIZE}&page=${page}`;
      const items = await this.get<T[]>(path + query) ?? [];
      if (!Array.isArray(items)) break;
      all.push(...items);
      if (items.length < PAGE_SIZE) return all;
    }
    throw new Fault(messages.oddReply(`GET ${path}`));
  }

  async change<T>(what: Message, method: string, path: string, body?: Body): Promise<T | undefined> {
    const reply = this.isOnline ? await request<T>(method, path, body) : undefined;
    this.note(what);
    if (!this.isOnline && typeof body?.body === "string") {
      addAll(this.log, body.body.trimEnd().split("\n").map((line) => `    ${line}`));
    }
    return reply;
  }

  note(what: Message): void {
    this.log.push(joined(this.isOnline ? "✓ " : messages.would, what));
  }
}

/** The body goes on standard input, so that no text of a user's is ever read as a flag or a file name. */
async function request<T>(method: string, path: string, body?: Body): Promise<T | undefined> {
  const command = ["gh", "api", "--method", method, path, ...body ? ["--input", "-"] : []];
  const { ending, code, stdout, stderr } = await supervise(command, {
    input: body && JSON.stringify(body),
    env: { GH_PROMPT_DISABLED: "1", GH_NO_UPDATE_NOTIFIER: "1", NO_COLOR: "1", CLICOLOR_FORCE: "0" },
    seconds: SECONDS,
    outputLimit: 1 << 26,
  }).catch((error) => Promise.reject(error instanceof Fault ? new Fault(messages.noGh()) : error));
  if (code !== 0) {
    // `gh` exits 4 when it has no credentials.
    const status = code === 4 ? 401 : Number(/\(HTTP (\d+)\)/.exec(stderr)?.[1] ?? 0);
    throw new GitHubError(status, `${method} ${path}`, stderr.trim().split("\n")[0] || ending);
  }
  try {
    return stdout.trim() === "" ? undefined : JSON.parse(stdout);
  } catch {
    throw new Fault(messages.oddReply(`${method} ${path}`));
  }
}
