/** The original Python tool, installed outside the project and only ever run. */
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isInstalled, run } from "../support/command.ts";

const PACKAGE = "oracle-metalenguaje==0.39.0";
export const ENVIRONMENT = Deno.env.get("ORACLE_ORIGINAL") ?? join(tmpdir(), "oracle-original-0.39.0");

export function original(program = "oracle") {
  return join(ENVIRONMENT, "bin", program);
}

export async function installOriginal() {
  if (await isInstalled(original(), "--version")) return;
  for (const command of [["python3", "-m", "venv", ENVIRONMENT], [original("pip"), "install", "--quiet", PACKAGE]]) {
    const { code, output } = await run(command);
    if (code !== 0) throw new Error(`Could not install ${PACKAGE}:\n${output}`);
  }
}

/** With SAMPLE=N, a part takes only N of each kind of input, to show quickly that it runs. */
export const SAMPLE = Number(Deno.env.get("SAMPLE")) || undefined;

export function sampled(inputs) {
  return inputs.slice(0, SAMPLE);
}

export function seedsFrom(first, count) {
  return sampled(Array.from({ length: count }, (_, i) => first + i));
}

export const BARE_PROJECT = {
  "oracle.json": '{"esquema": "oracle.proyecto/v1"}',
  "corpus/.keep": "",
  "diferencial/.keep": "",
};
