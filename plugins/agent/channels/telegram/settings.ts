/** The bot's token and its chats: from the flags, the environment, or Moyter's `config.json`. */
import { type InputOf, misuse } from "../../../../app/plugin/params.ts";
import { withholdSecret } from "../../../../app/providers/mod.ts";
import { environmentVariable } from "../../../../app/system/environment.ts";
import type { TELEGRAM } from "../input.ts";
import { SECRET_VARIABLES, takeSecrets } from "../secrets.ts";
import { shownCause } from "../trouble.ts";
import type { BotConfig } from "./config.ts";
import { messages } from "./messages.ts";

export interface BotSettings {
  readonly token: string;
  readonly allowed: ReadonlySet<number>;
  readonly apiRoot: string;
}

export function botSettingsOf(input: InputOf<typeof TELEGRAM>, config: BotConfig): BotSettings {
  const token = takeSecrets().telegramToken ?? config.token?.trim() ?? "";
  if (token === "") misuse(messages.noToken());
  withholdSecret(SECRET_VARIABLES.telegramToken[0], token);
  if (!/^[\w:-]+$/.test(token)) misuse(messages.badToken());
  const listed = input.allowed.join() || environmentVariable("ORACLE_TELEGRAM_ALLOWED") ||
    environmentVariable("MOYTER_TELEGRAM_ALLOWED") ||
    String(config.allowed ?? "");
  return { token, allowed: chatsIn(listed), apiRoot: apiRootOf(input.apiUrl ?? "https://api.telegram.org") };
}

function chatsIn(listed: string): Set<number> {
  const chats = listed.split(/[\s,;[\]"']+/).filter(Boolean);
  if (chats.length === 0) misuse(messages.nobodyAllowed());
  return new Set(
    chats.map((chat) => /^-?\d{1,16}$/.test(chat) ? Number(chat) : misuse(messages.badChat(shownCause(chat)))),
  );
}

function apiRootOf(written: string): string {
  const url = URL.parse(written);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.search) misuse(messages.badUrl());
  return url.origin + url.pathname.replace(/\/+$/, "");
}
