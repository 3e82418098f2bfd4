/** The files that will go with an objective. */
import { useRef } from "preact/hooks";
import { useWords } from "../messages.ts";
import { IconButton } from "./controls.tsx";
import { Icon } from "./icon.tsx";
import { offerObjective } from "./objective_field.tsx";

export function FilePicker({ onFiles }: { onFiles(files: readonly File[]): void }) {
  const words = useWords();
  const picker = useRef<HTMLInputElement>(null);

  function onPick(): void {
    onFiles([...picker.current!.files!]);
    picker.current!.value = "";
  }

  return (
    <>
      <input ref={picker} type="file" multiple hidden onChange={onPick} />
      <IconButton icon="attach" label={words.composer.attach} onClick={() => picker.current?.click()} />
    </>
  );
}

function sizeText(bytes: number, lang: string): string {
  const [unit, size] = bytes < 1e6 ? ["kilobyte", 1e3] : ["megabyte", 1e6];
  if (bytes < 1e3) return `${bytes} B`;
  return (bytes / size).toLocaleString(lang, { style: "unit", unit, maximumFractionDigits: 1 });
}

export function Attached({ files, onRemove }: { files: readonly File[]; onRemove(file: File): void }) {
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
