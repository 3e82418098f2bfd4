import { testAnswers } from "../../support/verbs.ts";

testAnswers([
  [
    "test --hechos-solo verbo_del_cli,campo_diagnostico,opcion_del_vocabulario",
    0,
    /^(?![^]*(ayuda|manual)": false)(?![^]*dominio": true)[^]*"verbo": "observar"/,
  ],
]);
