/** What a message of an allowed chat asks for. */
import type { Message } from "grammy/types";
import { freeName } from "../files.ts";
import type { Place, Request, SentFile } from "./state.ts";

export type Intent =
  | { readonly kind: "nothing" | "help" | "cancel" | "unreadable" }
  | { readonly kind: "request"; readonly request: Request };

const COMMAND = /^\/(\w+)(?:@(\w+))?(?:\s+|$)/;

export function placeOf({ chat, message_id, is_topic_message, message_thread_id }: Message): Place {
  return { chat: chat.id, message: message_id, topic: is_topic_message ? message_thread_id : undefined };
}

/** `bot` is our user name. */
export function intentOf(message: Message, bot: string): Intent {
  const text = (message.text ?? message.caption ?? "").trim();
  const [command = "", verb = "run", addressee = bot] = COMMAND.exec(text) ?? [];
  if (addressee.toLowerCase() !== bot.toLowerCase()) return { kind: "nothing" };
  if (/^(cancel|cancelar|stop)$/i.test(verb)) return { kind: "cancel" };
  if (!/^(run|correr)$/i.test(verb)) return { kind: "help" };
  const objective = text.slice(command.length).replace(new RegExp(`^@${RegExp.escape(bot)}\\b[\\s,:]*`, "i"), "");
  // A reply to a file is about that file.
  const files = [...objective ? filesOf(message.reply_to_message) : [], ...filesOf(message)];
  if (objective || files.length > 0) {
    return { kind: "request", request: { place: placeOf(message), objective, files, album: message.media_group_id } };
  }
  if (text) return { kind: "help" };
  // Anything else is Telegram's own notice, such as of somebody who joined.
  return {
    kind: message.voice || message.video_note || message.sticker || message.location ? "unreadable" : "nothing",
  };
}

function filesOf(message: Pick<Message, "document" | "audio" | "video" | "photo"> | undefined): SentFile[] {
  const file = message?.document ?? message?.audio ?? message?.video;
  if (file) return [{ id: file.file_id, name: file.file_name ?? "file" }];
  const largest = message?.photo?.at(-1);
  return largest ? [{ id: largest.file_id, name: "photo.jpg" }] : [];
}

/** Files with no objective wait for their chat's next one, and the files of an album come a message each. */
export function enqueue(requests: Request[], incoming: Request): Request {
  const waiting = requests.find(({ place, objective, album, started }) =>
    place.chat === incoming.place.chat && !started &&
    (objective === "" || album !== undefined && album === incoming.album)
  );
  const request = waiting ?? { ...incoming, objective: "", files: [] };
  if (!waiting) requests.push(request);
  for (const { id, name } of incoming.files) {
    if (request.files.some((file) => file.id === id)) continue;
    request.files.push({ id, name: freeName(name, request.files.map((file) => file.name)) });
  }
  if (request.objective === "") Object.assign(request, { place: incoming.place, album: incoming.album });
  request.objective = [request.objective, incoming.objective].filter(Boolean).join("\n");
  return request;
}
