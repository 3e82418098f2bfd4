/** `deno task demo [EXECUTABLE]`: the README's two examples, each run in a temporary folder. */
import { cpSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";

const HERE = import.meta.dirname!;
const ORACLE = Deno.args.length > 0
  ? [Deno.realPathSync(Deno.args[0])]
  : [Deno.execPath(), "run", "-A", "--config", join(HERE, "../../deno.json"), join(HERE, "../../main.ts")];
const RULE = "orders.positive_weight.oracle";
const ENVIRONMENT = {
  ORACLE_LANG: Deno.env.get("ORACLE_LANG")?.startsWith("es") ? "es" : "en",
  // The shop's tests run under this Deno, which may not be installed.
  PATH: dirname(Deno.execPath()) + delimiter + Deno.env.get("PATH"),
};

async function checkAFakedGreen(folder: string): Promise<void> {
  console.log("1. A change breaks a discount, and edits its test to match. The suite is green.\n");
  cpSync(join(HERE, "shop"), folder, { recursive: true });
  git(folder, "init", "--initial-branch=main");
  git(folder, "add", ".");
  git(folder, "commit", "--no-verify", "--no-gpg-sign", "--message=Start");
  git(folder, "checkout", "-b", "work");
  edit(join(folder, "price.js"), "count >= 10", "count > 10");
  edit(join(folder, "price.test.js"), "total(10, 10), 90", "total(10, 10), 100");
  await oracle(folder, "check", 1);
}

async function testARuleOnACsv(folder: string): Promise<void> {
  console.log("2. A rule judges a CSV file, and cases hold the rule in place.\n");
  Deno.copyFileSync(join(HERE, "orders/orders.csv"), join(folder, "orders.csv"));
  console.log(Deno.readTextFileSync(join(folder, "orders.csv")));
  await oracle(folder, "init --from orders.csv", 0);

  console.log("We delete the drafts, and write a rule of our own:\n");
  const catalogs = join(folder, ENVIRONMENT.ORACLE_LANG === "en" ? "catalogs" : "catalogos");
  for (const { name } of [...Deno.readDirSync(catalogs)]) Deno.removeSync(join(catalogs, name));
  Deno.copyFileSync(join(HERE, "orders", RULE), join(catalogs, RULE));
  console.log(Deno.readTextFileSync(join(catalogs, RULE)));
  await oracle(folder, "judge", 1);
  await oracle(folder, "case pin", 0);
  await oracle(folder, "test", 0);
}

async function oracle(cwd: string, words: string, expectedExit: number): Promise<void> {
  console.log(`$ oracle ${words}`);
  const args = [...ORACLE.slice(1), ...words.split(" ")];
  const { code } = await new Deno.Command(ORACLE[0], { args, cwd, env: ENVIRONMENT }).spawn().status;
  console.log(`(exit ${code})\n`);
  if (code !== expectedExit) throw new Error(`oracle ${words} should have exited ${expectedExit}`);
}

function git(cwd: string, ...words: string[]): void {
  const args = ["-c", "user.name=demo", "-c", "user.email=demo@example.com", ...words];
  const { success, stderr } = new Deno.Command("git", { args, cwd }).outputSync();
  if (!success) throw new Error(`git ${words[0]}: ${new TextDecoder().decode(stderr)}`);
}

function edit(path: string, before: string, after: string): void {
  const lines = Deno.readTextFileSync(path).split("\n");
  const index = lines.findIndex((line) => line.includes(before));
  const edited = lines[index].replace(before, after);
  console.log(`-${lines[index]}\n+${edited}\n`);
  Deno.writeTextFileSync(path, lines.with(index, edited).join("\n"));
}

for (const scene of [checkAFakedGreen, testARuleOnACsv]) {
  const folder = Deno.makeTempDirSync({ prefix: "oracle-demo-" });
  try {
    await scene(folder);
  } catch (error) {
    console.error(`This part of the demo stopped. ${(error as Error).message}`);
    Deno.exitCode = 1;
  } finally {
    Deno.removeSync(folder, { recursive: true });
  }
}
