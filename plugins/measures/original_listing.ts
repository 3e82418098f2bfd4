import type { Config } from "../../app/project/config.ts";
import type { Lang } from "../../core/diagnostic.ts";

/**
 * Whether `test` and `juzgar` list everything, line for line as the Python tool does. People and scripts that came from it
 * read those lines. Its projects record no language, and its walk-through turns the base catalog off.
 */
export function keepsOriginalListing(config: Config, lang: Lang): boolean {
  return lang === "es" && (config.lang === undefined || !config.baseCatalog);
}
