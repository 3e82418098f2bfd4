/** Small parts that several screens use. */
import { useState } from "preact/hooks";
import { useWords } from "../messages.ts";
import type { Preferences } from "../preferences.ts";
import { Icon, type IconName } from "./icon.tsx";

const CONFIRMATION_MS = 1500;

export function IconButton({ icon, label, onClick }: { icon: IconName; label: string; onClick(): void }) {
  return (
    <button type="button" class="quiet square" aria-label={label} title={label} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}

export function CopyButton({ text }: { text: string }) {
  const words = useWords();
  const [isCopied, setCopied] = useState(false);
  // A browser gives no clipboard to a page that is served in the clear from another machine.
  if (!navigator.clipboard) return null;
  async function copy(): Promise<void> {
    await navigator.clipboard.writeText(text);
    setCopied(true);
    setTimeout(() => setCopied(false), CONFIRMATION_MS);
  }
  return <IconButton icon={isCopied ? "check" : "copy"} label={isCopied ? words.copied : words.copy} onClick={copy} />;
}

export function Complaint({ text }: { text?: string }) {
  if (!text) return null;
  return (
    <p class="complaint" role="alert">
      <Icon name="alert" />
      {text}
    </p>
  );
}

export function Brand() {
  return (
    <span class="brand">
      <img src="pagina.svg" alt="" />
      Oracle <small>{useWords().agent}</small>
    </span>
  );
}

export function Switches({ preferences }: { preferences: Preferences }) {
  const { sidebar } = useWords();
  const { lang, isDark, switchLanguage, switchTheme } = preferences;
  return (
    <>
      <button type="button" class="quiet" lang={lang === "es" ? "en" : "es"} onClick={switchLanguage}>
        {sidebar.otherLanguage}
      </button>
      <IconButton
        icon={isDark ? "sun" : "moon"}
        label={isDark ? sidebar.toLight : sidebar.toDark}
        onClick={switchTheme}
      />
    </>
  );
}

/** The hour for today, and the day for anything earlier. */
export function Moment({ at }: { at: string }) {
  const { lang } = useWords();
  const date = new Date(at);
  const isToday = date.toDateString() === new Date().toDateString();
  const shown = date.toLocaleString(lang, isToday ? { timeStyle: "short" } : { dateStyle: "medium" });
  return <time dateTime={at} title={date.toLocaleString(lang)}>{shown}</time>;
}
