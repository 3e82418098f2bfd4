/** Scripts of several runs, a command that keeps running, and a receiver of webhooks. */
import { ORACLE } from "../../../support/command.ts";
import { call, ts } from "../support.ts";

export const PRODUCT = ts("console.log(17 * 23)");
export const FOREVER = ts("await new Promise((resolve) => setTimeout(resolve, 50_000))");
/** Adds up the numbers of `sales.csv`, and delivers the sum as a file. */
export const TOTAL = [
  ts(`const total = Deno.readTextFileSync("sales.csv").match(/\\d+/g).reduce((sum, each) => sum + Number(each), 0);
    Deno.writeTextFileSync("total.txt", String(total));
    console.log(total);`),
  call("deliver_artifact", { path: "total.txt" }),
];
export const SALES = "city,units\nLugo,1204\nCádiz,877\n";

/** One run whose report holds. */
export function green(actions = [PRODUCT], report = "It is 391.") {
  return [{ json: { subtasks: ["do it"] } }, ...actions, "Finished.", { json: { verdict: "done" } }, {
    json: { report },
  }];
}

/** One run whose report does not, though it is written three times. */
export function red(actions = [PRODUCT], report = "It is 391, up 12%.") {
  return [...green(actions, report), { json: { report } }, { json: { report } }];
}

export class Running {
  output = "";

  constructor(home, args, env = {}) {
    const [program, ...words] = [...ORACLE, "agent", ...args];
    const options = { cwd: home.path, env: { ORACLE_PROYECTO: "", ...home.env, ...env } };
    this.child = new Deno.Command(program, { args: words, stdin: "null", stdout: "piped", stderr: "piped", ...options })
      .spawn();
    const reading = [this.child.stdout, this.child.stderr].map(async (stream) => {
      for await (const text of stream.pipeThrough(new TextDecoderStream())) this.output += text;
    });
    this.ended = Promise.all([this.child.status, ...reading]).then(([{ code }]) => this.code = code);
  }

  stop(signal = "SIGTERM") {
    if (this.code === undefined) this.child.kill(signal);
    return this.ended;
  }

  [Symbol.asyncDispose]() {
    return this.stop();
  }
}

export function onLoopback(answer) {
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, answer);
  return { url: `http://127.0.0.1:${server.addr.port}`, [Symbol.asyncDispose]: () => server.shutdown() };
}

/** Gives `replies` in turn, and then 204. */
export function receiver(...replies) {
  const posts = [];
  const server = onLoopback(async (request) => {
    posts.push({
      url: request.url,
      headers: Object.fromEntries(request.headers),
      body: await request.json(),
      at: performance.now(),
    });
    return replies.shift() ?? new Response(null, { status: 204 });
  });
  return { ...server, posts };
}

/** Every byte under a folder, as text. */
export function everythingIn(folder) {
  return [...Deno.readDirSync(folder)].map(({ name, isDirectory }) =>
    isDirectory ? everythingIn(`${folder}/${name}`) : Deno.readTextFileSync(`${folder}/${name}`)
  ).join("\n");
}
