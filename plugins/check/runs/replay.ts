/** `check replay`: one of the runs behind a finding, with the runner's own output. */
import { type InputOf, misuse } from "../../../app/plugin/params.ts";
import type { Context } from "../../../app/plugin/plugin.ts";
import { hasFailed } from "../../../app/test_runs/model.ts";
import type { Report, TextLine } from "../../../report/model.ts";
import { diffLine } from "../../../report/text/terminal.ts";
import { mutatorName } from "../../../core/names.ts";
import { languageOf, type Mutant, mutantsOf, readTargets } from "../../mutation/mod.ts";
import { readChange } from "../change.ts";
import { findFork } from "../../../app/system/fork.ts";
import type { REPLAY_INPUT } from "../input.ts";
import { messages, words } from "../messages.ts";
import { addAll } from "../../../core/lists.ts";
import { passing } from "./cross.ts";
import { isOfSuite } from "./sources.ts";
import { Workshop } from "./workshop.ts";

export async function replay(input: InputOf<typeof REPLAY_INPUT>, context: Context): Promise<Report> {
  const { root, base, fork } = await findFork(context.root, input.base);
  context.signal.throwIfAborted();
  using shop = await Workshop.open(await readChange(root, base, fork), input.test);
  const mutant = input.mutant === undefined ? undefined : await mutantNamed(input.mutant, input.version, shop);
  const replaced = mutant && new Map([[mutant.target.path, mutant.target.source.edited([mutant.site])]]);
  const only = input.tests.map((id) => ({ file: id.split("::")[0], name: id.split("::").slice(1).join("::") }));
  const lines: TextLine[] = mutant ? mutant.target.source.hunk(mutant.site).split("\n").map(diffLine) : [];
  const all = await shop.suites();
  const files = [...only.map(({ file }) => file), ...mutant ? [mutant.target.path] : []];
  const concerned = all.filter((pair) => files.some((file) => isOfSuite(file, pair.now)));
  let passed = 0;
  let failed = 0;
  for (const pair of concerned.length > 0 ? concerned : all) {
    const run = await shop.run(input.version, pair, { only: only.length > 0 ? only : undefined, replaced });
    const failing = run.tests.filter(hasFailed);
    addAll(lines, run.output.trimEnd().split("\n"));
    lines.push(
      ...failing.map(({ id, message }): TextLine => ({ tone: "bad", text: `✗ ${id}: ${message.split("\n")[0]}` })),
    );
    passed += passing(run).length;
    failed += failing.length;
  }
  return {
    kind: "notice",
    exitCode: failed > 0 ? 1 : passed > 0 ? 0 : 2,
    lines: [...lines, words.replayed(passed, failed)],
  };
}

async function mutantNamed(id: string, version: keyof Workshop["versions"]["trees"], shop: Workshop): Promise<Mutant> {
  const path = id.replace(/(:[^:]*){3}$/, "");
  const isAsItIsNow = shop.versions.trees[version].entries.get(path)?.kind === "file" && languageOf(path);
  const targets = isAsItIsNow ? await readTargets(shop.change.root, [path]) : [];
  return targets.flatMap((target) => mutantsOf(target, "all")).find((each) =>
    [each.id, mutatorName(each.id).en].includes(id)
  ) ??
    misuse(messages.noSuchMutant(id));
}
