/** `deno task demo:web [FLAG...]`: the agent's page, with a script for a model, in a folder that is thrown away. */
import { runAgent } from "../../plugins/agent/library.ts";
import { EARLIER_RUNS, SALES } from "./replies.ts";

const root = `${import.meta.dirname}/../..`;
const folder = await Deno.makeTempDir({ prefix: "oracle-demo-" });
const places = { dataDir: `${folder}/data`, configDir: `${folder}/config` };
const script = `${folder}/replies.json`;
Deno.mkdirSync(places.configDir);
// Ctrl-C reaches the server too, and the folder is removed once that has ended.
Deno.addSignalListener("SIGINT", () => {});

try {
  for (const { objective, replies } of EARLIER_RUNS) {
    Deno.writeTextFileSync(script, JSON.stringify(replies));
    await runAgent(objective, { ...places, script, learnSkills: true, lang: "en" });
  }
  Deno.writeTextFileSync(script, JSON.stringify(SALES));
  console.log("A script stands in for the model, so any objective gets the same run. Ctrl-C ends the demo.");
  const oracle = ["run", "-A", "--config", `${root}/deno.json`, `${root}/main.ts`];
  const flags = ["--script", script, "--data-dir", places.dataDir, "--config-dir", places.configDir, "--quiet"];
  const port = Deno.args.some((word) => /^--(port|puerto)/.test(word)) ? [] : ["--port", "0"];
  const server = new Deno.Command(Deno.execPath(), {
    args: [...oracle, "agent", "serve", ...flags, ...port, ...Deno.args],
    cwd: folder,
    env: { ORACLE_API_TOKEN: Deno.env.get("ORACLE_API_TOKEN") || crypto.randomUUID(), ORACLE_LANG: "en" },
  }).spawn();
  if (Deno.build.os !== "windows") Deno.addSignalListener("SIGTERM", () => server.kill());
  Deno.exitCode = (await server.status).code;
} finally {
  Deno.removeSync(folder, { recursive: true });
}
