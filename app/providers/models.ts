/** The models that a server has. */
import type { Connection } from "./connection.ts";
import { persist, providerError } from "./http.ts";
import { objectOf, textOf } from "./wire.ts";

/** Rejects with a `ProviderError`. */
export async function listModels(connection: Connection, signal?: AbortSignal): Promise<string[]> {
  const [path, member, name] = connection.api === "ollama"
    ? ["/api/tags", "models", "name"]
    : ["/models", "data", "id"];
  const asking = persist(connection, signal, async (send) => {
    const listed = objectOf(await (await send(connection.base + path, { method: "GET" })).json())[member];
    return Array.isArray(listed) ? listed.map((model) => textOf(objectOf(model)[name])).filter(Boolean) : [];
  });
  return await asking.catch((setback) => Promise.reject(providerError(connection, setback, path)));
}
