/** A static server, in a process that outlives the run. It ends at its time, or when its files are removed. */

export interface ServerSetup {
  /** It holds a lock on this file while it lives. */
  readonly lock: string;
  readonly filesFolder: string;
  /** By the path of an address. No part of a request ever names a file. */
  readonly routes: readonly (readonly [string, { readonly file: string; readonly type: string }])[];
  /** Milliseconds since 1970. */
  readonly expires: number;
  /** The server's own address is added as the last word. */
  readonly tunnel?: { readonly words: readonly string[]; readonly env: Readonly<Record<string, string>> };
}

/** The one line that it prints. */
export type ServerGreeting = { readonly port: number; readonly publicOrigin?: string } | { readonly tunnelLog: string };

export async function serverHost(): Promise<void> {
  const setup: ServerSetup = await new Response(Deno.stdin.readable).json();
  const routes = new Map(setup.routes);
  const lock = Deno.openSync(setup.lock, { write: true });
  lock.lockSync(true);
  const hosts = ["127.0.0.1", "localhost"];
  const headers = { "cache-control": "no-store", "x-content-type-options": "nosniff", "x-robots-tag": "noindex" };
  const refusal = (status: number): Response => new Response(`${status}\n`, { status, headers });
  let tunnel: Deno.ChildProcess | undefined;

  async function answer(request: Request): Promise<Response> {
    const url = new URL(request.url);
    // Another site may point its own name at this address, to read what is here.
    if (!hosts.includes(url.hostname)) return refusal(403);
    if (request.method !== "GET" && request.method !== "HEAD") return refusal(405);
    const path = decodeURIComponent(url.pathname);
    if (routes.has(`${path}/index.html`)) {
      return new Response(null, { status: 307, headers: { location: `${url.pathname}/${url.search}` } });
    }
    const route = routes.get(path.endsWith("/") ? `${path}index.html` : path);
    if (!route) return refusal(404);
    return new Response(await Deno.readFile(route.file), { headers: { ...headers, "content-type": route.type } });
  }

  function end(): never {
    Promise.try(() => tunnel?.kill()).catch(() => {});
    Promise.try(() => Deno.removeSync(setup.filesFolder, { recursive: true })).catch(() => {});
    Deno.exit(0);
  }

  /** Its log is read for as long as it lives, since a full pipe would stop it. */
  function openTunnel({ words: [program, ...args], env }: NonNullable<ServerSetup["tunnel"]>, port: number) {
    const options = { env, clearEnv: true, detached: true, stdin: "piped", stdout: "null", stderr: "piped" } as const;
    tunnel = new Deno.Command(program, { ...options, args: [...args, `http://127.0.0.1:${port}`] }).spawn();
    const { promise, resolve } = Promise.withResolvers<ServerGreeting>();
    let log = "";
    const write = (text: string): void => {
      // Its errors name the service's own API.
      const publicOrigin = /https:\/\/(?!api\.)[a-z\d-]+\.trycloudflare\.com/.exec(log + text)?.[0];
      log = (log + text).slice(-600);
      if (publicOrigin) resolve({ port, publicOrigin });
    };
    const giveUp = (): void => resolve({ tunnelLog: log });
    tunnel.stderr.pipeThrough(new TextDecoderStream()).pipeTo(new WritableStream({ write })).then(giveUp, giveUp);
    setTimeout(giveUp, 30_000);
    return promise;
  }

  // By the clock, and not by one long timer, which would stand still while the machine sleeps.
  setInterval(() => Date.now() < setup.expires ? Deno.stat(setup.filesFolder).catch(end) : end(), 200);
  const listening = { hostname: "127.0.0.1", port: 0, onListen() {}, onError: () => refusal(400) };
  const server = Deno.serve(listening, answer);
  const { port } = server.addr;
  const greeting: ServerGreeting = setup.tunnel ? await openTunnel(setup.tunnel, port) : { port };
  if ("port" in greeting && greeting.publicOrigin) hosts.push(new URL(greeting.publicOrigin).hostname);
  console.log(JSON.stringify(greeting));
  if ("tunnelLog" in greeting) end();
  await server.finished;
  // Named here, so that it is not collected, and the lock lost, while the server runs.
  lock.close();
}
