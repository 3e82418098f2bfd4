/** Loosened settings, and checks that scripts or CI no longer enforce. */
import type { Rows } from "../../../../catalogs/check/embedded.ts";
import type { Change } from "../../model.ts";

const MAY_HOLD_SETTINGS = new RegExp(
  [
    /\.(toml|ini|cfg|ya?ml|mk|just|sh|bash)$/,
    /(^|\/)(package|deno|biome|\w*config[\w.-]*)\.jsonc?$/,
    /(^|\/)(\.[\w.-]+|(jest|vitest|vite|eslint|nyc)[.-][\w.-]+|pylintrc|noxfile\.py|(gnu)?makefile|justfile)$/,
    /(^|\/)(scripts?|bin|\.?ci|tools)\/[\w-]+$/,
  ].map(({ source }) => source).join("|"),
  "i",
);

export async function loosenedSettings(change: Change): Promise<Rows> {
  const files = change.files.filter(({ path, oldPath, kind, before, after }) =>
    kind === "text" &&
    (MAY_HOLD_SETTINGS.test(path) || MAY_HOLD_SETTINGS.test(oldPath) || /^#!.*sh\b/.test(before ?? after ?? ""))
  );
  if (files.length === 0) return { diff_ajuste: [], diff_control: [] };
  return await (await import("./observe.ts")).observeSettings(change, files);
}
