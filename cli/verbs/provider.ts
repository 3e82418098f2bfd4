import type { ProviderSettings } from "../../app/providers/mod.ts";
import type { Invocation } from "../invocation.ts";
import { PROVIDER_FLAGS } from "../tables/evals.ts";

export function providerSettings(invocation: Invocation): ProviderSettings {
  return {
    provider: invocation.value(PROVIDER_FLAGS.provider),
    model: invocation.value(PROVIDER_FLAGS.model),
    url: invocation.value(PROVIDER_FLAGS.url),
    script: invocation.value(PROVIDER_FLAGS.script),
    seconds: invocation.number(PROVIDER_FLAGS.seconds, 0.001, false),
    retries: invocation.number(PROVIDER_FLAGS.retries, 0),
  };
}
