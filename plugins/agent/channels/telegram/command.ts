/** `oracle agent telegram`: objectives that come from allowed chats, answered there. */
import type { InputOf } from "../../../../app/plugin/params.ts";
import type { Context } from "../../../../app/plugin/plugin.ts";
import { worded } from "../../../../report/messages.ts";
import type { Notice } from "../../../../report/model.ts";
import { RunService } from "../../service/service.ts";
import { configFolders } from "../../store/places.ts";
import type { TELEGRAM } from "../input.ts";
import { backOff, pause } from "../waiting.ts";
import { webhookOf } from "../webhook/webhook.ts";
import { BotApi, CallFailed } from "./api.ts";
import { Bot } from "./bot.ts";
import { botConfigIn, unreadKeysIn, withConfig, withGit } from "./config.ts";
import { words } from "./messages.ts";
import { botSettingsOf } from "./settings.ts";
import { BotState } from "./state.ts";

const POLL_SECONDS = 30;
/** Between two polls that found nothing, in case a server answers them at once. */
const BREATH_SECONDS = 0.25;

export async function answerChats(flags: InputOf<typeof TELEGRAM>, context: Context): Promise<Notice> {
  const { lang, progress } = context;
  const folders = configFolders(flags.configDir);
  const config = botConfigIn(folders);
  const input = await withGit(withConfig(flags, config), config, context);
  const unread = unreadKeysIn(folders);
  if (unread.length > 0) progress.say({ tone: "warning", text: words.unreadKeys(unread.join(", ")) });
  const settings = botSettingsOf(input, config);
  const webhook = webhookOf(input, context);
  await using service = await RunService.open(input, context);
  if (webhook) service.onFinish(webhook);
  const failed = new AbortController();
  const signal = AbortSignal.any([context.signal, failed.signal]);
  const api = new BotApi(settings, signal);
  const { id, username: name } = await api.me();
  using state = new BotState(service.data, `${settings.apiRoot} ${id}`);
  const bot = new Bot({ name, allowed: settings.allowed, api, state, service, lang, progress, signal });
  progress.say(words.listening(name, [...settings.allowed].join(", ")));

  /** Does `step` until we are told to end. It outlives a passing failure; any other ends the other jobs too. */
  async function keepAt(step: () => Promise<boolean>, rest: () => Promise<void>): Promise<void> {
    for (let failures = 0; !signal.aborted;) {
      try {
        if (!await step()) await rest();
        failures = 0;
      } catch (error) {
        if (signal.aborted) return;
        if (error instanceof CallFailed && error.mayPass) {
          progress.say({ tone: "warning", text: worded(error.diagnostics[0]) });
          await pause(backOff(++failures), signal);
        } else {
          failed.abort(error);
          service.current?.cancel();
        }
      }
    }
  }

  if (input.once) {
    for (const step of [() => bot.receive(0), async () => await bot.send() || await bot.work()]) {
      while (!signal.aborted && await step());
    }
    return { kind: "notice", exitCode: bot.dropped > 0 ? 2 : 0 };
  }
  await Promise.all([
    keepAt(() => bot.receive(POLL_SECONDS), () => pause(BREATH_SECONDS, signal)),
    keepAt(() => bot.work(), () => state.until(({ requests }) => requests.some(({ objective }) => objective), signal)),
    keepAt(() => bot.send(), () => state.until(({ outbox }) => outbox.length > 0, signal)),
  ]);
  failed.signal.throwIfAborted();
  return { kind: "notice", exitCode: 0 };
}
