/** What a channel remembers across restarts: a JSON file that names its format. */
import * as v from "valibot";
import { parsedJson } from "../../../app/settings/json.ts";
import { entryAt, readSource } from "../../../app/system/files.ts";
import { replaceFile } from "../../../app/system/writing.ts";
import { Fault } from "../../../core/diagnostic.ts";
import { openLock } from "../store/places.ts";
import { messages } from "./messages.ts";

export class StoredFile<State extends object> {
  constructor(
    readonly path: string,
    private readonly schema: string,
    private readonly shape: v.GenericSchema<unknown, State>,
  ) {}

  /** A file that cannot be understood is a `Fault`: taking it for an empty one would run tasks again. */
  read(): State | undefined {
    if (!entryAt(this.path)) return undefined;
    const data = parsedJson(readSource(this.path).text);
    const state = v.safeParse(this.shape, data);
    if (state.success && v.is(v.object({ schema: v.literal(this.schema) }), data)) return state.output;
    throw new Fault(messages.otherFormat(this.path, this.schema));
  }

  write(state: State): void {
    replaceFile(this.path, `${JSON.stringify({ schema: this.schema, ...state }, null, 2)}\n`);
  }

  /** Held until it is disposed of, or the process ends. Nothing, if another process has it. */
  tryLock(): Disposable | undefined {
    const lock = openLock(this.path);
    if (lock.tryLockSync(true)) return lock;
    lock.close();
    return undefined;
  }
}
