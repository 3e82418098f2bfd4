/** From the operator's settings to the models that take turns. */
import { type InputOf, misuse } from "../../app/plugin/params.ts";
import type { Context } from "../../app/plugin/plugin.ts";
import { announcer, openProvider, type Provider, ScriptedProvider } from "../../app/providers/mod.ts";
import { environmentVariable } from "../../app/system/environment.ts";
import { readSource } from "../../app/system/files.ts";
import { fenced } from "../../report/formats/markdown.ts";
import { LARGE, SMALL } from "./input.ts";
import { messages } from "./messages.ts";
import type { Tier } from "./model.ts";

const STUB = "stub";

type ModelSettings = InputOf<typeof SMALL>;

/** The small model, then the large one if any of its flags was given. Nothing is sent yet. */
export function tiersOf(context: Context): Tier[] {
  const small = withEnvironment(context.given(SMALL));
  const given = context.given(LARGE);
  if (Object.values(given).flat().every((value) => value === undefined)) return [tierOf(small, 3, context)];
  const large = { ...small, ...given };
  if (!large.model && !isScripted(large)) misuse(messages.noLargeModel);
  const sharesServer = !large.provider && !isScripted(large) && small.provider !== "stub" && !small.script;
  const server = sharesServer && { provider: small.provider, url: large.url ?? small.url };
  return [tierOf(small, 3, context), tierOf({ ...large, ...server }, 2, context)];
}

/** The same models with nothing spent, for one more contract. Stubs start again, as they do in ccdd-gate. */
export function nextTiers(tiers: readonly Tier[], context: Context): Tier[] {
  return tiersOf(context).map((fresh, at) =>
    fresh.provider.model === STUB ? fresh : { ...tiers[at], spent: fresh.spent, counted: fresh.counted }
  );
}

function isScripted({ script, stubs }: ModelSettings): boolean {
  return script !== undefined || stubs.length > 0;
}

/** ccdd-gate's variables count where no flag speaks. Its endpoint is an OpenAI-compatible one. */
function withEnvironment(settings: ModelSettings): ModelSettings {
  if (isScripted(settings)) return settings;
  const api = settings.url === undefined ? environmentVariable("CCDD_EXECUTOR_API") : undefined;
  const model = settings.model ?? environmentVariable("CCDD_EXECUTOR_MODEL");
  const provider = settings.provider ?? (api && "openai");
  if (!model && !provider) misuse(messages.noModel);
  return { ...settings, model, provider, url: settings.url ?? (provider === "openai" ? api : undefined) };
}

function tierOf(settings: ModelSettings, usualRounds: number, { progress, lang }: Context): Tier {
  const { candidates = 1, rounds = usualRounds, price } = settings;
  const spent = { rounds: 0, input: 0, output: 0 };
  const fallbacks: string[] = [];
  const announce = announcer((text) => {
    fallbacks.push(text[lang]);
    progress.say({ tone: "warning", text });
  });
  return {
    provider: providerOf(settings),
    candidates,
    rounds,
    price,
    spent,
    counted: { input: 0, output: 0 },
    announce,
    fallbacks,
  };
}

function providerOf(settings: ModelSettings): Provider {
  const { stubs, provider, script } = settings;
  if (stubs.length === 0 && provider !== "stub") return openProvider(settings);
  if (stubs.length === 0) misuse(messages.noStubs);
  if (script || (provider ?? "stub") !== "stub") misuse(messages.stubsAndModel);
  return new ScriptedProvider(stubs.map((path) => fenced(readSource(path).text.replace(/\r?\n$/, ""))), STUB);
}
