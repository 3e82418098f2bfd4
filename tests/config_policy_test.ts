/** examples/config-policy: its rules are pinned, hold on its files, and each finds the line that breaks it. */
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { Folder, REPO } from "./support/command.ts";

const WORKFLOW = ".github/workflows/ci.yml";

/** The rule, the edit that breaks it, and the line of the row that it then finds. */
const BREACHES = [
  ["ci.pinned_actions", WORKFLOW, /@\w{40}/, "@v4", 9],
  ["ci.time_limit", WORKFLOW, "timeout-minutes: 30", "name: image", 11],
  ["compose.local_ports", "compose.yaml", "127.0.0.1:5432", "5432", 9],
  ["docker.not_root", "Dockerfile", "USER node", "USER 0:0", 8],
  ["docker.tagged_base", "Dockerfile", "NODE=22.12", "NODE=latest", 2],
  ["k8s.memory_limit", "k8s/report.yaml", "memory: 1Gi", "cpu: 1", 13],
  ["k8s.pinned_image", "k8s/api.yaml", "api:1.4.2", "api", 14],
  ["k8s.two_replicas", "k8s/api.yaml", "replicas: 2", "replicas: 1", 1],
  ["k8s.unprivileged", "k8s/api.yaml", "privileged: false", "privileged: true", 20],
  ["lock.own_registry", "package-lock.json", "npm.example.com", "npm.example.org", 12],
];

Deno.test("the configuration policy is green under test --all, and each rule catches its breach", async () => {
  using folder = new Folder();
  cpSync(join(REPO, "examples", "config-policy"), folder.path, { recursive: true });
  for (const verb of ["test --all", "judge"]) {
    const { code, output } = await folder.oracle(verb);
    assert.equal(code, 0, output);
  }
  for (const [, name, sound, broken] of BREACHES) {
    folder.write({ [`service/${name}`]: folder.read(`service/${name}`).replace(sound, broken) });
  }
  const { medidas } = JSON.parse((await folder.oracle("judge --json")).stdout);
  assert.deepEqual(
    medidas.map(({ id, origenes }) => [id, origenes?.flatMap(Object.values)]),
    BREACHES.map(([id, name, , , linea]) => [id, [{ archivo: `service/${name}`, linea }]]),
  );
});
