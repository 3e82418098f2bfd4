import { problem, say } from "../../core/diagnostic.ts";

export const words = {
  title: say("# Reporte sobre Oracle", "# Report on Oracle"),
  expected: say("Qué esperabas", "What you expected"),
  happened: say("Qué ocurrió", "What happened"),
  detected: say("Cómo se detectó", "How it was detected"),
  measure: say("Medida", "Measure"),
  evidence: say("Evidencia", "Evidence"),
  diagnostic: say("Diagnóstico", "Diagnostic"),
  notInCorpus: () => problem("un reporte no se guarda dentro de corpus/", "a report is not saved inside corpus/"),
};
