/** Where an objective is written, its files are attached, and a run is started or stopped. */
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ServerReply } from "../../serve/wire.ts";
import { complaintOf, post, Refused } from "../api.ts";
import { useWords, type Words } from "../messages.ts";
import { type Place, runLink } from "../place.ts";
import { Complaint, IconButton } from "./controls.tsx";
import { useFileDrop } from "./file_drop.ts";
import { Icon } from "./icon.tsx";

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

const FIELD = "objective";

export function focusObjective(): void {
  document.getElementById(FIELD)?.focus();
}

/** Not on a phone, where it would raise the keyboard over the screen unasked. */
function offerObjective(): void {
  if (!matchMedia("(pointer: coarse)").matches) focusObjective();
}

export function Composer({ place, objective, onObjective, server, running, onChange }: Props) {
  const words = useWords();
  const field = useRef<HTMLTextAreaElement>(null);
  const picker = useRef<HTMLInputElement>(null);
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

  useEffect(() => {
    if (place.screen === "home") offerObjective();
  }, [place]);

  useLayoutEffect(() => {
    const { style } = field.current!;
    style.height = "";
    if (objective !== "") style.height = `${field.current!.scrollHeight}px`;
  }, [objective, place]);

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

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing) submit(event);
  }

  function onPaste(event: ClipboardEvent): void {
    // A spreadsheet copies its cells both as text and as a picture, and the text is what was meant.
    if (event.clipboardData?.getData("text/plain") === "") attach([...event.clipboardData.files]);
  }

  function onPick(): void {
    attach([...picker.current!.files!]);
    picker.current!.value = "";
  }

  const isElsewhere = running !== undefined && !(place.screen === "run" && place.id === running);
  return (
    <form class="composer" hidden={isHidden} onSubmit={submit}>
      {isDragging && (
        <div class="drop-zone">
          <Icon name="attach" />
          {words.composer.drop}
        </div>
      )}
      {isElsewhere && (
        <a class="busy" href={runLink(running)}>
          <Icon name="spinner" />
          {words.composer.busy(running)}
        </a>
      )}
      <Complaint text={isOverQuota ? words.composer.overQuota(quota) : complaint} />
      <div class="box">
        <Attached files={files} onRemove={(file) => setFiles(files.filter((each) => each !== file))} />
        <textarea
          ref={field}
          id={FIELD}
          rows={1}
          aria-label={words.composer.objective}
          placeholder={place.screen === "home" ? words.composer.first : words.composer.another}
          value={objective}
          onInput={(event) => onObjective(event.currentTarget.value)}
          onKeyDown={onKeyDown}
          onPaste={onPaste}
        />
        <div class="actions">
          <input ref={picker} type="file" multiple hidden onChange={onPick} />
          <IconButton icon="attach" label={words.composer.attach} onClick={() => picker.current?.click()} />
          <span class="model">{server && `${server.agente} · ${server.modelo.nombre ?? words.setup.noModel}`}</span>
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

function sizeText(bytes: number, lang: string): string {
  const [unit, size] = bytes < 1e6 ? ["kilobyte", 1e3] : ["megabyte", 1e6];
  if (bytes < 1e3) return `${bytes} B`;
  return (bytes / size).toLocaleString(lang, { style: "unit", unit, maximumFractionDigits: 1 });
}

function Attached({ files, onRemove }: { files: readonly File[]; onRemove(file: File): void }) {
  const words = useWords();
  if (files.length === 0) return null;

  function remove(file: File): void {
    onRemove(file);
    offerObjective();
  }

  return (
    <ul class="chips">
      {files.map((file) => (
        <li key={file.name}>
          <Icon name="file" />
          <span>{file.name}</span>
          <small>{sizeText(file.size, words.lang)}</small>
          <IconButton icon="close" label={words.composer.remove(file.name)} onClick={() => remove(file)} />
        </li>
      ))}
    </ul>
  );
}
