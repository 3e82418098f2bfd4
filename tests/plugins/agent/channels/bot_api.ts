/** A stand-in for Telegram's Bot API, with the limits and the replies that its documentation gives. */
import { onLoopback } from "./support.ts";

export const TOKEN = "123456:a-token-for-the-tests";

const ok = (result) => Response.json({ ok: true, result });
export const refusal = (status, description, parameters) =>
  Response.json({ ok: false, error_code: status, description, parameters }, { status });

export class BotApi {
  /** The messages and documents that it took. */
  sent = [];
  /** Every call, as `{ method, at }`. */
  calls = [];
  /** By method, replies to give in place of the usual one. */
  failures = {};
  #updates = [];
  #files = new Map();
  #count = 0;
  #arrival = Promise.withResolvers();
  #server = onLoopback((request) => this.#answer(request));
  url = this.#server.url;

  /** Gives the update. */
  receive(chat, members) {
    const id = ++this.#count;
    const message = { message_id: id, date: 1, chat: { id: chat, type: chat < 0 ? "group" : "private" }, ...members };
    return this.deliver({ update_id: 9000 + id, message });
  }

  deliver(update) {
    this.#updates.push(update);
    this.#arrival.resolve();
    return update;
  }

  document(name, content, size = content.length) {
    const id = `file${this.#files.size}`;
    this.#files.set(id, { content, size });
    return { file_id: id, file_name: name, file_size: size };
  }

  textsTo(chat) {
    return this.sent.filter(({ chat_id, text }) => chat_id === chat && text).map(({ text }) => text);
  }

  async #answer(request) {
    const [, isFile, token, method] = /^\/(file\/)?bot([^/]+)\/(.+)$/.exec(new URL(request.url).pathname);
    if (token !== TOKEN) return refusal(401, "Unauthorized");
    if (isFile) return new Response(this.#files.get(method.replace("documents/", "")).content);
    const isForm = request.headers.get("content-type").startsWith("multipart/");
    const given = isForm ? Object.fromEntries(await request.formData()) : await request.json();
    this.calls.push({ method, at: performance.now() });
    return this.failures[method]?.shift() ?? await this[method](given);
  }

  getMe() {
    return ok({ id: 123456, is_bot: true, first_name: "Oracle", username: "oracle_bot" });
  }

  async getUpdates({ offset = 0, timeout }) {
    this.#updates = this.#updates.filter(({ update_id }) => update_id >= offset);
    if (this.#updates.length === 0 && timeout > 0) await (this.#arrival = Promise.withResolvers()).promise;
    return ok(this.#updates.slice(0, 100));
  }

  getFile({ file_id }) {
    if (this.#files.get(file_id).size > 20 * 2 ** 20) return refusal(400, "Bad Request: file is too big");
    return ok({ file_id, file_path: `documents/${file_id}` });
  }

  sendChatAction() {
    return ok(true);
  }

  sendMessage(message) {
    if (message.text.trim() === "") return refusal(400, "Bad Request: message text is empty");
    if (message.text.length > 4096) return refusal(400, "Bad Request: message is too long");
    return ok({ message_id: this.sent.push({ ...message, at: performance.now() }) });
  }

  async sendDocument(form) {
    const file = form[form.document.replace("attach://", "")];
    const sent = { chat_id: Number(form.chat_id), name: file.name, content: await file.text(), at: performance.now() };
    return ok({ message_id: this.sent.push(sent) });
  }

  [Symbol.asyncDispose]() {
    this.#arrival.resolve();
    return this.#server[Symbol.asyncDispose]();
  }
}
