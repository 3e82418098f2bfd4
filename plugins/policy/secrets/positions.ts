/** Passwords that no name tells: those that an address, a command, a call or a file takes at a known position. */
import type { Match } from "./model.ts";
import { isStandIn } from "./values.ts";

/** A command's word, with or without quotes. One that starts with a dash is the next flag. */
const WORD = /["']?(?<value>[^\s"'`<>|;-][^\s"'`<>|;]{5,127})/.source;
/** An argument that is not the password, with its comma. It may hold one call. */
const ARGUMENT = /\s?(?:"[^"]{0,200}"|'[^']{0,200}'|[\w$.>[\]-]{1,60}(?:\([^()]{0,60}\))?),\s?/.source;
const LITERAL = /b?(?<quote>["'])(?<value>[^\s"']{6,128})\k<quote>\s?[,)]/.source;

function command(before: RegExp): RegExp {
  return new RegExp(`\\b${before.source}${WORD}`, "g");
}

function call(names: RegExp, argumentsBefore: number): RegExp {
  return new RegExp(`(?:${names.source})\\((?<user>${ARGUMENT}){${argumentsBefore}}${LITERAL}`, "g");
}

const POSITIONS: ReadonlyArray<readonly [kind: string, pattern: RegExp]> = [
  ["url-password", /:\/\/(?<user>[^\s:@/"']{0,64}):(?<value>[^\s@/"']{3,128})@[\w[${]/g],
  ["url-password", /jdbc:oracle:\w+:(?<user>\w{1,64})\/(?<value>[^\s@/"']{3,128})@/g],
  ["url-password", /(?<![\w-])(?<user>[\w-]{1,64}):(?<value>[^\s@"']{3,128})@(?:tcp|unix)\(/g],
  ["authorization", /\bcurl\b.{0,200}? (?:-u|--user) ?["']?(?<user>[\w.@-]{1,64}):(?<value>[^\s"']{3,128})/g],
  ["assignment", /\b(?:IDENTIFIED (?:WITH \w+ )?BY|(?:WITH|LOGIN|ENCRYPTED) PASSWORD) '(?<value>[^\s']{6,128})'/gi],
  ["assignment", /\bmysql\w{0,8} .{0,200}?(?<= )-p["']?(?<value>[^\s"']{6,128})/g],
  ["assignment", command(/sshpass -p ?/)],
  ["assignment", command(/(?:docker|podman|az|oc|cf|registry) login(?: [^|;&]{0,200}?)? -p /)],
  ["assignment", command(/redis-cli(?: [^|;&]{0,200}?)? -a /)],
  ["assignment", command(/sqlcmd(?: [^|;&]{0,200}?)? -P /)],
  ["assignment", command(/machine \S{1,200} login \S{1,64} password /)],
  ["assignment", /\becho ["']?(?<user>[\w-]{1,64}):(?<value>[^\s"'|]{6,128})["']? ?\| ?(?:sudo )?chpasswd/g],
  ["assignment", /\bConvertTo-SecureString (?:-String )?["'](?<value>[^\s"']{6,128})["'] -AsPlainText/g],
  ["assignment", call(/\.login|Basic_?Auth|DigestAuth|basic_auth|\bauth ?= ?|WiFi\.begin/, 1)],
  ["assignment", call(/NetworkCredential|PasswordCredentials|PasswordAuthentication/, 1)],
  ["assignment", call(/\bjwt\.(?:sign|verify|encode|decode)/, 1)],
  ["assignment", call(/\bgetConnection|new \\?(?:PDO|mysqli)|\bmysqli?_connect|\bcreate_(?:super)?user/, 2)],
];
/** Each of those holds one of these, and most lines hold none. */
const HINT =
  /:\/\/|jdbc:|@(tcp|unix)|curl|sql|identified|pass|login|redis-cli|SecureString|auth|WiFi|credential|jwt\.|getConnection|PDO\(|create_/i;

/** By a file's name, what each of its lines looks like when it holds a password. */
const FILES: ReadonlyArray<readonly [name: RegExp, line: RegExp]> = [
  [/(^|\/)(\.?pgpass|pgpass\.conf)$/, /^(?!#)(?:[^:]*:){3}(?<user>[^:]*):(?<value>\S{3,})\s*$/],
  [/(^|\/)[._]?(netrc|msmtprc)$/, /^\s*password\s+["']?(?<value>[^\s"']{3,})/],
  [/(^|\/)\.?(vault|db|root)?[_-]?pass(word)?(\.txt)?$/, /^(?!#)(?<value>[^\s:=/]{6,})\s*$/],
];

function isPassword({ user, value }: Record<string, string | undefined>): boolean {
  return value !== user?.replace(/^[\s"']+|[\s"',]+$/g, "") && !isStandIn(value!);
}

export function* positionalIn(text: string, line: number): Iterable<Match> {
  if (!HINT.test(text)) return;
  for (const [kind, pattern] of POSITIONS) {
    for (const { groups } of text.matchAll(pattern)) {
      if (isPassword(groups!)) yield { kind, value: groups!.value, line };
    }
  }
}

/** Nothing for a file whose name is not that of a store of passwords. */
export function* inPasswordFile(file: string, lines: readonly string[]): Iterable<Match> {
  const form = FILES.find(([name]) => name.test(file))?.[1];
  if (!form || lines[0].startsWith("#!")) return;
  for (const [at, text] of lines.entries()) {
    const groups = form.exec(text)?.groups;
    if (groups && isPassword(groups)) yield { kind: "assignment", value: groups.value, line: at + 1 };
  }
}
