import type { RunnerName } from "../model.ts";
import type { Runner } from "../runner.ts";
import { cargo } from "./cargo.ts";
import { command } from "./command.ts";
import { deno } from "./deno.ts";
import { go } from "./go.ts";
import { jest } from "./jest.ts";
import { mocha } from "./mocha.ts";
import { node } from "./node.ts";
import { pytest } from "./pytest.ts";
import { unittest } from "./unittest.ts";
import { vitest } from "./vitest.ts";

export const RUNNERS: Readonly<Record<RunnerName, Runner>> = {
  pytest,
  unittest,
  vitest,
  jest,
  mocha,
  node,
  deno,
  go,
  cargo,
  command,
};
