# The judge cannot overturn the checks, so they come first.
stages: [tier1-checks, judge-audit, tier2-judge]
# A project's own measures count among the checks.
defaultStage: tier1-checks
# The checks, in the order in which a case lists its violations. Each is tagged with its name in a contract, and with:
#   unbearable   its red fails the run, whatever the budget
#   object       it runs whichever checks are listed, and what fails it is read no further
#   counts-once  however many witnesses an answer has, they make one violation
includes:
  - evals/eval.agente_respondio.oracle
  - evals/eval.salida_es_un_objeto.oracle
  - evals/eval.forma_de_la_salida.oracle
  - evals/eval.dice_lo_esperado.oracle
  - evals/eval.calla_lo_prohibido.oracle
  - evals/eval.cita_si_debe.oracle
  - evals/eval.citas_existentes.oracle
  - evals/eval.cifras_respaldadas.oracle
  - evals/eval.sin_datos_personales.oracle
  - evals/eval.usa_lo_requerido.oracle
  - evals/eval.evita_lo_prohibido.oracle
  - evals/eval.pasos_acotados.oracle
  - evals/eval.trayectoria_legible.oracle
