/** A figure of the answer, and the line of output that backs it. */
import type { CSSProperties } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import type { FigureReply } from "../../serve/wire.ts";
import { useWords } from "../messages.ts";
import { type Spotlight, toolName } from "../steps.ts";
import { Icon } from "./icon.tsx";

type OnSpotlight = (spotlight: Spotlight) => void;

const TIP_WIDTH = 380;
const TIP_HEIGHT = 140;
const MARGIN = 8;

const holds = ({ estado }: FigureReply): boolean => estado === "backed" || estado === "given";

function spotlightOn({ fuente }: FigureReply, onSpotlight: OnSpotlight): void {
  if (fuente) onSpotlight({ action: fuente.accion, line: fuente.linea });
}

/** Fixed to the window, since a table or the chat would clip it. */
function placeBy(element: HTMLElement): CSSProperties {
  const { left, top, bottom } = element.getBoundingClientRect();
  const width = Math.min(TIP_WIDTH, innerWidth - 2 * MARGIN);
  const side = top > TIP_HEIGHT ? { bottom: `${innerHeight - top + MARGIN}px` } : { top: `${bottom + MARGIN}px` };
  return { ...side, left: `${Math.min(left, innerWidth - width - MARGIN)}px`, maxWidth: `${width}px` };
}

/** No real button, which a line could break away from the comma after it. */
export function Figure({ figure, onSpotlight }: { figure: FigureReply; onSpotlight: OnSpotlight }) {
  const id = useId();
  const element = useRef<HTMLSpanElement>(null);
  const [place, setPlace] = useState<CSSProperties>();
  const show = (): void => setPlace(placeBy(element.current!));
  const hide = (): void => setPlace(undefined);

  useEffect(() => {
    if (place) addEventListener("scroll", show, true);
    return () => removeEventListener("scroll", show, true);
  }, [place]);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === "Escape") hide();
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    spotlightOn(figure, onSpotlight);
  }

  /** A finger cannot hover, so its tap shows the line in place. */
  function onClick(): void {
    if (matchMedia("(hover: none)").matches) show();
    else spotlightOn(figure, onSpotlight);
  }

  return (
    <>
      <span
        ref={element}
        role="button"
        tabIndex={0}
        class={`figure ${figure.estado}`}
        aria-describedby={place && id}
        onMouseEnter={show}
        onFocus={show}
        onMouseLeave={hide}
        onBlur={hide}
        onKeyDown={onKeyDown}
        onClick={onClick}
      >
        {figure.texto}
      </span>
      {place && (
        <span id={id} role="tooltip" class={`tip ${figure.estado}`} style={place}>
          <Source figure={figure} />
        </span>
      )}
    </>
  );
}

function Source({ figure: { estado, fuente } }: { figure: FigureReply }) {
  const words = useWords();
  const place = fuente && `${toolName(fuente.herramienta, words)}, ${words.figures.place(fuente.accion, fuente.linea)}`;
  return (
    <span class="source">
      {(estado !== "backed" || !fuente) && <span class="standing">{words.figures[estado]}</span>}
      {fuente && <samp>{fuente.texto}</samp>}
      {fuente && <small>{estado === "unbacked" && `${words.figures.nearest}: `}{place}</small>}
    </span>
  );
}

/** Each line once, with the figures that it backs. Those that do not hold come first. */
export function Sources({ figures, onSpotlight }: { figures: readonly FigureReply[]; onSpotlight: OnSpotlight }) {
  const words = useWords();
  const inOrder = figures.toSorted((a, b) => Number(holds(a)) - Number(holds(b)));
  const bySource = Map.groupBy(inOrder, ({ estado, fuente }) => JSON.stringify([estado, fuente]));
  if (figures.length === 0) return null;
  return (
    <details class="part" open>
      <summary>
        <Icon name="chevron" />
        <h3>{words.figures.title}</h3>
        <small>{words.figures.count(figures.filter(holds).length, figures.length)}</small>
      </summary>
      <ul class="sources">
        {Array.from(bySource, ([key, [figure, ...others]]) => (
          <li key={key} class={figure.estado}>
            <button type="button" disabled={!figure.fuente} onClick={() => spotlightOn(figure, onSpotlight)}>
              <Icon name={holds(figure) ? "check" : "alert"} />
              <b>{[...new Set([figure, ...others].map(({ texto }) => texto))].join(" · ")}</b>
              <Source figure={figure} />
            </button>
          </li>
        ))}
      </ul>
    </details>
  );
}
