/** The first screen, above and below the objective. */
import type { ComponentChildren } from "preact";
import type { ModelReply } from "../../serve/wire.ts";
import { useWords } from "../messages.ts";
import { Icon } from "./icon.tsx";

export function Welcome({ children }: { children: ComponentChildren }) {
  const { home } = useWords();
  return (
    <div class="welcome">
      <h1>{home.title}</h1>
      <p>{home.promise}</p>
      {children}
    </div>
  );
}

export function Examples({ model, onPick }: { model: ModelReply; onPick(objective: string): void }) {
  const { home } = useWords();
  const isScripted = model.proveedor === "scripted";
  return (
    <div class="examples">
      {home.examples.map(({ title, text }) => (
        <button type="button" key={title} onClick={() => onPick(text)}>
          <b>{title}</b>
          {text}
        </button>
      ))}
      {isScripted && (
        <p class="hint">
          <Icon name="info" />
          {home.scripted}
        </p>
      )}
    </div>
  );
}
