/** The field of the objective, which grows with its text. */
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { useWords } from "../messages.ts";
import type { Place } from "../place.ts";

interface Props {
  readonly place: Place;
  readonly text: string;
  onText(text: string): void;
  onEnter(event: Event): void;
  onFiles(pasted: readonly File[]): void;
}

const FIELD = "objective";

export function focusObjective(): void {
  document.getElementById(FIELD)?.focus();
}

/** Not on a phone, where it would raise the keyboard over the screen unasked. */
export function offerObjective(): void {
  if (!matchMedia("(pointer: coarse)").matches) focusObjective();
}

export function ObjectiveField({ place, text, onText, onEnter, onFiles }: Props) {
  const words = useWords();
  const field = useRef<HTMLTextAreaElement>(null);

  useEffect(() => {
    if (place.screen === "home") offerObjective();
  }, [place]);

  useLayoutEffect(() => {
    const { style } = field.current!;
    style.height = "";
    if (text !== "") style.height = `${field.current!.scrollHeight}px`;
  }, [text, place]);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing) onEnter(event);
  }

  function onPaste(event: ClipboardEvent): void {
    // A spreadsheet copies its cells both as text and as a picture, and the text is what was meant.
    if (event.clipboardData?.getData("text/plain") === "") onFiles([...event.clipboardData.files]);
  }

  return (
    <textarea
      ref={field}
      id={FIELD}
      rows={1}
      aria-label={words.composer.objective}
      placeholder={place.screen === "home" ? words.composer.first : words.composer.another}
      value={text}
      onInput={(event) => onText(event.currentTarget.value)}
      onKeyDown={onKeyDown}
      onPaste={onPaste}
    />
  );
}
