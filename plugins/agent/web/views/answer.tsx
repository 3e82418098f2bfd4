/** The verdict, the report, and what stands behind them. The verdict is outside all that the model wrote. */
import type { RunReply } from "../../serve/wire.ts";
import { sentence } from "../api.ts";
import { useWords, type Words } from "../messages.ts";
import type { Spotlight } from "../steps.ts";
import { Artifacts } from "./artifacts.tsx";
import { CopyButton } from "./controls.tsx";
import { Figure, Sources } from "./figures.tsx";
import { Icon, STATUS_ICONS } from "./icon.tsx";
import { Report } from "./report.tsx";

export function Answer({ run, onSpotlight }: { run: RunReply; onSpotlight(spotlight: Spotlight): void }) {
  const words = useWords();
  return (
    <article class="answer">
      <header class={`verdict ${run.estado}`}>
        <Icon name={STATUS_ICONS[run.estado]} />
        <div>
          <h2>{words.statuses[run.estado]}</h2>
          {reasonsFor(run, words).map((reason) => <p key={reason}>{reason}</p>)}
        </div>
        {run.informe && <CopyButton text={run.informe} />}
      </header>
      {run.informe && (
        <Report
          text={run.informe}
          figures={run.cifras}
          showFigure={(figure) => <Figure figure={figure} onSpotlight={onSpotlight} />}
        />
      )}
      <Artifacts artifacts={run.artefactos} />
      <Sources figures={run.cifras} onSpotlight={onSpotlight} />
      <Checks measures={run.veredicto.medidas} />
    </article>
  );
}

function reasonsFor({ estado, veredicto: { medidas, detalle } }: RunReply, { run }: Words): string[] {
  if (estado === "unfinished") return [run.elsewhere];
  if (estado === "interrupted") return [detalle ? `${sentence(detalle)}.` : run.stopped];
  const objections = medidas.filter(({ ok }) => !ok).map(({ id, porque }) => porque ? `${sentence(porque)}.` : id);
  if (estado === "green") return detalle === "" ? [run.green] : [run.shadowed, ...objections];
  return objections.length > 0 ? objections : [detalle];
}

function Checks({ measures }: { measures: RunReply["veredicto"]["medidas"] }) {
  const words = useWords();
  if (measures.length === 0) return null;
  return (
    <details class="part">
      <summary>
        <Icon name="chevron" />
        <h3>{words.run.checks}</h3>
        <small>{words.run.passed(measures.filter(({ ok }) => ok).length, measures.length)}</small>
      </summary>
      <ul class="checks">
        {measures.toSorted((a, b) => Number(a.ok) - Number(b.ok)).map(({ id, ok, porque }) => (
          <li key={id} class={ok ? "green" : "red"}>
            <Icon name={ok ? "check" : "close"} />
            <span>{words.checks.get(id) ?? id}</span>
            <span class="unseen">{ok ? words.run.pass : words.run.fail}</span>
            {!ok && <small>{sentence(porque)}</small>}
          </li>
        ))}
      </ul>
    </details>
  );
}
