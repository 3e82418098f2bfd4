/** Where an objective is written, its files are attached, and a run is started or stopped. */
import { useState } from "preact/hooks";
import type { ServerReply } from "../../serve/wire.ts";
import { complaintOf, post, Refused } from "../api.ts";
import { useWords, type Words } from "../messages.ts";
import { type Place, runLink } from "../place.ts";
import { Attached, FilePicker } from "./attachments.tsx";
import { Complaint } from "./controls.tsx";
import { useFileDrop } from "./file_drop.ts";
import { Icon } from "./icon.tsx";
import { ObjectiveField, offerObjective } from "./objective_field.tsx";

interface Props {
  readonly place: Place;
  readonly objective: string;
  onObjective(text: string): void;
  readonly server?: ServerReply;
  /** The run that is on. */
  readonly running?: number;
  /** A run was started or stopped. */
  onChange(): void;
}

export function Composer({ place, objective, onObjective, server, running, onChange }: Props) {
  const words = useWords();
  const [files, setFiles] = useState<readonly File[]>([]);
  const [complaint, setComplaint] = useState<string>();
  const [isSending, setSending] = useState(false);
  const isHidden = place.screen === "skills";
  const quota = server?.cuota_mib ?? Infinity;
  const isOverQuota = files.reduce((sum, { size }) => sum + size, 0) > quota * 2 ** 20;
  const canRun = objective.trim() !== "" && running === undefined && !isSending && !isOverQuota;

  /** A file replaces an earlier one of its name. */
  function attach(added: readonly File[], folders: readonly string[] = []): void {
    setFiles((earlier) => [...new Map([...earlier, ...added].map((file) => [file.name, file])).values()]);
    setComplaint(folders.length > 0 ? words.composer.folder(folders[0]) : undefined);
  }
  const isDragging = useFileDrop(attach, !isHidden);

  async function send(work: () => Promise<unknown>): Promise<void> {
    setSending(true);
    setComplaint(undefined);
    await work().catch((error) => setComplaint(complaintOf(error, words.unreachable)));
    setSending(false);
    onChange();
  }

  async function start(): Promise<void> {
    const { corrida } = await post<{ corrida: number }>("corridas", await formOf(objective, files, words));
    onObjective("");
    setFiles([]);
    location.hash = runLink(corrida);
  }

  function submit(event: Event): void {
    event.preventDefault();
    if (canRun) send(start);
  }

  function stop({ detail: clicks }: MouseEvent): void {
    // The second half of a double click on Run lands here.
    if (clicks > 1) return;
    send(() => post(`corridas/${running}/cancelar`));
    offerObjective();
  }

  return (
    <form class="composer" hidden={isHidden} onSubmit={submit}>
      {isDragging && (
        <div class="drop-zone">
          <Icon name="attach" />
          {words.composer.drop}
        </div>
      )}
      <RunElsewhere place={place} running={running} />
      <Complaint text={isOverQuota ? words.composer.overQuota(quota) : complaint} />
      <div class="box">
        <Attached files={files} onRemove={(file) => setFiles(files.filter((each) => each !== file))} />
        <ObjectiveField place={place} text={objective} onText={onObjective} onEnter={submit} onFiles={attach} />
        <div class="actions">
          <FilePicker onFiles={attach} />
          <ModelName server={server} />
          {running === undefined
            ? (
              <button key="run" type="submit" class="primary" disabled={!canRun}>
                <Icon name={isSending ? "spinner" : "send"} />
                {words.composer.run}
              </button>
            )
            : (
              <button key="stop" type="button" class="stop" onClick={stop}>
                <Icon name="stop" />
                {words.composer.stop}
              </button>
            )}
        </div>
      </div>
    </form>
  );
}

function RunElsewhere({ place, running }: Pick<Props, "place" | "running">) {
  const words = useWords();
  if (running === undefined || place.screen === "run" && place.id === running) return null;
  return (
    <a class="busy" href={runLink(running)}>
      <Icon name="spinner" />
      {words.composer.busy(running)}
    </a>
  );
}

function ModelName({ server }: Pick<Props, "server">) {
  const words = useWords();
  return <span class="model">{server && `${server.agente} · ${server.modelo.nombre ?? words.setup.noModel}`}</span>;
}

/** The files are read first: a request fails without a cause if one of them has changed since it was attached. */
async function formOf(objective: string, files: readonly File[], words: Words): Promise<FormData> {
  const form = new FormData();
  form.set("objetivo", objective);
  for (const file of files) {
    const bytes = await file.arrayBuffer().catch(() =>
      Promise.reject(new Refused(400, words.composer.unreadable(file.name)))
    );
    form.append("adjuntos", new Blob([bytes]), file.name);
  }
  return form;
}
