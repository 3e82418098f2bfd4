import assert from "node:assert/strict";
import { SCHEDULE } from "../../../../plugins/agent/channels/input.ts";
import { ScheduleLog, tallyLines } from "../../../../plugins/agent/channels/schedule/record.ts";
import { calendarOf, serviceText, timerText } from "../../../../plugins/agent/channels/schedule/units.ts";
import { resultOf } from "../../../../plugins/agent/service/result.ts";
import { Folder, isInstalled, run } from "../../../support/command.ts";
import { eventually } from "../../../support/processes.ts";
import { Home } from "../support.ts";
import { everythingIn, FOREVER, green, receiver, red, Running, SALES, TOTAL } from "./support.ts";

const hasSystemd = await isInstalled("systemd-analyze", "--version");
const SCRIPT = ["--script", "script.json", "--quiet"];
const tallyIn = (home) => JSON.parse(home.read("moyter_schedule.log.status.json"));

Deno.test("--once exits as its verdict, and the status tells a run from one whose figures held", async () => {
  using home = new Home({ "script.json": JSON.stringify(green()) });
  await using hook = receiver();
  const once = (...more) => home.agent(["schedule", "--once", "Multiply 17 by 23", ...SCRIPT, ...more]);
  const status = async () => (await home.agent(["schedule", "--estado", "--lang", "es"])).stdout;
  assert.equal((await once()).code, 0);
  assert.match(
    await status(),
    /^Objetivo: Multiply 17 by 23\nCorridas: 1 {2}\(errores: 0\)\nÚltima: {3}\S+ · [\d.]+ s · ok.*\n$/,
  );
  assert.equal((await once("--attach", "gone.csv")).code, 2);
  home.write({ "script.json": JSON.stringify(red()) });
  assert.equal((await once("--webhook", hook.url)).code, 1);
  assert.match(
    await status(),
    /Corridas: 3 {2}\(errores: 1, sin verificar: 1\)\n.*corrió, pero NO quedó verificada: respaldo.*\nÚltima verificada: 2/,
  );
  assert.match(
    home.read("moyter_schedule.log"),
    /^=== \S+ · .* ✓ Verified.*\nObjective: .*\n│ It is 391\.\n\n=== .*✗ No verdict: .*gone.csv[^]*=== .*⚠ NOT verified[^]*12% \[⚠ unbacked\]/,
  );
  assert.deepEqual([hook.posts[0].body.objetivo, hook.posts[0].body.veredicto.codigo], ["Multiply 17 by 23", 1]);

  home.write({
    "moyter_schedule.log.status.json": JSON.stringify({ ...tallyIn(home), schema: "oracle.programacion/v2" }),
  });
  const newer = await once();
  assert.deepEqual([newer.code, /a newer version wrote it/.test(newer.output), tallyIn(home).runs], [2, true, 3]);
});

Deno.test("neither a run that is green by a shadow nor another objective's counts as one whose figures held", async () => {
  using folder = new Folder();
  const log = new ScheduleLog(folder.at("runs.log"));
  async function statusAfter(objective, detail) {
    const result = resultOf(objective, [{ type: "end", status: "green", detail }], "en");
    await log.record(objective, "en", new AbortController().signal, () => result);
    return tallyLines(log.tally()).map((line) => (line.text ?? line).en).join("\n");
  }
  assert.match(await statusAfter("Add up", ""), /its figures held$/);
  assert.match(await statusAfter("Add up", "a.b"), /not verified: 1\)\n.*NOT verified: a\.b\nLast verified: 2/);
  assert.match(await statusAfter("Multiply", "a.b"), /Last verified: none$/);
});

Deno.test("the loop outlives a failure and reads attachments afresh; runs never overlap", async () => {
  using home = new Home({ "script.json": JSON.stringify(green(TOTAL, "We sold 2081 units.")) });
  const flags = ["schedule", "Add up the units", "--attach", "sales.csv", ...SCRIPT];
  await using loop = new Running(home, [...flags, "--every", "1s", "--events", "events.jsonl"]);
  await eventually(() => tallyIn(home).errors > 0);
  home.write({ "sales.csv": SALES });
  await eventually(() => tallyIn(home).last_verified);
  home.write({ "script.json": JSON.stringify(green([FOREVER])) });
  await eventually(() => home.read("events.jsonl").includes("50_000"));

  const { runs, errors } = tallyIn(home);
  const second = await home.agent([...flags, "--once"]);
  assert.deepEqual([second.code, /another run .* is still on/.test(second.output), tallyIn(home).runs], [
    2,
    true,
    runs,
  ]);
  await loop.stop("SIGKILL");
  const status = JSON.parse((await home.agent(["schedule", "--status", "--json"])).stdout);
  assert.deepEqual([status.last.status, status.errors], ["unfinished", errors + 1]);
});

/** With no user manager, and a home of its own. */
function verify(folder, ...units) {
  const env = { HOME: folder.path, XDG_RUNTIME_DIR: folder.path, XDG_CONFIG_HOME: folder.at(".config") };
  return run(["systemd-analyze", "verify", "--user", "--man=no", "--generators=no", ...units], { env });
}

Deno.test("a timer is installed, listed and removed, and its units hold no key", { ignore: !hasSystemd }, async () => {
  using home = new Home({
    "script.json": JSON.stringify(green()),
    "a b.csv": SALES,
    "bin/systemctl": `#!/bin/sh
      echo "$*" >> "$HOME/calls"
      if [ -e "$HOME/no-bus" ]; then echo "Failed to connect to bus" >&2; exit 1; fi
      echo active`,
  });
  Deno.chmodSync(home.at("bin/systemctl"), 0o755);
  await using hook = receiver();
  const env = {
    HOME: home.path,
    XDG_CONFIG_HOME: "",
    PATH: `${home.at("bin")}:${Deno.env.get("PATH")}`,
    OPENAI_BASE_URL: "http://ana:a-secret-token@127.0.0.1:1",
    OLLAMA_API_KEY: "a-key-of-the-model",
    ORACLE_SANDBOX_IMAGE: "our-image",
  };
  const { denoDir } = JSON.parse((await run([Deno.execPath(), "info", "--json"])).stdout);
  const schedule = (...args) => home.agent(["schedule", ...args], { env: { ...env, DENO_DIR: denoDir } });
  const objective = 'Multiply "17" by 23;\n%h, $HOME and \\n, señor';
  const install = (name, ...more) => schedule("--instalar", name, "--every", "30m", objective, ...SCRIPT, ...more);
  const units = home.at(".config/systemd/user");

  const installed = await install(
    "sales",
    "--attach",
    "a b.csv",
    "--agent",
    "analyst",
    "--webhook",
    `${hook.url}/a-secret-token`,
  );
  assert.equal(installed.code, 0, installed.output);
  assert.match(installed.output, /does not see OLLAMA_API_KEY, OPENAI_BASE_URL.*sales\.env/);
  assert.match(everythingIn(units), /^Environment="ORACLE_SANDBOX_IMAGE=our-image"$/m);
  assert.equal(
    home.read("calls"),
    "--user daemon-reload\n--user enable oracle-agent-sales.timer\n--user restart oracle-agent-sales.timer\n",
  );
  assert.match(everythingIn(units), /^OnCalendar=\*-\*-\* \*:0\/30:00\nPersistent=true$/m);
  assert.doesNotMatch(everythingIn(units), /a-secret-token|a-key-of-the-model/);
  assert.equal(Deno.statSync(home.at(".config/oracle/schedules/sales.env")).mode & 0o777, 0o600);
  const verified = await verify(home, `${units}/oracle-agent-sales.timer`, `${units}/oracle-agent-sales.service`);
  assert.deepEqual([verified.code, verified.output], [0, ""]);

  // What the timer would start, with the unit's environment alone.
  const service = Deno.readTextFileSync(`${units}/oracle-agent-sales.service`).replaceAll("%%", "%").replaceAll(
    "$$",
    "$",
  );
  const wordsOf = (key) =>
    service.match(new RegExp(`^${key}=.*`, "gm")).join().match(/"(\\.|[^"\\])*"/g).map((word) => JSON.parse(word));
  const variables = [
    ...wordsOf("Environment"),
    home.read(".config/oracle/schedules/sales.env").trim().replaceAll("'", ""),
  ];
  const fired = await run(wordsOf("ExecStart"), {
    cwd: /^WorkingDirectory=(.*)/m.exec(service)[1],
    clearEnv: true,
    env: { HOME: home.path, ...Object.fromEntries(variables.map((each) => each.split(/=(.*)/, 2))) },
  });
  assert.deepEqual([fired.code, hook.posts[0]?.body.objetivo], [0, objective], fired.output);
  assert.match((await schedule("--listar")).stdout, /^sales · every 30m · active\n[^]*its figures held\n$/);

  assert.match((await install("other")).output, /the timer sales already writes to/);
  assert.match((await install("../other")).output, /cannot be a timer's name/);
  home.write({ "no-bus": "" });
  const failed = await install("other", "--log-file", "other.log");
  assert.deepEqual([failed.code, /Failed to connect to bus/.test(failed.output)], [2, true]);
  home.remove("no-bus");
  assert.equal((await schedule("--desinstalar", "sales")).code, 0);
  assert.match(home.read("calls"), /--user disable --now oracle-agent-sales.timer\n/);
  assert.deepEqual([...Deno.readDirSync(units), ...Deno.readDirSync(home.at(".config/oracle/schedules"))], []);
});

Deno.test(
  "systemd takes the timer of any interval, and a calendar fires at that interval",
  { ignore: !hasSystemd },
  async () => {
    const onCalendar = ["15s", "1m", "45m", "1h", "1.5h", "8h", "1d", "7d"].map(SCHEDULE.every.type.fromWord);
    const counted = ["90s", "7 min", "5H", "30d"].map(SCHEDULE.every.type.fromWord);
    assert.deepEqual(["30", "0s", "1x", "-1h", ""].map(SCHEDULE.every.type.fromWord), Array(5).fill(undefined));
    assert.deepEqual(counted.flatMap(calendarOf), []);
    const service = serviceText({
      name: "x",
      folder: "/a b/100%",
      command: ["/bin/sh", ";", "\x1b"],
      environment: { A: "%z" },
      keysFile: "/a b",
    });
    using folder = new Folder(Object.fromEntries([...onCalendar, ...counted].flatMap((seconds) => [
      [`t${seconds}.timer`, timerText("x", seconds, "{}")],
      [`t${seconds}.service`, service],
    ])));
    const verified = await verify(folder, ...[...Deno.readDirSync(folder.path)].map(({ name }) => folder.at(name)));
    assert.deepEqual([verified.code, verified.output], [0, ""]);
    for (const seconds of onCalendar) {
      const asked = [
        "systemd-analyze",
        "calendar",
        "--iterations=70",
        "--base-time=2026-01-01",
        ...calendarOf(seconds),
      ];
      const { stdout } = await run(asked, { env: { TZ: "UTC" } });
      const times = Array.from(stdout.matchAll(/(?:elapse|#\d+): \w+ (.*)/g), ([, time]) => Date.parse(time) / 1000);
      const first = times.sort((a, b) => a - b).slice(0, 70);
      assert.deepEqual(new Set(first.slice(1).map((time, i) => time - first[i])), new Set([seconds]));
    }
  },
);
