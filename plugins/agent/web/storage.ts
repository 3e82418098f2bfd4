/** What the page keeps across reloads. A browser that forbids storage keeps it until the next one. */

type Key = "session" | "lang" | "theme";

const kept = new Map<Key, string | undefined>();

export function recall(key: Key): string | undefined {
  try {
    return localStorage.getItem(`oracle.${key}`) ?? undefined;
  } catch {
    return kept.get(key);
  }
}

export function remember(key: Key, value: string | undefined): void {
  try {
    if (value === undefined) localStorage.removeItem(`oracle.${key}`);
    else localStorage.setItem(`oracle.${key}`, value);
  } catch {
    kept.set(key, value);
  }
}
