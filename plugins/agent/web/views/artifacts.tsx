/** Delivered files. They are only ever saved, apart from pictures, which cannot hold a script. */
import { useEffect, useState } from "preact/hooks";
import type { RunReply } from "../../serve/wire.ts";
import { artifactUrl, complaintOf } from "../api.ts";
import { useWords } from "../messages.ts";
import { Complaint } from "./controls.tsx";
import { Icon } from "./icon.tsx";

type Artifact = RunReply["artefactos"][number];

const PICTURE = /\.(png|jpe?g|gif|webp)$/i;
const SAVING_MS = 60_000;

async function save({ nombre, url }: Artifact): Promise<void> {
  const link = document.createElement("a");
  link.href = await artifactUrl(url, "application/octet-stream");
  link.download = nombre;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), SAVING_MS);
}

export function Artifacts({ artifacts }: { artifacts: readonly Artifact[] }) {
  const words = useWords();
  const [failure, setFailure] = useState<unknown>();
  if (artifacts.length === 0) return null;
  return (
    <section class="artifacts" aria-label={words.run.files}>
      {artifacts.filter(({ nombre }) => PICTURE.test(nombre)).map((each) => <Picture key={each.url} artifact={each} />)}
      {artifacts.map((artifact) => (
        <button
          type="button"
          key={artifact.url}
          aria-label={words.run.download(artifact.nombre)}
          onClick={() => save(artifact).then(() => setFailure(undefined), setFailure)}
        >
          <Icon name="file" />
          <span>{artifact.nombre}</span>
          <Icon name="download" />
        </button>
      ))}
      <Complaint text={failure ? complaintOf(failure, words.unreachable) : undefined} />
    </section>
  );
}

/** One that cannot be shown is left out; its button says why. */
function Picture({ artifact: { nombre, url } }: { artifact: Artifact }) {
  const [source, setSource] = useState<string>();
  useEffect(() => {
    const loading = artifactUrl(url, `image/${PICTURE.exec(nombre)![1].toLowerCase()}`).catch(() => undefined);
    loading.then(setSource);
    return () => void loading.then((made) => made && URL.revokeObjectURL(made));
  }, [url]);
  return source
    ? (
      <figure>
        <img src={source} alt={nombre} onError={() => setSource(undefined)} />
      </figure>
    )
    : null;
}
