/** What every request goes through: its host and origin, its route, its credential, its size. In that order. */
import { Hono, type MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import type { Context } from "../../../app/plugin/plugin.ts";
import { keyHider } from "../../../app/providers/mod.ts";
import { Fault, type Message } from "../../../core/diagnostic.ts";
import { Busy } from "../service/service.ts";
import { settingsOf } from "../settings.ts";
import { faultText } from "../tools/perform.ts";
import { type Access, bearerOf } from "./access.ts";
import type { Hosts } from "./hosts.ts";
import { type Exchange, HttpError, jsonReply, type Variables } from "./http.ts";
import { announcements, refusals } from "./messages.ts";
import { openApi } from "./openapi.ts";
import { pageFiles } from "./page.ts";
import { isForm, SMALL_BODY } from "./requests.ts";
import { type Route, ROUTES, type Served } from "./routes.ts";

type Middleware = MiddlewareHandler<Variables>;

/** For a reply that sets none of its own. If a browser is made to show one, nothing in it runs. */
const HEADERS = {
  "cache-control": "no-store",
  "content-security-policy": "default-src 'none'; frame-ancestors 'none'; sandbox",
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
  "referrer-policy": "same-origin",
  "x-content-type-options": "nosniff",
};

const REFUSAL_HEADERS: Readonly<Record<number, Record<string, string>>> = {
  401: { "www-authenticate": "Bearer" },
  429: { "retry-after": "5" },
};

export function appOf(served: Served, hosts: Hosts, { lang, progress }: Context): Hono<Variables> {
  const app = new Hono<Variables>();
  app.use(async (exchange, next) => {
    const asked = exchange.req.query("idioma");
    exchange.set("lang", asked === "es" || asked === "en" ? asked : lang);
    await next();
    const { headers } = exchange.res;
    for (const [name, value] of Object.entries(HEADERS)) headers.set(name, headers.get(name) ?? value);
  });
  app.use(fromOurSite(hosts, served.access));
  const { quotaMiB } = settingsOf(served.service.options);
  for (const route of ROUTES) {
    const path = route.path.replace(/\{(\w+)\}/g, ":$1");
    const answer = (exchange: Exchange) => route.answer(exchange, served);
    app.on(route.method, path, signedIn(route, served.access), bounded(route, quotaMiB), answer);
  }
  app.get("/openapi.json", () => jsonReply(openApi(ROUTES)));
  for (const [path, file] of Object.entries(pageFiles(lang))) app.get(path, file);
  app.notFound((exchange) => {
    const isKnown = ["GET", "HEAD", "POST"].includes(exchange.req.method);
    return isKnown ? refusal(exchange, 404, refusals.noRoute) : refusal(exchange, 501, refusals.noMethod);
  });
  app.onError((error, exchange) => {
    if (error instanceof HttpError) return refusal(exchange, error.status, error.text);
    if (error instanceof Fault) return refusal(exchange, error instanceof Busy ? 429 : 500, faultText(error));
    progress.say({ tone: "warning", text: announcements.failed(keyHider()(String(error))) });
    return refusal(exchange, 500, refusals.broke);
  });
  return app;
}

function refusal(exchange: Exchange, status: number, text: Message): Response {
  return jsonReply({ error: text[exchange.get("lang")] }, status, REFUSAL_HEADERS[status]);
}

/** An exposed server cannot know all its names, so there a program that has the token may use any. */
function fromOurSite(hosts: Hosts, access: Access): Middleware {
  return async ({ req }, next) => {
    const host = req.header("host") ?? new URL(req.url).host;
    const origin = req.header("origin");
    const isProgram = req.path === "/salud" || access.isToken(bearerOf(req.raw.headers));
    if (!hosts.isOwn(host) && !(hosts.isExposed && isProgram)) throw new HttpError(403, refusals.foreignHost);
    if (origin !== undefined && !hosts.isOwnOrigin(origin, host)) throw new HttpError(403, refusals.foreignOrigin);
    await next();
  };
}

function signedIn({ caller }: Route, access: Access): Middleware {
  return async ({ req }, next) => {
    const offered = bearerOf(req.raw.headers);
    const isAllowed = caller === "signing in" ? access.maySignIn(offered) : access.mayCall(offered);
    if (!isAllowed && caller !== "anyone") throw new HttpError(401, refusals.unauthorized);
    await next();
  };
}

function bounded({ body, takesFilesInJson }: Route, quotaMiB: number): Middleware {
  // Base64 takes four bytes for three.
  const withFiles = Math.ceil(quotaMiB * 2 ** 20 * 4 / 3) + 2 * SMALL_BODY;
  return (exchange, next) => {
    const maxSize = takesFilesInJson || body === "Objective" && isForm(exchange) ? withFiles : SMALL_BODY;
    // The limit copies a request of unknown length, and Deno warns on the terminal if its own signal is read for that.
    const { url, method, headers, body: stream } = exchange.req.raw;
    if (stream) exchange.req.raw = new Request(url, { method, headers, body: stream });
    return bodyLimit({ maxSize, onError: () => refusal(exchange, 413, refusals.tooLarge(maxSize)) })(exchange, next);
  };
}
