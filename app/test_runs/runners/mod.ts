import type { Runner } from "../runner.ts";
import { jest } from "./jest.ts";
import { mocha } from "./mocha.ts";
import { node } from "./node.ts";
import { pytest } from "./pytest.ts";
import { unittest } from "./unittest.ts";
import { vitest } from "./vitest.ts";

export const RUNNERS: Readonly<Record<string, Runner>> = { pytest, unittest, vitest, jest, mocha, node };
