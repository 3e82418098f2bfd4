/** Writes differential/lift.json. Run it again after a change to this file, to reference.ts or to the measure. */
import { Motor } from "@oracle/cli/motor";
import { fitsTheLift, type Order } from "./reference.ts";

const motor = await Motor.desdeProyecto(import.meta.dirname!);
const fixture = motor.generarFixture<Order[]>({
  nombre: "lift",
  defectos: ["one-heavy-order", "cancellation-undone"],
  montar: (defect) => [
    { id: "A1", truck: "north", kg: defect === "one-heavy-order" ? 901 : 850 },
    { id: "A2", truck: "north", kg: 100, isCancelled: defect !== "cancellation-undone" },
  ],
  hechos: (orders) => ({
    order: orders.map(({ id, truck, kg }) => ({ id, truck, kg })),
    cancellation: orders.filter((order) => order.isCancelled).map(({ id }) => ({ order: id })),
  }),
  referencia: fitsTheLift,
}, { emisor: ["emitter.ts"], referencia: ["reference.ts"] });

Deno.mkdirSync(`${import.meta.dirname}/differential`, { recursive: true });
Deno.writeTextFileSync(`${import.meta.dirname}/differential/lift.json`, fixture);
