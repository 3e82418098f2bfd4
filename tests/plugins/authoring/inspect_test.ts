import { testAnswers } from "../../support/verbs.ts";

const RULE = "catalogos/envio.peso.oracle";

testAnswers([
  [`revisar ${RULE}`, 0, /no lee: pedido.zona\nverde 1 · rojo 1 · error 0/],
  [RULE, 0, /verde 1 · rojo 1/],
  [["medida", "probar", RULE, "--con", "pedido: kg\n -1\n -2"], 0, /✗ envio.peso +2/],
  [["medida", "probar", RULE, "--con", "pedido: kg\n  1, 2"], 1, /--con:2/],
]);
