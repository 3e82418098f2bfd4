/** The real server, over a stand-in for Ollama whose replies a test writes and can hold back. */
import { request } from "node:http";
import { ORACLE } from "../../../support/command.ts";

export const TOKEN = "a-token-that-only-the-tests-know";

/** In a list of replies: the model keeps its next reply until `release()`. */
export const HOLD = Symbol("hold");

export class Model {
  /** The body of each chat request. */
  requests = [];
  installed = ["tiny:latest"];
  #replies = [];
  #held = Promise.withResolvers();
  #released = Promise.withResolvers();
  #server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => this.#answer(request));
  url = `http://127.0.0.1:${this.#server.addr.port}`;

  /** Takes replies as a script has them. */
  will(replies) {
    this.release();
    this.#replies = [...replies];
    this.#held = Promise.withResolvers();
    this.#released = Promise.withResolvers();
  }

  get held() {
    return this.#held.promise;
  }

  release() {
    this.#released.resolve();
  }

  async #answer(request) {
    if (request.method === "GET") return Response.json({ models: this.installed.map((name) => ({ name })) });
    this.requests.push(await request.text());
    const replies = this.#replies;
    if (replies[0] === HOLD) {
      replies.shift();
      this.#held.resolve();
      await this.#released.promise;
    }
    const reply = replies[0]?.repeat === true ? replies[0] : replies.shift();
    if (!reply) return Response.json({ error: "out of order" }, { status: 401 });
    const content = typeof reply === "string" ? reply : reply.json ? JSON.stringify(reply.json) : "";
    return Response.json({ message: { content, tool_calls: reply.tool_calls?.map((each) => ({ function: each })) } });
  }

  async close() {
    this.release();
    await this.#server.shutdown();
  }

  [Symbol.asyncDispose]() {
    return this.close();
  }
}

export class Server {
  /** Standard output and standard error, as they come. */
  output = "";

  static async start(home, flags, env = { MOYTER_API_TOKEN: TOKEN }, command = [...ORACLE, "agent", "serve"]) {
    const server = new Server();
    const [program, ...args] = [
      ...command,
      ...flags.includes("--port") ? [] : ["--port", "0"],
      ...flags,
    ];
    const settings = {
      // A server that is killed leaves its workspace behind.
      TMPDIR: home.path,
      ORACLE_MODEL: "",
      MOYTER_MODEL: "",
      ORACLE_API_TOKEN: "",
      MOYTER_API_TOKEN: "",
      ...home.env,
      ...env,
    };
    const options = { args, cwd: home.path, env: settings, stdin: "null", stdout: "piped", stderr: "piped" };
    server.child = new Deno.Command(program, options).spawn();
    const ready = Promise.withResolvers();
    server.ended = Promise.all([server.child.stdout, server.child.stderr].map(async (stream) => {
      for await (const text of stream.pipeThrough(new TextDecoderStream())) {
        server.output += text;
        server.link ??= /http\S+#\S+(?=\n)/.exec(server.output)?.[0];
        if (server.link) ready.resolve();
      }
    })).then(() => server.child.status);
    await Promise.race([ready.promise, server.ended]);
    server.url = server.link && new URL(server.link).origin;
    return server;
  }

  /** With `body`, a POST. An object is sent as JSON. */
  async ask(path, { body, headers, token = TOKEN, method = body === undefined ? "GET" : "POST" } = {}) {
    const response = await fetch(this.url + path, {
      method,
      body: body?.constructor === Object ? JSON.stringify(body) : body,
      headers: { ...token && { authorization: `Bearer ${token}` }, ...headers },
    });
    const text = await response.text();
    const isJson = response.headers.get("content-type") === "application/json; charset=utf-8";
    return { status: response.status, headers: response.headers, text, json: isJson ? JSON.parse(text) : undefined };
  }

  /** `fetch` does not let a caller choose the Host header. */
  statusWith(path, headers) {
    return new Promise((resolve, reject) => {
      const settle = (response) => response.resume().on("end", () => resolve(response.statusCode));
      request(this.url + path, { headers, agent: false }, settle).on("error", reject).end();
    });
  }

  async stop(signal = "SIGTERM") {
    try {
      this.child.kill(signal);
    } catch { /* It has ended already. */ }
    return (await this.ended).code;
  }

  [Symbol.asyncDispose]() {
    return this.stop();
  }
}

export const usingModel = (model) => ["--model", "tiny", "--url", model.url, "--retries", "0"];

export function eventsIn(text) {
  return Array.from(
    text.matchAll(/^data: (.*)\nid: (\d+)$/gm),
    ([, data, id]) => ({ ...JSON.parse(data), id: Number(id) }),
  );
}
