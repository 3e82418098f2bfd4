import { decide, witnessesOf } from "../../../app/verdict/decide.ts";
import { bindCall } from "../../../app/system/call.ts";
import { CATALOG } from "../../../catalogs/check/embedded.ts";
import { readChange } from "../../../plugins/check/change.ts";

/** `rule file:line` and then the `fields`, for each finding of one sensor, advice too. Sorted. */
export async function sensed(repository, sensor, ...fields) {
  const change = await readChange(repository.path, "main", await repository.git("rev-parse", "main"));
  const facts = await bindCall(
    { root: repository.path, signal: new AbortController().signal },
    async () => await sensor(change),
  );
  return witnessesOf(decide({ kind: "observation", catalog: CATALOG, facts })).map(({ notes, row }) =>
    [notes.rule, `${row.archivo}:${row.linea}`, ...fields.flatMap((field) => row[field] ?? [])].join(" ")
  ).sort();
}
