/** Which screen is shown. It is in the address, so a reload or a link comes back to it. */
import { useEffect, useState } from "preact/hooks";

export type Place = { readonly screen: "home" | "skills" } | { readonly screen: "run"; readonly id: number };

export const HOME = "#/";
export const SKILLS = "#/habilidades";
export const runLink = (id: number): string => `#/corridas/${id}`;

function placeOf(hash: string): Place {
  const id = /^#\/corridas\/(\d+)$/.exec(hash)?.[1];
  return id ? { screen: "run", id: Number(id) } : { screen: hash === SKILLS ? "skills" : "home" };
}

export function usePlace(): Place {
  const [place, setPlace] = useState(placeOf(location.hash));
  useEffect(() => {
    const read = (): void => setPlace(placeOf(location.hash));
    addEventListener("hashchange", read);
    return () => removeEventListener("hashchange", read);
  }, []);
  return place;
}

/** The key of a printed link, which is then taken out of the address and the history. */
export function takeLinkKey(): string | undefined {
  const key = /^#clave=(.+)$/.exec(location.hash)?.[1];
  if (key) history.replaceState(null, "", HOME);
  return key;
}
