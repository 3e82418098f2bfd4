/** One scene with one client, inside the box. It prints the conversation, and exits 1 if the scene did not hold. */
import assert from "node:assert/strict";
import { dirname } from "node:path";
import { CLIENTS, HOME, PROJECT } from "./clients.ts";
import { serveModel } from "./model.ts";
import { SCENES, SHOP } from "./scenes.ts";

const [agent, name] = Deno.args, client = CLIENTS[agent], scene = SCENES[name];
const LONGEST_MS = 120_000;

function write(folder, files) {
  for (const [path, text] of Object.entries(files)) {
    Deno.mkdirSync(dirname(`${folder}/${path}`), { recursive: true });
    Deno.writeTextFileSync(`${folder}/${path}`, text);
  }
}

function sh(line) {
  const { code, stdout, stderr } = new Deno.Command("sh", { args: ["-ec", line], cwd: PROJECT }).outputSync();
  const output = new TextDecoder().decode(stdout) + new TextDecoder().decode(stderr);
  assert.equal(code, 0, `${line}\n${output}`);
  return output;
}

/** Claude Code reads messages from standard input until it is closed. */
async function converse(child, drive) {
  const writer = child.stdin.getWriter();
  await drive((message) => writer.write(new TextEncoder().encode(`${JSON.stringify(message)}\n`)));
  await writer.close();
}

/** A script that still expects to hear something throws. */
function hasEnded(script) {
  try {
    return script.next("").done;
  } catch {
    return false;
  }
}

/** Runs the client on one prompt, and gives what it showed the user. Each script is a generator of the model's steps. */
async function turn(script, { subagent, env: more, flags = [], drive } = {}) {
  const scripts = { agent: script(), subagent: subagent?.() };
  let failure;
  const server = serveModel((heard, whole) => {
    // A client tries again after an error.
    if (failure) return failure;
    const who = subagent && !whole.includes("Fix the total") ? "subagent" : "agent";
    console.log(`${who} hears: ${heard.slice(-700)}`);
    try {
      const { value, done } = scripts[who].next(heard);
      assert.ok(!done, "the agent was sent back, and should not have been");
      console.log(`${who} does: ${JSON.stringify(value).slice(0, 300)}`);
      if (value.fail) failure = value;
      return value;
    } catch (error) {
      console.error(error.message.slice(0, 300));
      Deno.exit(1);
    }
  });
  const prompt = drive ? "--input-format=stream-json" : "Fix the total";
  const { command, env, files, talk } = client.start(`http://127.0.0.1:${server.addr.port}`, prompt);
  write(HOME, files);
  const child = new Deno.Command(command[0], {
    args: [...command.slice(1), ...flags],
    cwd: PROJECT,
    env: { PWD: PROJECT, ...env, ...more },
    stdin: drive ? "piped" : "null",
    stdout: "piped",
    stderr: "piped",
    signal: AbortSignal.timeout(LONGEST_MS),
  }).spawn();
  const told = await talk?.().finally(() => child.kill()) ?? "";
  const [{ stdout, stderr }] = await Promise.all([child.output(), drive && converse(child, drive)]);
  await server.shutdown();
  const shown = told + new TextDecoder().decode(stdout) + new TextDecoder().decode(stderr);
  const isOver = Object.values(scripts).every((each) => !each || hasEnded(each));
  assert.ok(isOver, `the turn ended before the script did\n${shown.slice(-1500)}`);
  return shown;
}

write(PROJECT, { ...SHOP, ...scene.files });
write(HOME, { ".gitconfig": "[user]\nname = Test\nemail = test@example.com\n" });
sh("git init -qb main");
for (const each of scene.installs ?? [agent]) sh(`oracle hook install --lang en --agent ${each}`);
sh("git add -A; git commit -qm 'A shop'");
await scene.play({ ...client, agent, turn, sh });
