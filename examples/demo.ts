/** `deno task demo [EXECUTABLE]`: one rule, a day that breaks it and a day that does not. */
const here = import.meta.dirname!;
const [program, ...oracle] = Deno.args.length > 0
  ? [Deno.realPathSync(Deno.args[0])]
  : [Deno.execPath(), "run", "-A", "--config", `${here}/../deno.json`, `${here}/../main.ts`];

console.log(Deno.readTextFileSync(`${here}/shipping/catalogs/shipping.lift_load.oracle`));
for (const [day, expectedExit] of [["monday", 1], ["tuesday", 0]] as const) {
  const args = ["judge", "--with", `evidence/${day}.json`];
  console.log(`$ oracle ${args.join(" ")}`);
  const { code } = await new Deno.Command(program, { args: [...oracle, ...args], cwd: `${here}/shipping` }).spawn()
    .status;
  console.log(`(exit ${code})\n`);
  if (code !== expectedExit) Deno.exit(1);
}
