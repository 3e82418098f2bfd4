/** The language and the theme: what was chosen, or else the browser's. */
import { useState } from "preact/hooks";
import type { Lang } from "../../../core/diagnostic.ts";
import { recall, remember } from "./storage.ts";

export interface Preferences {
  readonly lang: Lang;
  readonly isDark: boolean;
  switchLanguage(): void;
  switchTheme(): void;
}

const SERVER_LANG = document.documentElement.lang;

function preferredLang(): Lang {
  const wanted = [recall("lang"), ...navigator.languages, SERVER_LANG].map((tag) => tag?.slice(0, 2));
  return wanted.find((lang) => lang === "es" || lang === "en") ?? "es";
}

export function usePreferences(): Preferences {
  const [lang, setLang] = useState(preferredLang);
  const [theme, setTheme] = useState(recall("theme"));
  const isDark = theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  document.documentElement.lang = lang;
  document.documentElement.dataset.theme = theme ?? "";
  return {
    lang,
    isDark,
    switchLanguage() {
      const other = lang === "es" ? "en" : "es";
      remember("lang", other);
      setLang(other);
    },
    switchTheme() {
      const other = isDark ? "light" : "dark";
      remember("theme", other);
      setTheme(other);
    },
  };
}
