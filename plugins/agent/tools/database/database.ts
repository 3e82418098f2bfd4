/** What the two engines have in common. */
import { supervise, type Supervised } from "../../../../app/system/supervise.ts";
import { Fault } from "../../../../core/diagnostic.ts";
import { messages } from "./messages.ts";

export interface Answer {
  readonly columns: readonly string[];
  /** One more than was asked for, if there are more. */
  readonly rows: readonly (readonly string[])[];
  /** As the engine tells it, and not by the query's words. */
  readonly readsTable: boolean;
}

export interface Limits {
  readonly rows: number;
  readonly seconds: number;
  readonly mebibytes: number;
  readonly signal?: AbortSignal;
}

export interface Database {
  readonly title: string;
  /** Gives the name of each table and view, and the names of its columns as one text. */
  readonly schemaQuery: string;
  /** One statement, in a session of its own that can change nothing. */
  query(sql: string, limits: Limits): Promise<Answer>;
}

export interface Client {
  readonly words: readonly string[];
  readonly env: Readonly<Record<string, string>>;
  readonly clearEnv?: boolean;
  readonly input: string;
  /** Beyond the query's time, for starting and connecting. */
  readonly graceSeconds: number;
}

const MOST_BYTES = 1 << 22;

/** A client that passes a limit is killed. */
export async function runClient(client: Client, { seconds, mebibytes, signal }: Limits): Promise<Supervised> {
  const bounds = { seconds: seconds + client.graceSeconds, memoryLimit: mebibytes * 2 ** 20, outputLimit: MOST_BYTES };
  const ran = await supervise(client.words, { ...client, ...bounds, signal });
  signal?.throwIfAborted();
  if (ran.ending === "timeout") throw new Fault(messages.timedOut(seconds));
  if (ran.isOverMemory || ran.isTruncated) throw new Fault(messages.tooLarge());
  return ran;
}
