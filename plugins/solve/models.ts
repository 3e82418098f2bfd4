/** From the operator's settings to the models that take turns. */
import { Refusal } from "../../app/refusal.ts";
import { environmentVariable } from "../../app/system/environment.ts";
import { readSource } from "../../app/system/files.ts";
import { fenced } from "../../report/formats/markdown.ts";
import { openProvider, type Provider, ScriptedProvider } from "../../app/providers/mod.ts";
import { messages } from "./messages.ts";
import type { ModelSettings, SolveSettings, Spent } from "./model.ts";

export interface Tier {
  readonly provider: Provider;
  readonly candidates: number;
  readonly rounds: number;
  readonly spent: Spent;
}

/** The small model, then the large one if there is one. Nothing is sent yet. */
export function tiersOf(settings: SolveSettings): Tier[] {
  const small = withEnvironment(settings.small), { large } = settings;
  if (!large) return [tierOf(small, 3)];
  if (!large.model && !large.script && !large.stubs?.length) throw new Refusal("uso_invalido", messages.noLargeModel);
  const isBeside = !large.provider && !large.script && !large.stubs?.length && small.provider !== "stub" &&
    !small.script;
  return [
    tierOf(small, 3),
    tierOf(isBeside ? { ...large, provider: small.provider, url: large.url ?? small.url } : large, 2),
  ];
}

/** ccdd-gate's variables count where no flag speaks. Its endpoint is an OpenAI-compatible one. */
function withEnvironment(settings: ModelSettings): ModelSettings {
  if (settings.stubs?.length || settings.script) return settings;
  const api = settings.url === undefined ? environmentVariable("CCDD_EXECUTOR_API") : undefined;
  const model = settings.model ?? environmentVariable("CCDD_EXECUTOR_MODEL");
  const provider = settings.provider ?? (api && "openai");
  if (!model && !provider) throw new Refusal("uso_invalido", messages.noModel);
  return { ...settings, model, provider, url: settings.url ?? (provider === "openai" ? api : undefined) };
}

function tierOf(settings: ModelSettings, usualRounds: number): Tier {
  const { candidates = 1, rounds = usualRounds, price } = settings, provider = providerOf(settings);
  const spent = { provider: provider.name, model: provider.model, price, rounds: 0, input: 0, output: 0 };
  return { provider, candidates, rounds, spent };
}

function providerOf(settings: ModelSettings): Provider {
  const { stubs = [], provider, script } = settings;
  if (stubs.length === 0 && provider !== "stub") return openProvider(settings);
  if (stubs.length === 0) throw new Refusal("uso_invalido", messages.noStubs);
  if (script || (provider ?? "stub") !== "stub") throw new Refusal("uso_invalido", messages.stubsAndModel);
  return new ScriptedProvider(stubs.map((path) => fenced(readSource(path).text.replace(/\r?\n$/, ""))), "stub");
}
