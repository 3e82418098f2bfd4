includes:
  - base/proceso/proceso.codigo_con_mutante_que_lo_mata.oracle
  - base/proceso/proceso.ronda_mutacion_concluyente.oracle
  - python/proceso/proceso.arnes_con_bytecode_frio.oracle
  # It never judges a round of code. It is here so that a project's copy of it takes its tag, and is left out too.
  - base/proceso/proceso.test_con_mutante_que_lo_mata.oracle
  - base/relaciones/corrida_mutacion.relacion
  - base/relaciones/mutante.relacion
