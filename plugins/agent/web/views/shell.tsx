/** The frame around every screen, and what they share: the server's state and the objective being written. */
import { useEffect, useRef, useState } from "preact/hooks";
import type { RunHeading, ServerReply, SkillReply } from "../../serve/wire.ts";
import { Refused } from "../api.ts";
import { useCounter, useLoaded, usePulse } from "../loading.ts";
import { useWords } from "../messages.ts";
import { usePlace } from "../place.ts";
import type { Preferences } from "../preferences.ts";
import { Composer } from "./composer.tsx";
import { Brand, IconButton } from "./controls.tsx";
import { Examples, Welcome } from "./home.tsx";
import { focusObjective } from "./objective_field.tsx";
import { RunScreen } from "./run.tsx";
import { Setup } from "./setup.tsx";
import { Sidebar } from "./sidebar.tsx";
import { SkillsScreen } from "./skills.tsx";

export function Shell({ preferences }: { preferences: Preferences }) {
  const words = useWords();
  const place = usePlace();
  const [pulse, beat] = usePulse();
  const [checks, checkServer] = useCounter();
  const [objective, setObjective] = useState("");
  const main = useRef<HTMLElement>(null);
  const drawer = useRef<HTMLDialogElement>(null);
  const [isDrawerOpen, setDrawerOpen] = useState(false);

  const latest = useLoaded<{ corridas: RunHeading[] }>("corridas?limite=10", pulse);
  const isOffline = latest.error !== undefined && !(latest.error instanceof Refused);
  const server = useLoaded<ServerReply>("estado", `${checks} ${isOffline}`).reply;
  const skills = useLoaded<{ habilidades: SkillReply[] }>("habilidades", pulse);
  const running = latest.reply?.corridas.find(({ estado }) => estado === "running")?.corrida;
  const shownRun = place.screen === "run" ? place.id : undefined;

  useEffect(() => {
    const title = shownRun ? words.run.title(shownRun) : place.screen === "skills" ? words.sidebar.skills : words.agent;
    document.title = `${title} · Oracle`;
  }, [place, words]);

  useEffect(() => {
    main.current?.scrollTo(0, 0);
  }, [place]);

  function suggest(text: string): void {
    setObjective(text);
    focusObjective();
  }

  function openDrawer(): void {
    setDrawerOpen(true);
    drawer.current?.showModal();
  }

  function closeOnLinkOrBackdrop({ target }: MouseEvent): void {
    if (target === drawer.current || (target as Element).closest("a")) drawer.current?.close();
  }

  const waiting = skills.reply?.habilidades.filter(({ estado }) => estado === "waiting").length ?? 0;
  const sidebar = <Sidebar place={place} pulse={pulse} waiting={waiting} server={server} preferences={preferences} />;
  const setup = server && <Setup model={server.modelo} onCheck={checkServer} />;
  return (
    <div class="shell">
      {place.screen !== "skills" && (
        <button type="button" class="skip primary" onClick={focusObjective}>{words.skip}</button>
      )}
      <header class="top-bar">
        <IconButton icon="menu" label={words.menu} onClick={openDrawer} />
        <Brand />
      </header>
      {sidebar}
      <dialog
        ref={drawer}
        class="drawer"
        aria-label={words.menu}
        onClick={closeOnLinkOrBackdrop}
        onClose={() => setDrawerOpen(false)}
      >
        <IconButton icon="close" label={words.close} onClick={() => drawer.current?.close()} />
        {isDrawerOpen && sidebar}
      </dialog>
      {isOffline && <p class="offline" role="alert">{words.offline}</p>}
      <main ref={main} class={`screen-${place.screen}`}>
        {place.screen === "home" && <Welcome>{setup}</Welcome>}
        {place.screen === "skills" && <SkillsScreen skills={skills} onChange={beat} />}
        {shownRun !== undefined && (
          <RunScreen
            key={shownRun}
            id={shownRun}
            setup={setup}
            onEnd={beat}
            onFailure={checkServer}
            onReuse={suggest}
          />
        )}
        <Composer
          key="composer"
          place={place}
          objective={objective}
          onObjective={setObjective}
          server={server}
          running={running}
          onChange={beat}
        />
        {place.screen === "home" && server?.modelo.estado === "ready" && (
          <Examples model={server.modelo} onPick={suggest} />
        )}
      </main>
    </div>
  );
}
