/** `oracle agent mail`: objectives that come by mail, answered in their thread. */
import type { InputOf } from "../../../../app/plugin/params.ts";
import type { Context } from "../../../../app/plugin/plugin.ts";
import { diagnosticsOf } from "../../../../core/diagnostic.ts";
import { worded } from "../../../../report/messages.ts";
import type { Notice } from "../../../../report/model.ts";
import { RunService } from "../../service/service.ts";
import type { MAIL } from "../input.ts";
import { pause } from "../waiting.ts";
import { webhookOf } from "../webhook/webhook.ts";
import { accountOf } from "./account.ts";
import { MailDesk } from "./desk.ts";
import { LoginRefused } from "./inbox.ts";
import { Journal } from "./journal.ts";
import { words } from "./messages.ts";

const USUAL_SECONDS = 60;
const SHORTEST_SECRET = 8;

export async function answerMail(input: InputOf<typeof MAIL>, context: Context): Promise<Notice> {
  const { progress, signal } = context;
  const account = accountOf(input);
  const webhook = webhookOf(input, context);
  await using service = await RunService.open(input, context);
  if (webhook) service.onFinish(webhook);
  using journal = new Journal(service.data, account);
  const desk = new MailDesk(account, journal, service, context);
  if (account.secret.length < SHORTEST_SECRET) progress.say({ tone: "warning", text: words.shortSecret });
  if (input.once) {
    const { sent, faults } = await desk.pass();
    return { kind: "notice", exitCode: faults.length > 0 ? 2 : 0, lines: [words.done(sent)], faults };
  }

  const seconds = input.every ?? USUAL_SECONDS;
  progress.say(words.listening(account.user, seconds));
  let hasLoggedIn = false;
  while (!signal.aborted) {
    let faults;
    try {
      ({ faults } = await desk.pass());
      hasLoggedIn = true;
    } catch (error) {
      // A wrong password that is tried every minute gets the account locked.
      if (error instanceof LoginRefused && !hasLoggedIn) throw error;
      faults = diagnosticsOf(error);
    }
    for (const fault of faults) progress.say({ tone: "warning", text: worded(fault) });
    await pause(seconds, signal);
  }
  return { kind: "notice", exitCode: 0 };
}
