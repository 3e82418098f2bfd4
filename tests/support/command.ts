/** Runs the real command, in folders that a test makes and throws away. */
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const REPO = fileURLToPath(new URL("../..", import.meta.url));
/** ORACLE_BUNDLE, an absolute path, puts a bundle under test in place of the sources. */
const ENTRY = Deno.env.get("ORACLE_BUNDLE") ?? join(REPO, "main.ts");
// Quiet, since with a cold cache Deno reports its downloads on standard error.
export const ORACLE = [Deno.execPath(), "run", "-q", "-A", "--config", join(REPO, "deno.json"), ENTRY];

/** `output` is standard output, then standard error. */
export async function run([program, ...args], { cwd, env, stdin, clearEnv } = {}) {
  const settings = { ORACLE_LANG: "", ORACLE_PROYECTO: "", ORACLE_PROJECT: "", CLAUDE_PROJECT_DIR: "", ...env };
  const child = new Deno.Command(program, {
    args,
    cwd,
    env: settings,
    clearEnv,
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  const writer = child.stdin.getWriter();
  const feeding = writer.write(typeof stdin === "string" ? new TextEncoder().encode(stdin) : stdin ?? new Uint8Array())
    .then(() => writer.close()).catch(() => {});
  const result = await child.output();
  await feeding;
  const [stdout, stderr] = [result.stdout, result.stderr].map((bytes) => new TextDecoder().decode(bytes));
  return { code: result.code, stdout, stderr, output: stdout + stderr };
}

export class Folder {
  readonly path = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "oracle-test-" }));

  constructor(files = {}) {
    this.write(files);
  }

  at(name) {
    return join(this.path, name);
  }

  write(files) {
    for (const [name, content] of Object.entries(files)) {
      Deno.mkdirSync(dirname(this.at(name)), { recursive: true });
      Deno.writeFileSync(this.at(name), typeof content === "string" ? new TextEncoder().encode(content) : content);
    }
  }

  read(name) {
    return Deno.readTextFileSync(this.at(name));
  }

  remove(name) {
    Deno.removeSync(this.at(name), { recursive: true });
  }

  /** `args` is a list, or a string to split on spaces. */
  oracle(args, options = {}) {
    return run([...ORACLE, ...typeof args === "string" ? args.split(" ").filter(Boolean) : args], {
      cwd: this.path,
      ...options,
    });
  }

  [Symbol.dispose]() {
    Deno.removeSync(this.path, { recursive: true });
  }
}

export async function isInstalled(...command) {
  // Git for Windows brings a shell, but there Oracle gives its command lines to cmd.
  if (Deno.build.os === "windows" && ["sh", "bash"].includes(command[0])) return false;
  return await run(command).then((result) => result.code === 0, () => false);
}

/** `work` on each item, two at a time. */
export async function inParallel(items, work) {
  const queue = items.entries(), results = [];
  const lane = async () => {
    for (const [i, item] of queue) results[i] = await work(item, i);
  };
  await Promise.all([lane(), lane()]);
  return results;
}
