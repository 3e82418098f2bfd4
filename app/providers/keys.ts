import { environmentVariable } from "../system/environment.ts";

const OURS = ["OLLAMA_API_KEY", "OPENAI_API_KEY", "ANTHROPIC_API_KEY"];
const KEY_NAME = /(API_?KEY|_TOKEN|SECRET|SECRET_(ACCESS_)?KEY|PASSWORD)$/i;
/** Local servers take any word for a key, and hiding "x" or "ollama" would garble the text. */
const SHORTEST = 8;

/** The names of the variables that look as if they hold a key. */
function keyVariables(): string[] {
  const isGranted = Deno.permissions.querySync({ name: "env" }).state === "granted";
  return isGranted ? Object.keys(Deno.env.toObject()).filter((name) => KEY_NAME.test(name)) : OURS;
}

const withheld = new Map<string, string>();

/** Has `keyHider` hide this secret from now on, and takes it out of the environment that programs inherit. */
export function withholdSecret(name: string, secret: string): void {
  withheld.set(name, secret);
  if (environmentVariable(name) !== undefined) Deno.env.delete(name);
}

/** A function that puts `[NAME]` wherever a text holds the value of such a variable. */
export function keyHider(): (text: string) => string {
  const keys = keyVariables().map((name) => ({ name, key: environmentVariable(name)?.trim() ?? "" }))
    .concat(Array.from(withheld, ([name, key]) => ({ name, key })))
    .filter(({ key }) => key.length >= SHORTEST).sort((a, b) => b.key.length - a.key.length);
  return (text) => keys.reduce((hidden, { name, key }) => hidden.replaceAll(key, () => `[${name}]`), text);
}
