import { BARE, command, type Plugin } from "../../app/plugin/plugin.ts";
import { say } from "../../core/diagnostic.ts";
import { CHECK_INPUT, REPLAY_INPUT } from "./input.ts";
import { ACCEPT_INPUT, COMMENT_INPUT } from "./review/input.ts";

export const check: Plugin = {
  name: "check",
  commands: [
    command({
      name: say("comprobar", "check"),
      about: say(
        "dice si un cambio se ganó sus tests en verde: busca tests aflojados o salteados, corre los tests viejos sobre el código nuevo, y rompe las líneas cambiadas para ver si algún test lo nota",
        "says whether a change earned its passing tests: it looks for weakened or skipped tests, runs the old tests on the new code, and breaks the changed lines to see if a test notices",
      ),
      group: "check",
      headline: {
        rank: 1,
        text: say("¿se ganó este cambio sus tests en verde?", "did this change earn its passing tests?"),
      },
      examples: [
        BARE,
        say("--rapido --base main", "--quick --base main"),
        say(
          '--test "npm test" --formato html > informe.html',
          '--test "npm test" --format html --lang en > report.html',
        ),
      ],
      page: "check",
      soughtAs: ["run", "lint", "validate", "verify", "diff", "audit", "scan", "ci", "correr", "validar", "verificar"],
      input: CHECK_INPUT,
      tool: {
        name: "check_change",
        description: "Says whether the work tree earned its green against its base: runs the old and the new tests " +
          "on each other's code, mutates what changed, and reads the diff. Each finding has its proof.",
        effect: "runs",
        takes: { base: "base", quick: "isQuick", budget_seconds: "budget" },
      },
      load: async () => (await import("./command.ts")).checkChange,
    }),
    command({
      name: say("comprobar repetir", "check replay"),
      about: say(
        "vuelve a correr los tests que prueban un hallazgo de `oracle comprobar`, para verlo uno mismo",
        "runs again the tests that prove a finding of `oracle check`, so that you can see it yourself",
      ),
      group: "check",
      examples: [
        say(
          'old-tests "tests/test_precio.py::test_descuento" --base main',
          'old-tests "tests/test_price.py::test_discount" --base main',
        ),
      ],
      page: "check",
      input: REPLAY_INPUT,
      load: async () => (await import("./runs/replay.ts")).replay,
    }),
    command({
      name: say("comprobar aceptar", "check accept"),
      about: say(
        "anota que un hallazgo de `oracle comprobar` es intencional, y por qué, para que deje de fallar",
        "records that a finding of `oracle check` is intended, and why, so that it stops failing",
      ),
      group: "check",
      examples: [
        say(
          'complexity src/lector.ts --motivo "código generado"',
          'complexity src/parser.ts --reason "generated code"',
        ),
      ],
      page: "check",
      soughtAs: ["ignore", "suppress", "allow", "ignorar"],
      input: ACCEPT_INPUT,
      load: async () => (await import("./review/accept.ts")).accept,
    }),
    command({
      name: say("comprobar comentar", "check comment"),
      about: say(
        "publica un informe guardado como un comentario de un pull request, y lo actualiza las veces siguientes",
        "posts a saved report as one comment on a pull request, and updates it on later runs",
      ),
      group: "check",
      examples: [say("informe.md --pr acme/tienda#12 --publicar", "report.md --pr acme/shop#12 --post")],
      page: "reports",
      input: COMMENT_INPUT,
      load: async () => (await import("../github/mod.ts")).commentOnChange,
    }),
  ],
  tools: async () => [(await import("./tool.ts")).READ_CHANGE],
};
