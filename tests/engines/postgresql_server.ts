/** A real PostgreSQL on loopback, with its data in a folder that goes when it stops. */
import assert from "node:assert/strict";
import { delimiter, join } from "node:path";
import { Folder, isInstalled, run } from "../support/command.ts";

export const PASSWORD = "correct-horse-battery";

/** Debian keeps the server's programs off the PATH. */
const DEBIAN = "/usr/lib/postgresql";
const NOBODY = 65534;

async function serverFolder() {
  if (await isInstalled("initdb", "--version")) return "";
  const versions = await Array.fromAsync(Deno.readDir(DEBIAN)).catch(() => []);
  for (const { name } of versions) {
    if (await isInstalled(join(DEBIAN, name, "bin/initdb"), "--version")) return join(DEBIAN, name, "bin");
  }
  return undefined;
}

const PROGRAMS = await serverFolder();
export const HAS_POSTGRESQL = PROGRAMS !== undefined && await isInstalled("psql", "--version");

export function freePort() {
  using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  return listener.addr.port;
}

export async function startPostgresql() {
  const folder = new Folder({ password: PASSWORD });
  // The server refuses to run as root.
  const user = Deno.uid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  if (user.uid) Deno.chownSync(folder.path, user.uid, user.gid);
  const program = async (name, ...args) => {
    const options = { args, cwd: folder.path, stdout: "null", ...user };
    const { code, stderr } = await new Deno.Command(join(PROGRAMS, name), options).output();
    assert.equal(code, 0, new TextDecoder().decode(stderr));
  };
  const port = freePort();
  const settings =
    `-p ${port} -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c fsync=off -c log_statement=all`;
  const login = ["--username=tester", "--pwfile=password", "--auth=scram-sha-256"];
  await program("initdb", "-D", "data", "--no-sync", "--encoding=UTF8", "--locale=C", ...login);
  await program("pg_ctl", "-D", "data", "-l", "log", "-o", settings, "start");
  const url = `postgresql://tester@127.0.0.1:${port}/postgres`;
  const env = { PGPASSWORD: PASSWORD, PGCLIENTENCODING: "UTF8" };
  return {
    url,
    env,
    /** A PATH with `psql` itself first. Debian's wrapper of it takes ten times as long to start. */
    path: [PROGRAMS, Deno.env.get("PATH")].filter(Boolean).join(delimiter),
    log: () => folder.read("log"),
    async sql(stdin) {
      const { code, stdout, stderr } = await run([join(PROGRAMS, "psql"), "-XqAt", "-v", "ON_ERROR_STOP=1", url], {
        env,
        stdin,
      });
      assert.equal(code, 0, stderr);
      return stdout.trim();
    },
    async [Symbol.asyncDispose]() {
      await program("pg_ctl", "-D", "data", "-m", "immediate", "stop");
      folder[Symbol.dispose]();
    },
  };
}
