/**
 * Drives real coding agents through Oracle's hooks, with a scripted model. Each scene runs in a bubblewrap box that has
 * no network and a home of its own. `deno task agents CLIENTS_FOLDER [AGENT…] [SCENE…] [--verbose]`
 */
import { resolve } from "node:path";
import { Folder, REPO, run } from "../support/command.ts";
import { CLIENTS, HOME } from "./clients.ts";
import { SCENES } from "./scenes.ts";

const [clients, ...wanted] = Deno.args.filter((word) => word !== "--verbose");
const unknown = wanted.filter((word) => !(word in CLIENTS || word in SCENES));
if (!clients || unknown.length > 0) {
  console.error(`usage: deno task agents CLIENTS_FOLDER [AGENT…] [SCENE…] [--verbose]
agents: ${Object.keys(CLIENTS).join(" ")}
scenes: ${Object.keys(SCENES).join(" ")}
In that folder: npm install ${Object.values(CLIENTS).map((client) => client.package).join(" ")}`);
  Deno.exit(2);
}

function chosen(table) {
  const named = Object.keys(table).filter((name) => wanted.includes(name));
  return named.length > 0 ? named : Object.keys(table);
}

function inBox(oracle, home, args) {
  const readOnly = {
    "/usr": "/usr",
    "/etc/passwd": "/etc/passwd",
    "/etc/alternatives": "/etc/alternatives",
    // Copilot does not start without the public roots.
    "/etc/ssl/certs": "/etc/ssl/certs",
    "/clients": resolve(clients),
    "/driver": import.meta.dirname,
    "/oracle": oracle,
    "/tools/deno": Deno.execPath(),
  };
  const env = { HOME, PATH: "/oracle:/tools:/usr/bin", SHELL: "/bin/bash", NO_COLOR: "1", DENO_NO_UPDATE_CHECK: "1" };
  return run([
    ..."bwrap --unshare-all --die-with-parent --clearenv --dev /dev --proc /proc --tmpfs /tmp".split(" "),
    ...Object.entries(readOnly).flatMap(([inside, outside]) => ["--ro-bind-try", outside, inside]),
    ...["bin", "lib", "lib64"].flatMap((name) => ["--symlink", `usr/${name}`, `/${name}`]),
    ...Object.entries(env).flatMap((pair) => ["--setenv", ...pair]),
    ...["--bind", home, HOME, "--chdir", HOME, "deno", "run", "-A", "--no-config", "/driver/inside.ts", ...args],
  ]);
}

async function playAll() {
  using oracle = new Folder({
    oracle: '#!/bin/sh\nexec deno run -A --no-config --unstable-worker-options /oracle/oracle.js "$@"\n',
  });
  Deno.chmodSync(oracle.at("oracle"), 0o755);
  const bundled = await run([Deno.execPath(), "task", "bundle", oracle.at("oracle.js")], { cwd: REPO });
  if (bundled.code !== 0) throw new Error(bundled.output);
  let played = 0, failed = 0;
  for (const agent of chosen(CLIENTS)) {
    const manifest = resolve(clients, "node_modules", CLIENTS[agent].package, "package.json");
    console.log(`${agent} ${JSON.parse(Deno.readTextFileSync(manifest)).version}`);
    for (const scene of chosen(SCENES).filter((name) => SCENES[name].agents?.includes(agent) ?? true)) {
      using home = new Folder();
      const { code, output } = await inBox(oracle.path, home.path, [agent, scene]);
      console.log(`  ${code === 0 ? "ok    " : "FAILED"} ${scene}: ${SCENES[scene].about}`);
      if (code !== 0 || Deno.args.includes("--verbose")) console.log(output.replace(/^/gm, "         "));
      played++;
      if (code !== 0) failed++;
    }
  }
  console.log(`${played - failed} of ${played} scenes went as they should`);
  return played > 0 && failed === 0;
}

Deno.exitCode = await playAll() ? 0 : 1;
