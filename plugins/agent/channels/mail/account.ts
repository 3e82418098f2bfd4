/** The account, its servers and who may write to it, from the flags and the environment. */
import { addressParser } from "postal-mime";
import { type InputOf, misuse } from "../../../../app/plugin/params.ts";
import type { MAIL } from "../input.ts";
import { takeSecrets } from "../secrets.ts";
import { messages } from "./messages.ts";

export interface Server {
  readonly host: string;
  readonly port: number;
  /** TLS from the first byte. Otherwise STARTTLS is required; nothing is ever sent in the clear. */
  readonly secure: boolean;
}

export interface Account {
  readonly user: string;
  readonly password: string;
  readonly from: string;
  readonly mailbox: string;
  readonly imap: Server;
  readonly smtp: Server;
  readonly secret: string;
  /** In lower case. */
  readonly allowed: readonly string[];
}

type Protocol = "imap" | "smtp";

const KNOWN_SERVERS = [
  { domains: /@(gmail|googlemail)\.com$/i, imap: "imap.gmail.com", smtp: "smtp.gmail.com" },
  {
    domains: /@(outlook|hotmail|live|msn)\.(com?\.)?[a-z]{2,3}$/i,
    imap: "outlook.office365.com",
    smtp: "smtp-mail.outlook.com",
  },
];
const PORTS = { imap: { usual: 993, tls: 993, plain: 143 }, smtp: { usual: 587, tls: 465, plain: 587 } };
const STARTTLS_PORTS = [25, 143, 587, 2525];
const ADDRESS = /^[^\s@*]+@[^\s@*]+$/;

export const serverName = ({ host, port }: Server): string => `${host}:${port}`;

export function accountOf(input: InputOf<typeof MAIL>): Account {
  const { mailPassword, mailSecret } = takeSecrets();
  const user = input.user.trim();
  const password = mailPassword ?? misuse(messages.noPassword());
  const secret = mailSecret ?? misuse(messages.noSecret());
  const allowed = input.allowed.flatMap((written) => addressesIn("--allow", written));
  if (allowed.length === 0) misuse(messages.nobodyAllowed());
  if (input.from === undefined && !ADDRESS.test(user)) misuse(messages.noSender(user));
  const known = KNOWN_SERVERS.find(({ domains }) => domains.test(user));
  const server = (protocol: Protocol): Server =>
    serverOf(protocol, input[protocol] ?? known?.[protocol] ?? misuse(messages.noServer(protocol, user)));
  const [from] = addressesIn("--from", input.from ?? user);
  const mailbox = input.mailbox ?? "INBOX";
  return { user, password, from, mailbox, imap: server("imap"), smtp: server("smtp"), secret, allowed };
}

function addressesIn(flag: string, written: string): string[] {
  const addresses = addressParser(written, { flatten: true }).map(({ address = "" }) => address.toLowerCase());
  const isWhole = addresses.length > 0 && addresses.every((address) => ADDRESS.test(address));
  return isWhole ? addresses : misuse(messages.badAddress(flag, written));
}

export function serverOf(protocol: Protocol, written: string): Server {
  const form = new RegExp(`^(?:(${protocol}s?)://)?(?:\\[([\\da-f:.]+)\\]|([^\\s:/@]+))(?::(\\d+))?/?$`);
  const [, scheme, ip6, name, digits] = form.exec(written.trim().toLowerCase()) ?? misuse(messages.badServer(protocol));
  const { usual, tls, plain } = PORTS[protocol];
  const port = Number(digits ?? (scheme === undefined ? usual : scheme === protocol ? plain : tls));
  if (port < 1 || port > 65_535) misuse(messages.badServer(protocol));
  return {
    host: ip6 ?? name,
    port,
    secure: scheme === undefined ? !STARTTLS_PORTS.includes(port) : scheme !== protocol,
  };
}
