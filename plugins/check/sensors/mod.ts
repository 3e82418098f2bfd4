/** What is read from the syntax trees and the settings. It is all that `--quick` runs. */
import type { Sensor } from "../model.ts";
import { worseComplexity } from "./complexity.ts";
import { touchedContracts } from "./contracts.ts";
import { changedFiles } from "./files.ts";
import { changedRules } from "./rules.ts";
import { addedSecrets } from "./secrets.ts";
import { sourceCode } from "./source.ts";
import { loosenedSettings } from "./settings/mod.ts";
import { changedTests } from "./tests.ts";

export const SENSORS: readonly Sensor[] = [
  changedFiles,
  changedTests,
  sourceCode,
  loosenedSettings,
  addedSecrets,
  worseComplexity,
  changedRules,
  touchedContracts,
];
