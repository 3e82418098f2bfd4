import { absolute } from "../../app/system/files.ts";
import type { ModelSettings, Price, SolveSettings } from "../../plugins/solve/mod.ts";
import { misuse } from "../../app/plugin/params.ts";
import type { Flag } from "../flags.ts";
import type { Invocation } from "../invocation.ts";
import { messages } from "../../app/plugin/messages.ts";
import { LARGE_FLAGS, LOOP_FLAGS, SMALL_FLAGS } from "../tables/solve.ts";
import { providerSettings } from "./provider.ts";

const MOST_CANDIDATES = 64;

export function solveSettings(invocation: Invocation): SolveSettings {
  const hasLarge = Object.values(LARGE_FLAGS).some((flag) => invocation.has(flag));
  return {
    small: modelSettings(invocation, SMALL_FLAGS),
    large: hasLarge ? modelSettings(invocation, LARGE_FLAGS) : undefined,
    maxTokens: invocation.number(LOOP_FLAGS.maxTokens, 1),
    temperature: invocation.number(LOOP_FLAGS.temperature, 0, false),
    isUnsandboxed: invocation.has(LOOP_FLAGS.noSandbox),
    mebibytes: invocation.number(LOOP_FLAGS.memory, 1),
    readOnly: invocation.values(LOOP_FLAGS.read).map(absolute),
  };
}

function modelSettings(invocation: Invocation, flags: typeof LARGE_FLAGS): ModelSettings {
  const candidates = invocation.number(flags.candidates, 1);
  if (candidates && candidates > MOST_CANDIDATES) refuse(invocation, flags.candidates, `N ≤ ${MOST_CANDIDATES}`);
  return {
    ...providerSettings(invocation),
    provider: invocation.value(flags.provider),
    model: invocation.value(flags.model),
    url: invocation.value(flags.url),
    script: invocation.values(flags.script).map(absolute).at(0),
    stubs: invocation.values(flags.stub).map(absolute),
    candidates,
    rounds: invocation.number(flags.rounds, 1),
    price: priceOf(invocation, flags.price),
  };
}

function priceOf(invocation: Invocation, flag: Flag): Price | undefined {
  if (!invocation.has(flag)) return undefined;
  const [, input, output] = /^(\d+(?:\.\d+)?), ?(\d+(?:\.\d+)?)$/.exec(invocation.value(flag)!) ??
    refuse(invocation, flag, `${flag.value![invocation.lang]} (0.25,1.5)`);
  return { input: Number(input), output: Number(output) };
}

function refuse(invocation: Invocation, flag: Flag, expected: string): never {
  misuse(messages.badValue(`--${flag.name[invocation.lang]}`, invocation.value(flag)!, expected));
}
