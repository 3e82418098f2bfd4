import { BARE, command, type Plugin } from "../../app/plugin/plugin.ts";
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
        "un modelo trabaja en un objetivo corriendo código, y las cifras de su informe se cotejan con lo que el código imprimió; sin objetivo, los pide",
        "a model works on an objective by running code, and the figures in its report are checked against what the code printed; with no objective, it asks for them",
      ),
      group: "agent",
      headline: {
        rank: 1,
        text: say("un modelo hace una tarea, con cifras cotejadas", "have a model do a task, with its figures checked"),
      },
      examples: [
        say(
          '"¿Cuánto vendimos?" --adjuntar ventas.csv --modelo qwen3',
          '"How much did we sell?" --attach sales.csv --model qwen3',
        ),
      ],
      page: "agent",
      soughtAs: ["ask", "chat", "preguntar"],
      input: RUN,
      load: async () => (await import("./command.ts")).work,
    }),
    command({
      name: say("agente servir", "agent serve"),
      about: say(
        "sirve el agente por HTTP: una página web y una API, con token",
        "serves the agent over HTTP: a web page and an API, behind a token",
      ),
      group: "agent",
      headline: {
        rank: 2,
        text: say("lo mismo, desde una página web o una API", "the same, from a web page or an API"),
      },
      examples: [say("--modelo qwen3 --puerto 8422", "--model qwen3 --port 8422")],
      page: "serve",
      soughtAs: ["server", "web", "ui", "servidor"],
      input: SERVE,
      load: async () => (await import("./serve/command.ts")).serve,
    }),
    command({
      name: say("agente corridas", "agent runs"),
      about: say(
        "lista las últimas corridas del agente, o las que tienen esas palabras",
        "lists the agent's latest runs, or those with these words",
      ),
      group: "agent",
      examples: [say("ventas --ultimas 5", "sales --last 5")],
      page: "agent",
      soughtAs: ["history", "historial"],
      input: RUNS,
      load: async () => (await import("./listings.ts")).listRuns,
    }),
    command({
      name: say("agente ver", "agent show"),
      about: say(
        "muestra una corrida anterior paso a paso, por su número en `oracle agente corridas`",
        "shows an earlier run step by step, by its number in `oracle agent runs`",
      ),
      group: "agent",
      examples: [say("12", "12")],
      page: "agent",
      input: SHOW,
      load: async () => (await import("./listings.ts")).showRun,
    }),
    command({
      name: say("agente habilidades", "agent skills"),
      aliases: ["agente modulos", "agent modules"],
      about: say(
        "lista el código que el agente guardó para reusar (habilidades y módulos), o muestra uno",
        "lists the code that the agent saved for reuse (skills and modules), or shows one",
      ),
      group: "agent",
      examples: [BARE],
      page: "agent",
      input: SKILLS,
      load: async () => (await import("./listings.ts")).listSkills,
    }),
    command({
      name: say("agente aprobar", "agent approve"),
      about: say(
        "aprueba una habilidad o módulo que pide un privilegio, por el hash que muestra `agente habilidades`",
        "approves a skill or module that asks for a privilege, by the hash that `agent skills` shows",
      ),
      group: "agent",
      examples: [say("bajar_tasas 3f9a1c2b7d4e", "fetch_rates 3f9a1c2b7d4e")],
      page: "agent",
      input: APPROVE,
      load: async () => (await import("./listings.ts")).approveSkill,
    }),
    command({
      name: say("agente comparar", "agent benchmark"),
      about: say(
        "corre las mismas tareas con y sin las comprobaciones del agente, y cuenta las cifras inventadas que pasan sin marca",
        "runs the same tasks with and without the agent's checks, and counts the invented figures that get through unmarked",
      ),
      group: "agent",
      examples: [say("--modelo qwen3 --repeticiones 3", "--model qwen3 --repeats 3")],
      page: "benchmark",
      input: BENCHMARK,
      load: async () => (await import("./benchmark/command.ts")).benchmark,
    }),
    command({
      name: say("agente servidores", "agent servers"),
      about: say(
        "lista o detiene las páginas web que el agente dejó andando",
        "lists or stops the web pages that the agent left running",
      ),
      group: "agent",
      examples: [BARE],
      page: "agent-tools",
      input: SERVERS,
      load: async () => (await import("./tools/servers/command.ts")).listServers,
    }),
    command({
      name: say("agente correo", "agent mail"),
      about: say(
        "atiende objetivos que llegan por correo, y responde en el hilo",
        "takes objectives that come by mail, and answers in the thread",
      ),
      group: "agent",
      examples: [
        say(
          "--usuario yo@gmail.com --permitir yo@gmail.com --modelo qwen3",
          "--user me@gmail.com --allow me@gmail.com --model qwen3",
        ),
      ],
      page: "channels",
      input: MAIL,
      load: async () => (await import("./channels/mail/command.ts")).answerMail,
    }),
    command({
      name: say("agente telegram", "agent telegram"),
      about: say("atiende objetivos como un bot de Telegram", "takes objectives as a Telegram bot"),
      group: "agent",
      examples: [say("--permitir 123456789 --modelo qwen3", "--allow 123456789 --model qwen3")],
      page: "channels",
      input: TELEGRAM,
      load: async () => (await import("./channels/telegram/command.ts")).answerChats,
    }),
    command({
      name: say("agente programar", "agent schedule"),
      about: say(
        "repite un objetivo cada tanto, en un bucle o como timer de systemd",
        "repeats an objective at an interval, in a loop or as a systemd timer",
      ),
      group: "agent",
      examples: [
        say('"Buscá anomalías" --cada 30m --adjuntar ventas.csv', '"Find anomalies" --every 30m --attach sales.csv'),
      ],
      page: "channels",
      soughtAs: ["cron"],
      input: SCHEDULE,
      load: async () => (await import("./channels/schedule/command.ts")).schedule,
    }),
  ],
};
