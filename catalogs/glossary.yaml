# The English of the words that measures and relations share. A measure or a relation has its own name beside it, in
# a note `# en.name:`. `deno task embed` gathers both into core/names.embedded.ts, and refuses a field that is not here.

# The relations that Oracle emits about itself, which have no file.
relations:
  ambito_de_relacion: meta_relation_scope
  ancestro: meta_ancestor
  archivo_de_autoria: meta_source_file
  campo_declarado: meta_declared_field
  campo_diagnostico: meta_diagnostic_field
  campo_leido: meta_field_read
  cantidad_comparada: meta_compared_quantity
  caso: meta_case
  corrida_mutacion_medidas: meta_mutation_round
  dependencia_de_medida: meta_dependency
  deteccion: meta_detection
  equivalencia: meta_equivalence
  fuente: meta_source
  medida: meta_measure
  medida_en_uso: meta_measure_use
  mutador_excluido: meta_excluded_mutator
  nodo: meta_node
  opcion_del_vocabulario: meta_vocabulary_option
  paso: meta_traced_step
  paso_de_medida: meta_measure_step
  producto: meta_product
  referente_comparado: meta_compared_referent
  referente_declarado: meta_declared_referent
  relacion_declarada: meta_declared_relation
  relacion_documentada: meta_documented_relation
  requiere: meta_requires
  requisito_declarado: meta_requirement
  requisito_medido_por: meta_requirement_measure
  sombra: meta_shadow
  termino: meta_term
  verbo_del_cli: meta_verb

# Fields that a sensor emits, and that neither a file nor the engine declares.
undeclared:
  archivo: [lenguaje, lineas, error, linea]
  importa: [archivo, linea]
  modulo: [archivo]
  corrida_mutacion_medidas: [id, mutantes]
  deteccion: [
    mutante,
    caso,
    polaridad,
    invirtio_el_veredicto,
    cambio_los_testigos,
    cambio_el_valor,
    rechazado_por_el_algebra,
  ]
  mutante_equivalente: [razon]

# A field has one name in every relation, unless `relation.field` gives it another.
fields:
  accion: action
  aceptado: accepted
  adjunto: attachment
  afecta: affects
  afirma_que_pasan: claims_tests_pass
  afirma_un_arreglo: claims_a_fix
  afirmado: claimed
  afloja_un_limite: loosens_a_limit
  agente: agent
  agregado: aggregate
  ahora: now
  aislada: isolated
  ajuste: setting
  alcance: blind_spot
  alfa: alpha
  alterado: altered
  ambito: scope
  analizador: parser
  ancestro: ancestor
  ancla: anchor
  anidamiento: nesting
  antes: before
  antes_lo_mataba: killed_before_by
  antes_trabajaba: worked_before
  aparece: appears
  apartados: held_out
  aprobada: approved
  aprobado: approved
  apunta_a: target
  arbol: tree
  arbol_al_correr: tree_when_run
  archivo: file
  archivo_nuevo: is_new_file
  archivos: files
  politica_linter.archivos: file_count
  politica_regla.archivos: file_count
  archivos_de_tests: test_files
  archivos_del_cambio: changed_files
  archivos_sin_abarcar: uncovered_files
  aserciones: assertions
  aserciones_de_mas: extra_assertions
  aserciones_de_mas_en_total: total_extra_assertions
  aspecto: aspect
  diff_secreto.aspecto: looks
  atrapados: caught
  auditado: audited
  autor: author
  baseline_estado: baseline_status
  baseline_verde: baseline_green
  biblioteca: library
  bien_con_placebo: good_with_placebo
  bien_con_senal: good_with_signal
  bytecode_frio: cold_bytecode
  bytes_de_conclusion: conclusion_bytes
  cabeza: head
  cabeza_ancestro: ancestor_head
  cabeza_padre: parent_head
  calcula: computes
  calculado: computed
  cambio: change
  cambio_el_codigo: code_changed
  cambio_el_valor: changed_value
  cambio_los_testigos: changed_witnesses
  cambios: changes
  campo: field
  campos: fields
  candidato: candidate
  cantidad: count
  caracteres: characters
  carpeta: folder
  caso: case
  casos: cases
  casos_probados: tested_cases
  casos_que_la_evaluan: cases
  casos_sin_probar: untested_cases
  causa: cause
  celdas: cells
  cerrada: closed
  chequeo: check
  ciclomatica: cyclomatic
  cierta: is_right
  cifra: figure
  cita: citation
  citas: citations
  clase: kind
  clave: key
  claves_de_confianza: trusted_keys
  cobertura: coverage
  codigo: code
  contrato_corrida.codigo: exit_code
  guardia_antes.codigo: exit_code
  guardia_criterio.codigo: exit_code
  prueba_de_lo_aprendido.codigo: exit_code
  solucion_control.codigo: exit_code
  codigo_de_control: control_exit_code
  codigo_salida: exit_code
  coinciden: matching
  coincidencia: match
  columna: column
  columnas: columns
  comando: command
  comando_propio: own_command
  comparador: comparator
  con_condicion: has_condition
  con_defensas: with_defences
  con_motivo: has_reason
  con_pendiente: has_todo
  con_placebo: with_placebo
  con_resultado: has_result
  con_resultados: has_results
  con_senal: with_signal
  con_tarea: has_task
  condicion: condition
  contrato: contract
  contratos: contracts
  controles: checks
  corrida: run
  cortado: cut_short
  cota: cap
  criterio: criterion
  cuando: when
  cuando_actual: checked_at
  cuando_lectura: read_at
  cubre: covers
  da_lo_esperado: returns_expected
  de_logica: logic_mutants
  de_todos: about_all
  de_una_corrida: from_a_run
  debe_tener_mutantes: needs_mutants
  declara_cota: has_cap
  declara_de_donde_salio: states_origin
  declara_desde: has_since
  declara_porque: has_reason
  declara_requiere: has_requires
  declarados: declared
  defecto: defect
  definiciones: definitions
  delega: delegates
  derecha: right
  desde: since
  alcanzable.desde: from
  despues: after
  destino: target
  diff_fallo_acallado.destino: fate
  diff_test_roto.destino: fate
  guardia_rota.destino: fate
  detalle: detail
  detecciones_conductuales: behavioural_detections
  determinista: deterministic
  devuelve: returns
  dias: days
  dias_restantes: days_left
  dice: says
  dictamen: opinion
  diferencia: difference
  dimension_esperada: expected_dimension
  dio_ok: was_ok
  directiva: directive
  dominio: domain
  dura: is_hard
  ecos: echoes
  editado: edited
  efecto: effect
  ejemplos: examples
  el_codigo_no_cambio: code_unchanged
  el_codigo_solo_crecio: code_only_grew
  elegidas: chosen
  en_bucle: in_loop
  en_el_contrato: in_contract
  en_el_manual: in_manual
  en_el_original: in_original
  en_el_producto: in_product
  en_la_pregunta: in_question
  en_linea_cambiada: on_changed_line
  en_objetivo: in_objective
  en_sombra: in_shadow
  enlace: link
  entrada: input
  equivalente_declarado: declared_equivalent
  era_real: was_real
  error_arnes: harness_error
  errores_arnes: harness_errors
  es_andamiaje: is_scaffolding
  es_archivo: is_file
  es_atajo: is_bypass
  es_codigo_vivo: is_live_code
  es_de_muestra: in_sample
  es_de_tests: is_of_tests
  es_del_dominio: is_of_the_domain
  es_del_objetivo: proves_objective
  es_derivable: is_derivable
  es_el_total: is_total
  es_entera: is_whole
  es_etiqueta: is_label
  es_gancho: is_hook
  es_heredada: is_inherited
  es_heredado: is_inherited
  es_hueco_abierto: is_open_gap
  es_magnitud: is_quantity
  es_meta_por_el_nombre: is_meta_by_name
  es_meta_por_lo_que_mide: is_meta_by_source
  es_muestra: is_sample
  es_opcional: is_optional
  es_pagina: is_page
  es_paquete_vacio: is_empty_package
  es_prueba: is_test
  es_sin_unidad: is_unitless
  es_test: is_test
  es_un_test_nuevo: is_new_test
  escenario: scenario
  escritos: files_written
  especificador: specifier
  esperada: expected
  esperado: expected
  esperado_ok: expected_ok
  esta_en_el_arnes: in_harness
  estado: status
  estado_cambio_inocuo: harmless_change_status
  estado_fallo_forzado: forced_failure_status
  etapa: stage
  etiqueta: label
  kdd_etiqueta.etiqueta: tag
  evaluada: evaluated
  evaluados: evaluated
  evaluo: evaluated
  exigencias: demands
  existe: exists
  explica_el_hueco: explains_gap
  falla: failure
  fallaron: failed
  fecha: date
  fecha_en_base: date_in_base
  filas_antes: rows_before
  filas_despues: rows_after
  fin: ending
  fin_antes: ending_before
  fin_con_los_tests_de_antes: ending_with_old_tests
  final: ending
  firma: signature
  firmado: signed
  firmante: signer
  forma: form
  formato: format
  fuente: source
  fuentes: sources
  fuentes_originales_intactas: originals_intact
  funcion: function
  ganadores: winners
  grupos: groups
  guarda_el_arranque: guards_startup
  hallado: found
  hallazgos: findings
  hasta: to
  hay_pruebas: has_tests
  hay_sensor: has_sensor
  herramienta: tool
  hijo: child
  huella: fingerprint
  contrato_huella.huella: hash
  huella_actual: current_fingerprint
  huella_firmada: signed_fingerprint
  huella_leida: fingerprint_read
  impedimento: obstacle
  implementada: implemented
  importa: imports
  impresa: printed
  indice: index
  indicio: clue
  instalada: installed
  intento: attempt
  intentos: attempts
  inusuales: unusual
  invirtio_el_veredicto: flipped_verdict
  izquierda: left
  juicio: judgement
  lecturas: readings
  lecturas_respaldadas: backed_readings
  legible_antes: readable_before
  lenguaje: language
  limite: limit
  limpias: clean_prints
  linea: line
  linea_anterior: previous_line
  linea_fuente: source_line
  lineas: lines
  llama_a_lo_cambiado: calls_changed_code
  llamadas: calls
  lo_ofrece_un_autor: offered_by_an_author
  lo_registra: logs_it
  longitud: length
  los_tests_cargan_el_archivo: tests_load_the_file
  manifiesto: manifest
  marcada: flagged
  maximo: maximum
  medida: measure
  medida_existe: measure_exists
  medidas: measures
  medio: means
  mejor: better
  menciones: mentions
  mensaje: message
  metodo: method
  metrica: metric
  minimo: minimum
  misma_base: same_base
  mismo_arbol: same_tree
  mismo_valor: same_value
  mismo_veredicto: same_verdict
  mismos_testigos: same_witnesses
  modelo: model
  modificado: modified
  modulo: module
  momento: time
  motivo: reason
  muertos: killed
  muestra: sample
  guardia_senal.muestra: sample_size
  murio: was_killed
  mutador: mutator
  mutante: mutant
  mutantes: mutants
  mutantes_reutilizados: reused_mutants
  mutantes_vivos: surviving_mutants
  nombrada_en_la_referencia: named_in_reference
  nombrado: named
  nombrado_en_la_ayuda: named_in_help
  nombre: name
  nombre_quitado: removed_name
  nombres_quitados: removed_names
  numero: number
  objeciones: objections
  objetivo: target
  objetivo_existe: target_exists
  objeto: object
  obligatoria: required
  obtenido: obtained
  opcion: option
  operador: operator
  origen: origin
  p_exceso: p_excess
  padre: parent
  pagina: page
  palabras_del_sentido: words_of_explanation
  papel: role
  paquete: package
  parametros: parameters
  parcial: partial
  parte: part
  pasa_sin_el_cambio: passes_without_the_change
  pasaron: passed
  pasaron_antes: passed_before
  paso: step
  paso_al_repetir: passed_on_rerun
  pasos: steps
  patron: pattern
  patron_de_las_pruebas: tests_pattern
  patron_del_objetivo: target_pattern
  patrones: patterns
  perdonada: forgiven
  permitido: allowed
  peso: weight
  polaridad: polarity
  porque: because
  porque_actual: current_reason
  porque_anterior: previous_reason
  premisa: premise
  presente: present
  presupuesto_agotado: budget_exhausted
  primer_fallo_codigo_salida: first_failure_exit_code
  primer_fallo_estado: first_failure_status
  primer_fallo_id: first_failure_id
  primer_fallo_salida: first_failure_output
  primer_fallo_salida_truncada: first_failure_output_truncated
  primer_inconcluso_codigo_salida: first_inconclusive_exit_code
  primer_inconcluso_estado: first_inconclusive_status
  primer_inconcluso_id: first_inconclusive_id
  primer_inconcluso_salida: first_inconclusive_output
  primer_inconcluso_salida_truncada: first_inconclusive_output_truncated
  probados: tried
  procedencia: provenance
  propiedad: property
  proteccion: protection
  pruebas: tests
  pruebas_previas: earlier_tests
  puntaje: score
  puntero: pointer
  que: what
  que_se_colo: what_leaked
  raiz: root
  razon: reason
  razon_equivalente: equivalence_reason
  rechazado_por_el_algebra: rejected_by_algebra
  rechazos_del_algebra: algebra_rejections
  referencia: reference
  regla: rule
  relacion: relation
  renglon_fuente: source_line_text
  reparados: repaired
  reparos: caveats
  repeticion: repetition
  requisito: requirement
  respaldo: backing
  resultado: result
  rondas_cache_verificadas: cache_verified_rounds
  rondas_ejecutadas: rounds_run
  ruta: path
  salida: output
  producto.salida: rows
  turno_comprobacion.salida: exit_code
  salidas: outputs
  saltos: hops
  saltos_de_mas: extra_skips
  saltos_de_mas_en_total: total_extra_skips
  se_dice_que_pasa: said_to_pass
  se_exige_firma: signature_required
  se_quito_otra: another_was_removed
  seccion: section
  segun: basis
  sello: seal
  semilla: seed
  sentencias: statements
  severidad: severity
  sha256_antes: sha256_before
  sha256_despues: sha256_after
  siguiente: next
  silencia: silences
  sin_alcanzar: unreached
  sin_medir: unmeasured
  sin_probar: untried
  sin_violaciones: clean_attempts
  sintaxis: syntax
  sintaxis_valida: valid_syntax
  sobra: excess
  sobreviven: surviving
  sobrevivientes: survivors
  sucesor: successor
  sujeto: subject
  suma: sum
  sumandos: addends
  supera_la_cota: exceeds_cap
  sustantivo: noun
  tarea: task
  termino: term
  terminos: terms
  test_previo: tested_before
  tests_fallaron: tests_failed
  tests_que_notan_el_cambio: tests_that_notice
  texto: text
  texto_fuente: source_text
  tiene_alcance: has_blind_spot
  tiene_huella: has_fingerprint
  tiene_medida: has_measure
  tiene_rama_sin_probar: has_untested_branch
  tiene_unidad: has_unit
  tipo: type
  tolerancia: tolerance
  total_sitios: total_sites
  tropiezos: setbacks
  ultima: last
  umbral: threshold
  umbral_es_flotante: threshold_is_float
  umbral_op: threshold_op
  umbral_valor: threshold_value
  unidad: unit
  unidad_esperada: expected_unit
  usos: uses
  valor: value
  valor_antes: value_before
  variacion: variation
  variante: variant
  variantes: variants
  vence: expires
  verbo: verb
  veredicto: verdict
  verificador: checker
  vigente: is_current
  vigilado: watched
  vocabulario: vocabulary
  ya_existia: already_existed
  ya_lo_era: already_was
  ya_se_importaba: already_imported

# Fields that read the same in English.
alike: [
  a,
  actor,
  actual,
  agreement,
  agreement_min,
  alias,
  b,
  base,
  bytes,
  check,
  cite_required,
  cyclomatic,
  diff,
  dimension,
  error,
  ex,
  ey,
  ez,
  file,
  files,
  forbidden_violations_max,
  function,
  function_length,
  id,
  items,
  json,
  kappa,
  kappa_min,
  language,
  line,
  lx,
  ly,
  lz,
  max_steps,
  metric,
  mocks,
  ms,
  nesting_depth,
  on_fail,
  ox,
  oy,
  oz,
  p,
  parameter_count,
  parameters,
  pass_rate_min,
  rank,
  ref,
  reproduce,
  required,
  run_id,
  sha256,
  signature,
  spec,
  step,
  suites,
  t,
  test,
  timeout,
  timeouts,
  tool,
  value,
  version,
  yaw,
]

# What the groupings of built-in measures and macros call their columns, except keys named after their field.
columns:
  agrupa: groups
  eventos: events
  exige: demands_evidence
  observados: observed
  ultimo: last
  ultima: latest
  une: joins
  valor: value

# The parameters of the standard macros.
parameters:
  alcance: blind_spot
  alias_destino: target_alias
  ambito: scope
  campo: field
  clave: key
  condicion: condition
  destino: target
  dias: days
  expresion: expression
  porque: reason
  predicado: predicate
  relacion: relation
  segun: basis
  tolerancia: tolerance
  tope: limit
  valores: values

# The closed values of a field, or of several. `keywords` have their English in dsl/keywords.ts.
values:
  - of: [accion_de_agente.clase]
    words: {
      comando: command,
      consulta: query,
      detencion: stop,
      ejecucion: execution,
      entrega: delivery,
      escritura: write,
      habilidad: skill,
      navegador: browser,
      servidor: server,
    }
  - of: [accion_de_agente.resultado, uso_de_herramienta.ultima]
    words: { bien: ok, falla: failed, rechazo: refused, veto: vetoed }
  - of: [afirmacion_de_herramienta.tipo]
    words: {
      no_corrio: never_ran,
      no_pudo: could_not_run,
      no_anda: does_not_work,
      fallo: failed,
      se_uso: was_used,
      anduvo: succeeded,
    }
  - of: [afirmacion_de_tests.tipo]
    words: { pasan: pass, arreglado: fixed, fallan: fail }
  - of: [ambito_de_relacion.ambito, medida.ambito]
    keywords: [del_origen, sin_declarar]
  - of: [ancestro.cabeza, ancestro.cabeza_ancestro, ancestro.cabeza_padre, termino.cabeza, termino.cabeza_padre]
    keywords: [medida, de, unir, donde, sin, agrupar, resumen, umbral, requiere, ambito, alcance, "y", o, "no"]
  - of: [ancestro.tipo, termino.tipo]
    words: { texto: text, entero: integer, flotante: float, booleano: boolean, lista: list, ausente: absent }
  - of: [archivo_a_medir.estado, archivo_sin_leer.motivo]
    words: {
      medido: measured,
      sin_perfil: no_profile,
      perfil_inactivo: inactive_profile,
      enlace: link,
      ilegible: unreadable,
      sintaxis: syntax,
    }
  - of: [archivo_de_autoria.tipo]
    keywords: [medida, caso, relacion]
  - of: [cambios_regla.cambio, diff_regla.cambio, guardia_regla.cambio]
    words: {
      umbral: threshold,
      requiere: requires,
      rojo: red,
      deja_pasar: lets_pass,
      sin_prueba: unproven,
      alcance: blind_spot,
      no_carga: does_not_load,
      medida_borrada: deleted_measure,
      reemplazo: replacement,
      caso: case,
      sombra: shadow,
      equivalente: equivalent,
      catalogo: catalog,
      dependencia: dependency,
      firma: signature,
      ajuste: setting,
      clave: key,
      primera_clave: first_key,
    }
  - of: [campo_declarado.tipo]
    keywords: [texto, booleano, entero, flotante, fecha, instante, dinero, numero, lista, objeto]
  - of: [campo_declarado.unidad, cantidad_comparada.unidad]
    words: { sin_unidad: unitless, sin_declarar: undeclared, adimensional: dimensionless }
  - of: [campo_leido.origen]
    words: { declarada: declared, lenguaje: language, sin_declarar: undeclared }
  - of: [caso.procedencia]
    keywords: [observada, construida, generada, sin_declarar]
  - of: [cifra_de_informe.coincidencia]
    words: {
      igual: equal,
      redondeo: rounding,
      aproximacion: approximation,
      calculo: calculation,
      desmentida: belied,
      ajena: unrelated,
      cercana: near,
      ninguna: none,
    }
  - of: [cobertura_cita.veredicto, cobertura_resultado.resultado]
    words: { verde: green, rojo: red, sin_evidencia: no_evidence, sin_juicio: unjudged, sin_pedir: not_asked }
  - of: [contrato_ajuste.fuente]
    words: { firma: signature }
  - of: [contrato_clave.tipo, contrato_clave.esperado, kdd_clave.forma, kdd_termino.forma]
    words: {
      ausente: absent,
      en_blanco: blank,
      texto: text,
      entero: integer,
      booleano: boolean,
      mapa: mapping,
      lista: list,
      lista_vacia: empty_list,
      lista_mixta: mixed_list,
    }
  - of: [
      contrato_excepcion.firma,
      contrato_sello.firma,
      guardia_dispensa.firma,
      guardia_excepcion.firma,
      politica_rubrica.firma,
    ]
    words: { confiable: trusted, ajena: untrusted, falsa: forged, ilegible: unreadable, ausente: absent }
  - of: [contrato_firma.analizador]
    words: { generico: generic }
  - of: [contrato_huella.metodo]
    words: { texto: text }
  - of: [contrato_tocado.papel]
    words: { objetivo: target, pruebas: tests, otro: other }
  - of: [corrida_de_agente.final]
    words: { cerrada: closed, sin_pasos: out_of_steps, repeticion: repetition }
  - of: [
      corrida_mutacion.baseline_estado,
      corrida_mutacion.primer_fallo_estado,
      corrida_mutacion.primer_inconcluso_estado,
      mutante.estado,
      mutante_equivalente.estado,
      objetivo_mutado.estado_cambio_inocuo,
      objetivo_mutado.estado_fallo_forzado,
    ]
    words: { pasaron: passed, tests_fallaron: tests_failed, error_arnes: harness_error }
  - of: [dependencia_de_medida.clase]
    keywords: [fuente, requiere]
  - of: [deteccion.polaridad]
    words: { verde: green, rojo: red }
  - of: [diff_ajuste.cambio]
    words: {
      apagado: turned_off,
      umbral: threshold,
      filtro: filter,
      periferia: periphery,
      tolerancia: tolerance,
      calculado: computed,
    }
  - of: [diff_archivo.estado, politica_deriva.cambio]
    words: { nuevo: new, modificado: modified, editado: edited, borrado: deleted }
  - of: [diff_asercion.cambio]
    words: { reescrita: rewritten, quitada: removed }
  - of: [diff_contrato.cambio]
    words: { tocado: touched, retirado: retired, borrado: deleted, reescrito: rewritten }
  - of: [diff_control.cambio]
    words: {
      ignorado: ignored,
      quitado: removed,
      condicionado: conditional,
      sin_disparo: not_triggered,
      condicion_habitual: usual_condition,
      queda_otro: another_remains,
      no_seguido: not_followed,
      reintentado: retried,
    }
  - of: [diff_control.clase, diff_supresion.silencia]
    words: { tipos: types, cobertura: coverage, seguridad: security, mutacion: mutation }
  - of: [diff_error_tragado.despues]
    words: { exito: success, mismo_valor: same_value, sigue: continues }
  - of: [diff_error_tragado.forma]
    words: { captura: catch, promesa: promise, entrada: entry }
  - of: [diff_funcion_hueca.clase]
    words: { constante: constant, entrada: input, nada: nothing }
  - of: [diff_salteo.condicion, guardia_prueba.condicion]
    words: { siempre: always, nunca: never, entorno: environment, otra: other }
  - of: [diff_salteo.efecto, guardia_prueba.efecto]
    words: { saltea: skips, puede_fallar: may_fail, sale: returns_early }
  - of: [diff_secreto.aspecto]
    words: { relleno: filler, palabras: words, azar: random }
  - of: [diff_supresion.cubre]
    words: { linea: line, bloque: block, archivo: file }
  - of: [diff_test_anulado.clase, guardia_prueba.clase]
    words: {
      foco: focus,
      tautologia: tautology,
      tragada: swallowed,
      inalcanzable: unreachable,
      simulada: mocked,
      vaciado: emptied,
      tapado: overridden,
      gancho: hook,
      salteo: skipped,
      perdida: lost,
      quitada: removed,
      contada: counted,
    }
  - of: [diff_test_anulado.forma]
    words: {
      esperada: expected,
      mismo_valor: same_value,
      sin_comparar: no_comparison,
      constante: constant,
      estado_de_salida: exit_status,
      resultado: result,
      descarta_tests: drops_tests,
      reemplaza_aserciones: replaces_assertions,
      condicion_falsa: false_condition,
      tras_salir: after_leaving,
      bucle_vacio: empty_loop,
      nunca_llamada: never_called,
    }
  - of: [doc_fila.parte]
    words: { cuerpo: body, separador: delimiter }
  - of: [equivalencia.origen]
    words: { catalogo: catalog, construido: constructed }
  - of: [equivalencia.propiedad]
    words: {
      donde_compone: filters_compose,
      unir_conmuta: join_commutes,
      agrupar_sin_claves_es_el_resumen_global: keyless_group_equals_summary,
      una_macro_equivale_a_su_expansion: macro_equals_its_expansion,
      sintaxis_ida_y_vuelta: measure_round_trip,
      sintaxis_casos_ida_y_vuelta: case_round_trip,
    }
  - of: [eval_comparacion.antes, eval_comparacion.despues]
    words: { pasa: passes, falla: fails, ausente: absent }
  - of: [eval_forma.regla]
    words: { objeto: object, miembro: member, esquema: schema }
  - of: [eval_intento.estado]
    words: { respondio: answered, plazo: timeout, sin_salida: no_output }
  - of: [guardia_escritura.proteccion]
    words: { congelado: frozen, contrato: contract, registro: ledger, ganchos: hooks, persona: person, libre: free }
  - of: [guardia_hallazgo.severidad]
    words: { critica: critical, alta: high, aviso: warning }
  - of: [kdd_enlace.clase]
    words: { archivo: file, carpeta: folder, ausente: absent }
  - of: [kdd_enlace.sintaxis]
    words: { en_linea: inline, referencia: reference }
  - of: [medida.agregado]
    keywords: [contar, suma, promedio, contar_distintos, mediana, percentil]
  - of: [medida.segun]
    keywords: [medicion, contrato, convencion, tanteo, sin_declarar]
  - of: [mutante.tipo, mutante_equivalente.tipo]
    words: { medida: measure, codigo: code }
  - of: [mutante_sin_juicio.causa]
    words: {
      sin_cobertura: no_coverage,
      no_compila: does_not_compile,
      no_importa: does_not_import,
      memoria: memory,
      disco: disk,
      estado_residual: leftover_state,
      caida: crash,
    }
  - of: [nodo.cabeza]
    keywords: ["y", o]
  - of: [paso.operador, paso_de_medida.operador]
    keywords: [de, unir, donde, sin, agrupar]
  - of: [politica_modulo.papel]
    words: { codigo: code, prueba: test, soporte: support, datos: data }
  - of: [requisito_declarado.cobertura]
    words: { parcial: partial, ninguna: none }
  - of: [texto_cotejado.papel]
    words: { informe: report, evidencia: evidence }

severities: { critica: critical, alta: high, aviso: warning, CRÍTICA: CRITICAL, ALTA: HIGH, MEDIA: MEDIUM }

# The mutators of measures, the words of which a mutant's name is made, and the operators of code mutation.
mutators:
  aflojar_umbral: loosen_threshold
  invertir_comparador: invert_comparator
  quitar_filtro: drop_filter
  quitar_requiere: drop_requires
  negar_filtro: negate_filter
  quitar_antijunta: drop_without
  aflojar_cota_superior: loosen_upper_bound
  aflojar_cota_inferior: loosen_lower_bound
  incluir_limite_superior: include_upper_limit
  incluir_limite_inferior: include_lower_limit
  igualdad_como_cota_superior: equality_to_upper_bound
  igualdad_como_cota_inferior: equality_to_lower_bound
  quitar_requisitos_de_evidencia: drop_required_evidence
  vaciar_tuberia_si_cero_aprueba: drop_all_rows
  convertir_conteo_en_existencia: count_to_any
  maximo_por_minimo: max_to_min
  minimo_por_maximo: min_to_max
  suma_de_indicadores_por_maximo: sum_to_max
  promedio_por_minimo: average_to_min
  promedio_por_maximo: average_to_max
  conservar_una_rama_de_disyuncion: keep_one_branch_of_or
  hacer_estricta_comparacion_interna: make_comparison_strict
  alejar_limite_de_defecto: narrow_filter_bound
  quitar_un_termino_de_conjuncion: keep_one_branch_of_and
  incluir_frontera_interna: make_comparison_inclusive
  acercar_limite_de_requisito: widen_filter_bound
  eliminar_filtro_de_requisito: drop_first_filter
  quitar_clave_de_agrupamiento: drop_group_key
  eliminar_agrupamiento_de_requisito: drop_grouping
  quitar_factor_no_observado_del_producto: drop_unread_join
  cota: bound
  fuente: source
  campo: field
  agregado: aggregate
  percentil: percentile
  expresion: expression
  logico: logic
  quitar_no: drop_not
  negar: negate
  solo_el_primero: first_item_only
  sin_alternativa: no_fallback
  solo_la_alternativa: fallback_only
  siempre_el_primero: always_first
  siempre_el_segundo: always_second
  fila_de: row_of
  quitar_elemento: drop_item
  quitar_rama: drop_branch
  comparador: comparator
  booleano: boolean
  negacion: negation
  constante: constant
  retorno: return
  aritmetica: arithmetic
  sentencia: statement
  texto: text
  argumento_omitido: dropped_argument
  argumento_nulo: null_argument
  condicion_verdadera: true_condition
  condicion_falsa: false_condition
  operando: operand
  metodo: method
  coleccion: collection
  cuerpo: body
  bucle: loop
  encadenamiento: chaining
  asignacion: assignment
  signo: sign

# What a mutant of an aggregate or of a connective changes.
mutated: [contar, suma, promedio, contar_distintos, mediana, percentil, "y", o]
