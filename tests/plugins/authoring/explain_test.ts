import { testAnswers } from "../../support/verbs.ts";

testAnswers([
  ["explicar envio.peso --con pedido.json --fila 2", 2, /3 → \? {2}donde p.kg < 0[^]*p.kg {2}⇒ None/],
  ["explicar envio.peso --con pedido.json --fila 3", 2, /--fila va de 0 a 2/],
  ["explicar envio.pes --con pedido.json", 2, /¿quisiste decir «envio.peso»/],
]);
