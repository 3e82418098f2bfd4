/** Whether the model can be reached, found without spending a token. */
import type { Provider } from "../../../app/providers/mod.ts";
import { isMapping, listOf } from "../loose.ts";
import type { ModelReply } from "./wire.ts";

const PATIENCE_MS = 3000;

/** `provider` is missing when no model was named. */
export async function modelReply(provider: Provider | undefined, providerName = "ollama"): Promise<ModelReply> {
  if (!provider) return { proveedor: providerName, nombre: null, url: null, estado: "unnamed" };
  const url = provider.url ? new URL(provider.url).origin : null;
  return { proveedor: provider.name, nombre: provider.model, url, estado: await stateOf(provider) };
}

/** Any answer will do. Ollama's also says which models it has. */
async function stateOf({ name, model, url }: Provider): Promise<ModelReply["estado"]> {
  if (url === undefined) return "ready";
  const address = name === "ollama" ? new URL("tags", url) : url;
  const asking = fetch(address, { redirect: "manual", signal: AbortSignal.timeout(PATIENCE_MS) });
  const response = await asking.catch(() => undefined);
  if (!response) return "unreachable";
  const body: unknown = await response.json().catch(() => undefined);
  if (name !== "ollama" || !isMapping(body) || !Array.isArray(body.models)) return "ready";
  const installed = listOf(body.models).filter(isMapping).map((each) => String(each.name).toLowerCase());
  return [model, `${model}:latest`].some((each) => installed.includes(each.toLowerCase())) ? "ready" : "not_installed";
}
