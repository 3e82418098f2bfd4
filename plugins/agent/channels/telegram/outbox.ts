/** A result as messages, and their sending at the pace that Telegram allows. */
import { entryAt, usingFile } from "../../../../app/system/files.ts";
import type { Lang } from "../../../../core/diagnostic.ts";
import { isVerified, type RunResult } from "../../service/result.ts";
import { piecesOf } from "../cutting.ts";
import { words } from "../messages.ts";
import { verdictText } from "../verdict.ts";
import { pause } from "../waiting.ts";
import { type BotApi, CallFailed } from "./api.ts";
import type { Outgoing, Place } from "./state.ts";

/** Of the 4096 that a message may have, the rest is for its heading. */
const LONGEST_PIECE = 4000;
const LARGEST_FILE = 50_000_000;

const isGroup = ({ chat }: Place): boolean => chat < 0;

/** The verdict comes first, and each later piece of a report that was not verified says so again. */
export function messagesOf(result: RunResult, place: Place): Outgoing[] {
  const { summary, report, artifacts } = result;
  const text = `${verdictText(result)}\n\n${report}`.trimEnd();
  // In a group, Telegram would notify whoever a report names.
  const pieces = piecesOf(isGroup(place) ? text.replace(/(?<!\w)@(?=\w)/g, "@\u200b") : text, LONGEST_PIECE);
  const warning = isVerified(result) ? "" : ` ${summary.split(":")[0]}`;
  return [
    ...pieces.map((piece, i) => ({ place, text: i === 0 ? piece : `(${i + 1}/${pieces.length})${warning}\n${piece}` })),
    ...artifacts.map(({ path }) => ({ place, path })),
  ];
}

export class Sender {
  /** By chat. */
  readonly #lastSent = new Map<number, number>();

  constructor(private readonly api: BotApi, private readonly lang: Lang, private readonly signal: AbortSignal) {}

  /** A file that Telegram will not take is named in its place. */
  async send(outgoing: Outgoing): Promise<void> {
    const { place } = outgoing;
    if ("text" in outgoing) return await this.#paced(place, () => this.api.sendText(place, outgoing.text));
    const { path } = outgoing;
    const unsent = { place, text: words.unsent(path)[this.lang] };
    if ((entryAt(path)?.size ?? Infinity) > LARGEST_FILE) return await this.send(unsent);
    try {
      await this.#paced(place, () => this.api.sendFile(place, path, usingFile(path, () => Deno.readFileSync(path))));
    } catch (error) {
      if (error instanceof CallFailed && error.mayPass) throw error;
      await this.send(unsent);
    }
  }

  /** A chat takes a message a second, and a group twenty a minute. */
  async #paced(place: Place, call: () => Promise<void>): Promise<void> {
    const since = (performance.now() - (this.#lastSent.get(place.chat) ?? -Infinity)) / 1000;
    await pause((isGroup(place) ? 3 : 1) - since, this.signal);
    try {
      await call();
    } finally {
      this.#lastSent.set(place.chat, performance.now());
    }
  }
}
