import type { HostedTest } from "./protocol.ts";
export function namesOf(tests: readonly HostedTest[]): string[] {
  return tests.map(({ titles }) => titles.join(" > "));
}
