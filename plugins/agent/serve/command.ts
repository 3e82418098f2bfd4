/** `oracle agent serve`: the API and the page, until it is interrupted. */
import type { InputOf } from "../../../app/plugin/params.ts";
import type { Context } from "../../../app/plugin/plugin.ts";
import { withholdSecret } from "../../../app/providers/mod.ts";
import { Fault } from "../../../core/diagnostic.ts";
import type { Report } from "../../../report/model.ts";
import { webhookOf } from "../channels/webhook/webhook.ts";
import { modelNamed, providerOf } from "../options.ts";
import { RunService } from "../service/service.ts";
import { configFolders } from "../store/places.ts";
import { Access, takeToken } from "./access.ts";
import { appOf } from "./app.ts";
import { hostNameOf, Hosts, listeningName } from "./hosts.ts";
import type { SERVE } from "./input.ts";
import { announcements, messages } from "./messages.ts";
import { Runs } from "./runs.ts";

const USUAL_PORT = 8422;
const SHORTEST_SAFE_TOKEN = 16;
/** Addresses that stand for every interface, and where a browser on this machine finds each. */
const EVERY_INTERFACE: Readonly<Record<string, string>> = { "0.0.0.0": "127.0.0.1", "[::]": "[::1]" };

export async function serve(input: InputOf<typeof SERVE>, context: Context): Promise<Report> {
  const { progress, signal } = context;
  const token = takeToken(configFolders(input.configDir));
  const access = new Access(token);
  withholdSecret("ORACLE_SIGN_IN_KEY", access.linkKey);
  const host = hostNameOf(input.host ?? "127.0.0.1");
  const hosts = new Hosts(host, input.hostNames.map(hostNameOf));
  const webhook = webhookOf(input, context);
  // With no model it starts all the same, so that the page can say how to get one.
  const provider = modelNamed(input) || input.script ? providerOf(input) : undefined;
  await using service = await RunService.open(input, context, () => provider ?? providerOf(input));
  if (webhook) service.onFinish(webhook);
  const app = appOf(
    { service, runs: new Runs(service), access, provider, providerName: input.provider },
    hosts,
    context,
  );
  const server = listen(host, input.port ?? USUAL_PORT, app.fetch);

  const warnings = [
    hosts.isExposed && announcements.exposed(host),
    token.length < SHORTEST_SAFE_TOKEN && announcements.shortToken(SHORTEST_SAFE_TOKEN),
    !provider && announcements.noModel,
  ];
  for (const text of warnings) if (text) progress.say({ tone: "warning", text });
  const url = `http://${EVERY_INTERFACE[host] ?? host}:${server.addr.port}`;
  const lines = [announcements.listening(url), announcements.link(`${url}/#clave=${access.linkKey}`)];
  await progress.show?.({ kind: "notice", exitCode: 0, lines });

  if (!signal.aborted) await new Promise((resolve) => signal.addEventListener("abort", resolve));
  await server.shutdown();
  return { kind: "notice", exitCode: 0 };
}

function listen(
  host: string,
  port: number,
  answer: (request: Request) => Response | Promise<Response>,
): Deno.HttpServer<Deno.NetAddr> {
  try {
    return Deno.serve({ hostname: listeningName(host), port, onListen() {} }, (request) => answer(request));
  } catch (error) {
    const address = `${host}:${port}`;
    if (error instanceof Deno.errors.AddrInUse) throw new Fault(messages.portTaken(address));
    throw new Fault(messages.cannotListen(address, (error as Error).message));
  }
}
