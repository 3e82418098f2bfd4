/** What the operator lets a run reach outside its sandbox. A flag comes first, then a variable, then `config.json`. */
import { dirname, resolve } from "node:path";
import * as v from "valibot";
import { mustBe } from "../../../app/settings/check.ts";
import { forms } from "../../../app/settings/messages.ts";
import { listOf, mapping, oneOf, text } from "../../../app/settings/schemas.ts";
import { environmentVariable } from "../../../app/system/environment.ts";
import { SEARCH_SERVICES } from "../input.ts";
import type { Settings } from "../settings.ts";
import { configFiles } from "../store/places.ts";
import { configSection } from "./config.ts";

const SWITCH = v.nullish(v.boolean(mustBe(forms.flag)));
const DATABASE = mapping({ url: v.nullish(text), allow_superuser: SWITCH });
const WEB = mapping({ enabled: SWITCH, allow: v.nullish(listOf(text)) });
/** Moyter writes this one, and may put more in it. */
const SEARCH = mapping(
  { provider: v.nullish(oneOf(SEARCH_SERVICES)), url: v.nullish(text), api_key: v.nullish(text) },
  { otherKeys: "ignore" },
);

export interface DatabaseGrant {
  readonly address: string;
  readonly allowsSuperuser: boolean;
}

export interface SearchGrant {
  readonly service: typeof SEARCH_SERVICES[number];
  readonly url?: string;
  readonly key?: string;
}

export interface WebGrant {
  /** Private hosts and ranges. */
  readonly allowed: readonly string[];
  readonly search?: SearchGrant;
}

export function databaseGrant({ database }: Settings, folders: readonly string[]): DatabaseGrant | undefined {
  const config = configSection(folders, "database", DATABASE);
  const address = database ?? environmentVariable("ORACLE_DATABASE_URL") ?? configuredAddress(config?.url, folders);
  return address === undefined ? undefined : { address, allowsSuperuser: config?.allow_superuser === true };
}

/** A bare path is from the folder of `config.json`. */
function configuredAddress(url: string | null | undefined, folders: readonly string[]): string | undefined {
  if (!url?.trim()) return undefined;
  return /:\/\/|=/.test(url) ? url : resolve(dirname(configFiles(folders, ["config.json"])[0]), url.trim());
}

/** Naming a search service in the file does not turn the web on: Moyter's set-up always names one. */
export function webGrant(settings: Settings, folders: readonly string[]): WebGrant | undefined {
  const web = configSection(folders, "web", WEB);
  if (!settings.web && !web?.enabled) return undefined;
  const config = configSection(folders, "search", SEARCH);
  const service = settings.search ?? config?.provider;
  // The file's address and key are for the file's service, and its key is for its address.
  const own = service === config?.provider && settings.searchUrl === undefined ? config : undefined;
  const search = service && { service, url: settings.searchUrl ?? (own?.url || undefined), key: own?.api_key?.trim() };
  return { allowed: [...settings.webAllow ?? [], ...web?.allow ?? []], search: search ?? undefined };
}

export function mayTunnel({ tunnel }: Settings): boolean {
  return tunnel === true || environmentVariable("MOYTER_ENABLE_TUNNEL") === "1";
}
