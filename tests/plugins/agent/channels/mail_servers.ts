/** Dovecot and an SMTP server, on loopback ports and with TLS, from a temporary folder. */
import { Buffer } from "node:buffer";
import { userInfo } from "node:os";
import PostalMime from "postal-mime";
import { SMTPServer } from "smtp-server";
import { Folder, isInstalled, run } from "../../../support/command.ts";
import { eventually } from "../../../support/processes.ts";

const DOVECOT = "/usr/sbin/dovecot";
export const hasDovecot = await isInstalled(DOVECOT, "--version") && await isInstalled("openssl", "version");
export const PASSWORD = "an-app-password";

function freePorts(count) {
  const listeners = Array.from({ length: count }, () => Deno.listen({ hostname: "127.0.0.1", port: 0 }));
  const ports = listeners.map(({ addr }) => addr.port);
  listeners.forEach((listener) => listener.close());
  return ports;
}

export class MailServers {
  folder = new Folder();
  /** What the SMTP server took, parsed. */
  sent = [];
  /** Given a parsed mail, the code with which to refuse it, if any. */
  refusal = () => undefined;
  #delivered = 0;
  #smtp = [];

  static async start() {
    const servers = new MailServers();
    await servers.#makeCertificate();
    await servers.#startDovecot();
    servers.smtps = `127.0.0.1:${await servers.#startSmtp({ secure: true })}`;
    servers.smtp = `smtp://127.0.0.1:${await servers.#startSmtp({})}`;
    servers.smtpInTheClear = `smtp://127.0.0.1:${await servers.#startSmtp({
      disabledCommands: ["STARTTLS"],
      allowInsecureAuth: true,
    })}`;
    return servers;
  }

  get authority() {
    return this.folder.at("ca.pem");
  }

  async #makeCertificate() {
    const request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2";
    for (
      const rest of [
        "-subj /CN=authority -keyout ca.key -out ca.pem",
        "-subj /CN=server -keyout key.pem -out cert.pem -CA ca.pem -CAkey ca.key " +
        "-addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE",
      ]
    ) {
      const { code, output } = await run(`${request} ${rest}`.split(" "), { cwd: this.folder.path });
      if (code !== 0) throw new Error(output);
    }
  }

  async #startDovecot() {
    const { path } = this.folder;
    const [tls, plain] = freePorts(2);
    // Dovecot reads nobody's mail as root.
    const isRoot = Deno.uid() === 0;
    const user = isRoot ? "nobody" : userInfo().username;
    const group = (await run(["id", "-gn", user])).stdout.trim();
    Deno.chmodSync(path, 0o755);
    Deno.mkdirSync(`${path}/mail`);
    Deno.chmodSync(`${path}/mail`, 0o777);
    this.folder.write({
      "dovecot.conf": `
base_dir = ${path}/run
state_dir = ${path}/state
log_path = ${path}/log
protocols = imap
listen = 127.0.0.1
ssl = required
ssl_cert = <${path}/cert.pem
ssl_key = <${path}/key.pem
auth_failure_delay = 0
mail_location = maildir:${path}/mail/%n
mail_fsync = never
first_valid_uid = 1
${isRoot ? "" : `default_internal_user = ${user}\ndefault_internal_group = ${group}\ndefault_login_user = ${user}`}
passdb {
  driver = static
  args = password=${PASSWORD}
}
userdb {
  driver = static
  args = uid=${user} gid=${group} home=${path}/mail/%n
}
service anvil {
  chroot =
  unix_listener anvil-auth-penalty {
    mode = 0
  }
}
service imap-login {
  chroot =
  inet_listener imap {
    port = ${plain}
  }
  inet_listener imaps {
    port = ${tls}
  }
}
`,
    });
    this.dovecot = new Deno.Command(DOVECOT, { args: ["-F", "-c", `${path}/dovecot.conf`] }).spawn();
    await eventually(async () => (await Deno.connect({ hostname: "127.0.0.1", port: tls })).close() ?? true);
    this.imaps = `127.0.0.1:${tls}`;
    this.imap = `imap://127.0.0.1:${plain}`;
  }

  #startSmtp(options) {
    const server = new SMTPServer({
      ...options,
      key: this.folder.read("key.pem"),
      cert: this.folder.read("cert.pem"),
      disableReverseLookup: true,
      closeTimeout: 100,
      onAuth: ({ username, password }, _session, done) =>
        password === PASSWORD ? done(null, { user: username }) : done(new Error("Wrong password")),
      onData: async (stream, { envelope }, done) => {
        const raw = Buffer.concat(await Array.fromAsync(stream));
        const mail = {
          ...await PostalMime.parse(raw),
          raw: raw.toString(),
          rcpt: envelope.rcptTo.map(({ address }) => address),
        };
        const responseCode = this.refusal(mail);
        if (responseCode) return done(Object.assign(new Error("Not now"), { responseCode }));
        this.sent.push(mail);
        done();
      },
    });
    server.on("error", () => {});
    this.#smtp.push(server);
    return new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(server.server.address().port)));
  }

  /** Puts a mail in the Maildir, as a delivery agent does, and gives its name. */
  deliver(account, source) {
    const name = `${1_700_000_000 + ++this.#delivered}.test`;
    for (const part of ["", "/tmp", "/cur", "/new"]) {
      Deno.mkdirSync(this.folder.at(`mail/${account}${part}`), { recursive: true });
      Deno.chmodSync(this.folder.at(`mail/${account}${part}`), 0o777);
    }
    this.folder.write({ [`mail/${account}/tmp/${name}`]: source });
    Deno.renameSync(this.folder.at(`mail/${account}/tmp/${name}`), this.folder.at(`mail/${account}/new/${name}`));
    return name;
  }

  isRead(account, name) {
    const files = [...Deno.readDirSync(this.folder.at(`mail/${account}/cur`))];
    return files.some((file) => file.name.startsWith(name) && /:2,.*S/.test(file.name));
  }

  async [Symbol.asyncDispose]() {
    await Promise.all(this.#smtp.map((server) => new Promise((resolve) => server.close(resolve))));
    this.dovecot.kill();
    await this.dovecot.status;
    this.folder[Symbol.dispose]();
  }
}
