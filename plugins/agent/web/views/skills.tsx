/** The agent's skills and modules, to read and to approve. */
import { useRef, useState } from "preact/hooks";
import type { SkillReply } from "../../serve/wire.ts";
import { complaintOf, post } from "../api.ts";
import type { Loaded } from "../loading.ts";
import { useWords } from "../messages.ts";
import { Code } from "./code.tsx";
import { Complaint } from "./controls.tsx";
import { Icon } from "./icon.tsx";

const HASH_SHOWN = 12;
const TONES = { active: "green", waiting: "waiting", failed: "red", changed: "red", untested: "" };

export function SkillsScreen(
  { skills, onChange }: { skills: Loaded<{ habilidades: SkillReply[] }>; onChange(): void },
) {
  const words = useWords();
  const all = skills.reply?.habilidades;
  return (
    <div class="skills column">
      <h1>{words.sidebar.skills}</h1>
      <p>{words.skills.about}</p>
      <Complaint text={complaintOf(skills.error, "")} />
      {all?.length === 0 && (
        <p class="nothing">
          <Icon name="skill" />
          {words.skills.none}
          <code>{words.skills.flag}</code>
        </p>
      )}
      {all?.toReversed().map((skill) => <Skill key={skill.hash} skill={skill} onChange={onChange} />)}
    </div>
  );
}

/** The hash that is sent is that of the code on screen, so nothing else can be approved in its place. */
function Skill({ skill, onChange }: { skill: SkillReply; onChange(): void }) {
  const words = useWords();
  const heading = useRef<HTMLElement>(null);
  const [startsOpen] = useState(skill.estado === "waiting");
  const [failure, setFailure] = useState<unknown>();

  async function approve(): Promise<void> {
    const approval = JSON.stringify({ hash: skill.hash });
    await post(`habilidades/${encodeURIComponent(skill.nombre)}/aprobar`, approval).then(
      () => setFailure(undefined),
      setFailure,
    );
    heading.current?.focus();
    onChange();
  }

  return (
    <details class={`card skill ${TONES[skill.estado]}`} open={startsOpen}>
      <summary ref={heading}>
        <Icon name={skill.clase === "skill" ? "skill" : "file"} />
        <b>{skill.nombre}</b>
        <span class="preview">{skill.descripcion}</span>
        <span class="tag">{words.skills.standings[skill.estado]}</span>
        <Icon name="chevron" />
      </summary>
      <div class="body">
        <p>{skill.descripcion}</p>
        {skill.motivo && <p class="reason">{skill.motivo}</p>}
        {skill.privilegios.map((name) => (
          <p key={name} class="privilege">
            <Icon name="alert" />
            {words.skills.privileges.get(name) ?? name}
          </p>
        ))}
        <Code text={skill.codigo} language={skill.lenguaje} />
        <Complaint text={failure ? complaintOf(failure, words.unreachable) : undefined} />
        <footer>
          <small>
            {words.skills.kinds[skill.clase]} · {skill.lenguaje} · <code>{skill.hash.slice(0, HASH_SHOWN)}</code>
          </small>
          {skill.estado === "waiting" && (
            <button type="button" class="primary" onClick={approve}>{words.skills.approve}</button>
          )}
        </footer>
      </div>
    </details>
  );
}
