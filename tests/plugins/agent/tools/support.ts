/** Runs the real command on a script, and reads back what it told. */
import { script } from "../support.ts";

export async function commanded(home, flags, actions, report, options = {}) {
  home.write({ "script.json": JSON.stringify(script(actions, report)), "events.jsonl": "" });
  const fixed = ["--script", home.at("script.json"), "--events", home.at("events.jsonl"), "--max-steps", "60"];
  const ran = await home.agent(["Do the work", ...fixed, "--no-transcript", ...flags], options);
  const events = home.read("events.jsonl").split("\n").filter(Boolean).map((line) => JSON.parse(line));
  const of = (type) => events.filter((event) => event.type === type);
  return {
    ...ran,
    tools: of("start")[0]?.tools,
    seen: of("observation").map(({ outcome, text }) => `${outcome}: ${text}`),
    standings: standingsOf(of("report")),
  };
}

/** How each figure of the report stands, by its text. */
export function standingsOf([report]) {
  return Object.fromEntries((report?.figures ?? []).map(({ text, standing }) => [text, standing]));
}

/** A server on loopback that remembers the paths that it was asked for. */
export function serving(answer) {
  const asked = [];
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
    const url = new URL(request.url);
    asked.push(url.pathname);
    return answer(url, request);
  });
  const host = `127.0.0.1:${server.addr.port}`;
  return { asked, host, port: server.addr.port, url: `http://${host}`, [Symbol.asyncDispose]: () => server.shutdown() };
}

export async function eventually(condition) {
  for (const end = Date.now() + 30_000; !await condition();) {
    if (Date.now() > end) throw new Error(`never true: ${condition}`);
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}
