import { command, type Plugin } from "../../app/plugin/plugin.ts";
import { say } from "../../core/diagnostic.ts";
import { BENCHMARK } from "./benchmark/input.ts";
import { MAIL, SCHEDULE, TELEGRAM } from "./channels/input.ts";
import { APPROVE, RUN, RUNS, SERVERS, SHOW, SKILLS } from "./input.ts";
import { SERVE } from "./serve/input.ts";

/** No command has a third word, so an objective of two words or more can never name one. */
export const agent: Plugin = {
  name: "agent",
  commands: [
    command({
      name: say("agente", "agent"),
      about: say(
        "un modelo trabaja en un objetivo, y su informe se coteja con lo que imprimió el código; sin objetivo, los pide",
        "a model works on an objective, and its report is checked against what code printed; with none, it asks for them",
      ),
      input: RUN,
      load: async () => (await import("./command.ts")).work,
    }),
    command({
      name: say("agente servir", "agent serve"),
      about: say(
        "sirve el agente por HTTP: una página web y una API, con token",
        "serves the agent over HTTP: a web page and an API, behind a token",
      ),
      input: SERVE,
      load: async () => (await import("./serve/command.ts")).serve,
    }),
    command({
      name: say("agente corridas", "agent runs"),
      about: say(
        "las últimas corridas del agente, o las que tienen esas palabras",
        "the agent's latest runs, or those with these words",
      ),
      input: RUNS,
      load: async () => (await import("./listings.ts")).listRuns,
    }),
    command({
      name: say("agente ver", "agent show"),
      about: say("una corrida archivada, paso a paso", "an archived run, step by step"),
      input: SHOW,
      load: async () => (await import("./listings.ts")).showRun,
    }),
    command({
      name: say("agente habilidades", "agent skills"),
      aliases: ["agente modulos", "agent modules"],
      about: say(
        "las habilidades y módulos del agente, o uno con su código",
        "the agent's skills and modules, or one with its code",
      ),
      input: SKILLS,
      load: async () => (await import("./listings.ts")).listSkills,
    }),
    command({
      name: say("agente aprobar", "agent approve"),
      about: say(
        "aprueba una habilidad o módulo que pide un privilegio",
        "approves a skill or module that wants a privilege",
      ),
      input: APPROVE,
      load: async () => (await import("./listings.ts")).approveSkill,
    }),
    command({
      name: say("agente comparar", "agent benchmark"),
      about: say(
        "las mismas tareas con defensas y sin ellas: cuántas cifras inventadas llegan sin marca",
        "the same tasks with the defences and without: how many invented figures arrive unmarked",
      ),
      input: BENCHMARK,
      load: async () => (await import("./benchmark/command.ts")).benchmark,
    }),
    command({
      name: say("agente servidores", "agent servers"),
      about: say(
        "lista o detiene las páginas que el agente dejó servidas",
        "lists or stops the pages that the agent left served",
      ),
      input: SERVERS,
      load: async () => (await import("./tools/servers/command.ts")).listServers,
    }),
    command({
      name: say("agente correo", "agent mail"),
      about: say(
        "atiende objetivos que llegan por correo, y responde en el hilo",
        "takes objectives that come by mail, and answers in the thread",
      ),
      input: MAIL,
      load: async () => (await import("./channels/mail/command.ts")).answerMail,
    }),
    command({
      name: say("agente telegram", "agent telegram"),
      about: say("atiende objetivos como un bot de Telegram", "takes objectives as a Telegram bot"),
      input: TELEGRAM,
      load: async () => (await import("./channels/telegram/command.ts")).answerChats,
    }),
    command({
      name: say("agente programar", "agent schedule"),
      about: say(
        "repite un objetivo cada tanto, en un bucle o como timer de systemd",
        "repeats an objective at an interval, in a loop or as a systemd timer",
      ),
      input: SCHEDULE,
      load: async () => (await import("./channels/schedule/command.ts")).schedule,
    }),
  ],
};
