import { spelled } from "../dsl/keywords.ts";
import { listed } from "../report/messages.ts";
import type { Notice } from "../report/model.ts";
import type { Context } from "./plugin/plugin.ts";
import { loadStored } from "./test/stored.ts";

/** `case list`, and `corpus --list`. */
export async function listCases(_: unknown, context: Context): Promise<Notice> {
  const { ownCases, faults } = await loadStored(await context.project({ skipsFaultyFiles: true }));
  const lines = ownCases.map(({ value, document }) => {
    const label = spelled("value", value.document.get("etiqueta") as string);
    return listed([document.file, label, value.measureId ?? spelled("value", value.gap!.state)], "  ");
  });
  return { kind: "notice", exitCode: faults.length > 0 ? 1 : 0, lines, faults };
}
