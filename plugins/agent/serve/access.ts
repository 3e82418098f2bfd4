/** Who may call: whoever has the token, or a page that was signed in with it or with the printed link. */
import { createHash, createHmac, randomBytes, timingSafeEqual } from "node:crypto";
import { misuse } from "../../../app/plugin/params.ts";
import { withholdSecret } from "../../../app/providers/mod.ts";
import { environmentVariable } from "../../../app/system/environment.ts";
import { SECRET_VARIABLES } from "../channels/secrets.ts";
import { configuredToken } from "../operator/config.ts";
import { messages } from "./messages.ts";

const SESSION_MS = 30 * 24 * 60 * 60 * 1000;

/** From then on no program inherits it, and no output shows it. */
export function takeToken(configFolders: readonly string[]): string {
  const given = SECRET_VARIABLES.apiToken.map((name: string) => ({
    name,
    token: environmentVariable(name)?.trim() ?? "",
  }));
  if (given.every(({ token }) => token === "")) {
    given.push({ name: "api.token", token: configuredToken(configFolders) ?? "" });
  }
  const found = given.filter(({ token }) => token !== "");
  for (const { name, token } of found) withholdSecret(name, token);
  const { name, token } = found.at(0) ?? misuse(messages.noToken());
  return /[^\x20-\x7e]/.test(token) ? misuse(messages.badToken(name)) : token;
}

/** In constant time. Digests are compared, so the secret's length does not show either. */
function isSame(offered: string, secret: string): boolean {
  const digest = (text: string) => createHash("sha256").update(text).digest();
  return timingSafeEqual(digest(offered), digest(secret));
}

export class Access {
  /** What the printed link holds in place of the token. It ends with the process. */
  readonly linkKey = randomBytes(24).toString("base64url");
  readonly #token: string;

  constructor(token: string) {
    this.#token = token;
  }

  isToken(offered: string): boolean {
    return isSame(offered, this.#token);
  }

  maySignIn(offered: string): boolean {
    return this.isToken(offered) || isSame(offered, this.linkKey);
  }

  mayCall(offered: string): boolean {
    const [expiry] = offered.split(".");
    return this.isToken(offered) || isSame(offered, this.#sessionUntil(expiry)) && Number(expiry) > Date.now();
  }

  /** Signed with the token, so it outlives a restart and ends when the token changes. */
  newSession(): string {
    return this.#sessionUntil(String(Date.now() + SESSION_MS));
  }

  #sessionUntil(expiry: string): string {
    return `${expiry}.${createHmac("sha256", this.#token).update(`session until ${expiry}`).digest("base64url")}`;
  }
}

export function bearerOf(headers: Headers): string {
  return /^Bearer +(.+)$/i.exec(headers.get("authorization") ?? "")?.[1] ?? "";
}
