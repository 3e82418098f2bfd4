import { useEffect, useRef, useState } from "preact/hooks";

type OnDrop = (files: readonly File[], folders: readonly string[]) => void;

const carriesFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes("Files") ?? false;

/** Takes files that are dropped anywhere on the window, and says whether some are being dragged over it. */
export function useFileDrop(onDrop: OnDrop, isEnabled: boolean): boolean {
  const [isDragging, setDragging] = useState(false);
  const latest = useRef(onDrop);
  latest.current = onDrop;
  useEffect(() => {
    const listening = new AbortController();
    // Left to itself, the browser would leave the page to show the file.
    const on = (name: "dragover" | "dragleave" | "drop", listener: (event: DragEvent) => void): void =>
      addEventListener(name, (event) => {
        if (!carriesFiles(event)) return;
        event.preventDefault();
        if (isEnabled) listener(event);
      }, { signal: listening.signal });
    on("dragover", () => setDragging(true));
    on("dragleave", (event) => setDragging(event.relatedTarget !== null));
    on("drop", ({ dataTransfer }) => {
      setDragging(false);
      const entries = [...dataTransfer!.items].map((item) => item.webkitGetAsEntry());
      const folders = entries.flatMap((entry) => entry?.isDirectory ? [entry.name] : []);
      latest.current([...dataTransfer!.files].filter(({ name }) => !folders.includes(name)), folders);
    });
    return () => listening.abort();
  }, [isEnabled]);
  return isDragging;
}
