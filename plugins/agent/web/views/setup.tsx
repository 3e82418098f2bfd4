/** What to install or set when no model can be reached. */
import type { ModelReply } from "../../serve/wire.ts";
import { useWords, type Words } from "../messages.ts";
import { Code } from "./code.tsx";
import { Icon } from "./icon.tsx";

interface Advice {
  readonly title: string;
  readonly ways: ReadonlyArray<{ readonly text: string; readonly commands?: readonly string[] }>;
}

function adviceOn({ estado, proveedor, nombre, url }: ModelReply, { setup }: Words): Advice {
  const pull = `ollama pull ${nombre ?? "llama3.1:8b"}`;
  if (estado === "not_installed") {
    return { title: setup.notInstalled(nombre!), ways: [{ text: setup.pull, commands: [pull] }] };
  }
  if (estado === "unreachable") {
    const way = proveedor === "ollama"
      ? { text: setup.startOllama, commands: ["ollama serve", pull] }
      : { text: setup.startServer };
    return { title: setup.unreachable(url!), ways: [way] };
  }
  const local = { text: setup.local, commands: [pull, setup.serveLocal] };
  const hosted = { text: setup.hosted, commands: ["export ANTHROPIC_API_KEY=…", setup.serveHosted] };
  return { title: setup.unnamed, ways: [local, hosted] };
}

export function Setup({ model, onCheck }: { model: ModelReply; onCheck(): void }) {
  const words = useWords();
  if (model.estado === "ready") return null;
  const { title, ways } = adviceOn(model, words);
  return (
    <section class="setup">
      <h2>
        <Icon name="alert" />
        {title}
      </h2>
      {ways.map(({ text, commands }) => (
        <div key={text}>
          <p>{text}</p>
          {commands && <Code text={commands.join("\n")} />}
        </div>
      ))}
      <button type="button" onClick={() => onCheck()}>{words.setup.again}</button>
    </section>
  );
}
