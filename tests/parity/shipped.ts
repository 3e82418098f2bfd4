/** The data files that the original's package ships, fed in place to both tools. */
import { join } from "node:path";
import { filesUnder } from "../../app/system/files.ts";
import { Folder, inParallel, run } from "../support/command.ts";
import { BARE_PROJECT, ENVIRONMENT, original, sampled } from "./original.ts";

export async function compareShipped() {
  const files = filesUnder(join(ENVIRONMENT, "lib"), [".oracle", ".caso", ".relacion"], []);
  const counts = { expansions: 0, "defmacro files, which neither expands": 0, "files in their single form": 0 },
    differences = [];
  using folder = new Folder({ ...BARE_PROJECT, "catalogos/.keep": "" });
  await inParallel(sampled(files.filter((file) => file.endsWith(".oracle"))), async (file) => {
    const theirs = await run([original(), "expandir", file, "--proyecto", "."], { cwd: folder.path });
    const ours = await folder.oracle(["expandir", file, "--proyecto", "."]);
    counts[theirs.code === 0 ? "expansions" : "defmacro files, which neither expands"]++;
    if (theirs.code !== ours.code || (theirs.code === 0 && theirs.stdout !== ours.stdout)) {
      differences.push(`${file}\n${ours.stderr}`);
    }
  });
  const formatted = await folder.oracle(["formatear", ...files, "--proyecto", "."]);
  counts["files in their single form"] = formatted.stdout.match(/ya tiene forma única/g)?.length ?? 0;
  if (formatted.code !== 0) differences.push(formatted.output);
  return { counts, differences };
}
