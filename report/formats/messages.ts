import { say } from "../../core/diagnostic.ts";

export const formatWords = {
  notGreen: say(
    "el veredicto no es verde: lo que se midió no alcanza para darlo por bueno",
    "the verdict is not green: too little was measured to show that this is in order",
  ),
  outcomes: [say("verde", "green"), say("rojo", "red"), say("no se pudo juzgar", "could not judge")],
  check: say("Qué", "What"),
  result: say("Resultado", "Result"),
  notLookedAt: say("Sin mirar", "Not looked at"),
  passed: (count: number) => say(`${count} en regla`, `${count} passed`),
  more: (count: number) => say(`y ${count} más, que --json lista`, `and ${count} more, which --json lists`),
  notAnnotated: (count: number) =>
    say(`${count} hallazgo(s) más, sin anotar`, `${count} more finding(s) are not annotated`),
};
