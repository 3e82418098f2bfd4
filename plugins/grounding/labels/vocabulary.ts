/** The Spanish and English words that say what a figure is of. All in lower case, with no accents. */
import { wordSet } from "../figures/words.ts";

/** From each way of saying a term to the term. */
function synonyms<Term extends string>(table: Readonly<Record<Term, string>>): ReadonlyMap<string, Term> {
  const entries = Object.entries(table) as [Term, string][];
  return new Map(entries.flatMap(([term, words]) => [...wordSet(words)].map((word) => [word, term] as const)));
}

/** What became of the things that are counted. */
export const OUTCOMES = synonyms({
  passed: `pass passes passed passing green succeed succeeds succeeded successful successfully successes pasa pasan paso
    pasaron pasaban pasando pasado pasados pasada pasadas aprobado aprobados aprobada aprobadas aprobaron superado
    superados superada superadas superaron exitoso exitosos exitosa exitosas exito exitos correctas correctos correctamente ok verde verdes`,
  failed:
    `fail fails failed failing failure failures crashed red broken broke falla fallan fallo fallos fallas fallaron fallaba
    fallaban fallando fallado fallados falladas fallido fallidos fallida fallidas rojo rotos rotas`,
  errors: "error errors errored errores",
  skipped: `skip skips skipped skipping ignored pending omitted disabled omitido omitidos omitida omitidas omitio omite
    omiten omitieron saltado saltados saltada saltadas salto saltan saltaron salteados salteadas ignorado ignorados
    ignorada ignoradas ignoraron pendiente pendientes`,
  xfailed: "xfail xfails xfailed",
  deselected: "deselected filtered deseleccionados deseleccionadas",
  warnings: "warning warnings advertencia advertencias aviso avisos",
  problems: `problem problems issue issues violation violations findings offenses diagnostics problema problemas
    infracciones violaciones hallazgos incidencias`,
  fixable: `fixable autofixable fixes automatically corregible corregibles autocorregibles reparables solucionables
    automaticamente`,
  added:
    `add adds added adding gains gained addition additions insertion insertions inserted inserts insercion inserciones insertadas
    insertaron anade anaden anadi anadio anadieron anadido anadidos anadida anadidas anadimos agrega agregan agregue
    agrego agregaron agregado agregados agregada agregadas adiciones`,
  removed:
    `remove removes removed removing loses removals delete deletes deleted deleting deletion deletions elimina eliminan
    elimine elimino eliminaron eliminado eliminados eliminada eliminadas eliminacion eliminaciones borra borre borro
    borraron borrado borrados borrada borradas quita quitaron quitadas suprimidas supresiones`,
  changed: `changed modified modifies touch touches touched touching edited affects affected spans cambiaron cambiado
    cambiados cambiada cambiadas cambie modifica modifique modifico modificaron modificado modificados modificada
    modificadas toca toque toco tocaron tocados afecta afectados`,
});
export type Outcome = typeof OUTCOMES extends ReadonlyMap<string, infer Term> ? Term : never;

/** What the tools of a programmer count. Jest calls a file a suite. */
export const THINGS = synonyms({
  test: "test tests spec specs case cases examples checks items prueba pruebas caso casos",
  file: "file files suite suites archivo archivos fichero ficheros",
  package: "package packages paquete paquetes",
  line: "line lines linea lineas",
  statement: "statement statements stmts sentencia sentencias instrucciones declaraciones",
  branch: "branch branches rama ramas",
  function: "function functions funcs methods funcion funciones metodos",
});

export const STATISTICS = synonyms({
  mean: "mean avg average averages averaged averaging media medio medias medios promedio promedia promedian",
  median: "median p50 mediana mediano",
  min: "min minimum minimo minima",
  max: "max maximum peak maximo maxima pico",
  stddev: "std stddev stdev sd deviation sigma desviacion desvio",
  iqr: "iqr interquartile intercuartilico",
  p75: "p75 75th",
  p90: "p90 90th",
  p95: "p95 95th",
  p99: "p99 99th",
  p995: "p995",
  p999: "p999",
});

/** Other words that head a row or a column, so that a report in one language may name a table in the other. */
export const NOUNS = synonyms({
  coverage: "coverage cover covered cov cobertura cubierto cubiertos cubierta cubiertas cubre cubren cubrir",
  missed: "miss missed misses missing uncovered untested faltan faltantes",
  partial: "partial partially parcial parciales",
  faster: "faster quicker speedup rapido rapida rapidos rapidas aceleracion",
  slower: "slower lento lenta lentos lentas",
  alloc: "alloc allocs allocation allocations asignacion asignaciones reservas",
  ops: "ops operations operaciones throughput",
  iteration: "iteration iterations iters iteracion iteraciones",
  round: "round rounds ronda rondas",
  time: "time duration elapsed tiempo duracion",
  system: "system sys kernel sistema",
  user: "user users usuario usuarios",
  row: "row rows record records fila filas registro registros",
  column: "column columns cols columna columnas",
  order: "order orders pedido pedidos ordenes",
  customer: "customer customers client clients cliente clientes",
  revenue: "revenue revenues ingreso ingresos facturacion",
  sale: "sale sales venta ventas",
  price: "price prices precio precios",
  cost: "cost costs coste costes costo costos",
  profit: "profit profits beneficio beneficios ganancia ganancias",
  unit: "units unidades",
  return: "return returns returned devolucion devoluciones devueltos",
  request: "request requests peticion peticiones solicitud solicitudes",
  latency: "latency latencia",
  temperature: "temp temperature temperatures temperatura temperaturas",
  memory: "memory memoria",
  age: "age edad",
  accuracy: "accuracy acc exactitud",
  recall: "recall exhaustividad sensibilidad",
  loss: "loss perdida",
  north: "north northern norte",
  south: "south southern sur",
  east: "east eastern",
  west: "west western oeste",
  old: "old viejo vieja antiguo antigua",
  new: "new nuevo nueva nuevos nuevas",
});

/** Words that change which figure of several is meant. */
export const CUES = synonyms({
  /** An earlier state, said outright. */
  before: `before initially initial originally original previously previous earlier first baseline formerly prior fixed
    fixing resolved resolving repaired addressed cleared antes inicialmente inicial iniciales originalmente previamente
    previa previo anterior anteriores anteriormente principio primera primer corregi corregido corregidos corregidas
    corrigieron arregle arreglado arreglados arregladas arreglaron resolvi resolvieron resuelto resueltos resueltas solucione
    solucionaron solucionados corrected solved`,
  /** A tense that may tell of an earlier state. */
  was: "had started began habia eran fallaba fallaban pasaban tenia estaba estaban",
  now:
    `now currently current still remain remains remaining left after final finally latest last ahora actualmente actual
    todavia aun siguen sigue quedan queda tras despues finalmente ultima ultimo`,
  /** A figure that is aimed at, or a difference between two. */
  aim: `target goal threshold required requires require requirement limit should must gate budget points objetivo meta
    umbral requerido requerida exigido exigida exige limite debe deberia puntos`,
  total: `total totals overall altogether collected global project combined totales general proyecto conjunto
    recolectadas recolectados recogidas`,
  /** Some of the whole. */
  some: `unit integration e2e doc doctest doctests smoke backend frontend other others another rest module modules each
    those these them because due unitarias unitarios integracion otra otro otras otros resto modulo modulos cada
    ellas ellos estas estos porque debido`,
  /** One of several, picked by its value. */
  extreme:
    `best worst highest lowest largest smallest biggest slowest fastest longest shortest weakest most least fewest
    top range ranges ranged ranging between varies next second mejor peor mayor menor mas menos rango entre varia oscila
    siguiente segundo segunda`,
});
export type Cue = typeof CUES extends ReadonlyMap<string, infer Term> ? Term : never;

export const RUNNERS = wordSet("pytest unittest jest vitest mocha node deno cargo go npm rspec");

/** They may stand between a figure and what became of it: "4 tests are still failing". */
export const AUXILIARIES = wordSet(
  `is are was were be been being has have had do does did get got still now currently all
  also already both that which marked as remain remaining total in se son es fue fueron han ha sido estan esta estaban
  quedan queda quedaron quedo siguen sigue ya aun todavia ahora tambien que en con como marcadas marcados terminaron dan
  da dieron ran run executed and ejecutadas ejecutados previously source`,
);

/** They may stand between a label and its figure: "failures dropped to 4", "fallaron las 4". */
export const LINKS = wordSet(
  `is are was were count number total now still only just stands at to from went rose fell grew
  dropped down up increased decreased the all about es son fue fueron era eran de del a en el la los las un una unas unos
  solo ahora todas todos subio subieron bajo bajaron asciende ascienden`,
);

/** They say nothing of what a figure is of. A word that is in no list here may, and then less is ruled out. */
export const NEUTRAL = wordSet(
  `a an the of in on at for to from by per out over under around about roughly approximately
  nearly almost just exactly it its s i we our my there this so then here with and or but than as up down across
  within into not no n count number value values amount figure result results status outcome metric summary report
  percent percentage rate ratio level code codebase whole entire full suite standard op operation call times x data dataset
  table group region version benchmark benchmarks command output log diff change changes commit patch pr lint linter
  eslint ruff mypy hyperfine git coverage sin yet since type typing style tipos estilo full healthy solid good great sitting standing clean cleanly
  comes spread wall clock real only solo very
  takes take took taking needs needed lasted lasts runs running finished finishes completed completes shows show showed
  reports reported finds find found gives gave stands sits reached reaches reach hit hits came comes went rose fell grew
  dropped increased decreased improved jumped climbed makes made uses used contains contain includes holds leads led lags
  appears appear occurs occur fires recorded registered generated brought earned totalled totaled sums measured achieves
  achieved scored scores manages managed allocates allocated clocks saw sold posted emitted raised flagged
  el la los las lo un una unos unas de del al por para sobre su sus y o e hay hubo casi cerca aproximadamente alrededor
  exactamente apenas numero cantidad valor cifra resultado resultados estado metrica resumen informe porcentaje tasa nivel
  codigo toda todo completa entera estandar tipica operacion llamada veces vez datos tabla grupo cambio cambios
  tiene tienen tuvo tuvieron tarda tardan tardo tardaron dura duro duraron toma tomo termino finalizo completo corrio
  corrieron corre ejecuto ejecutaron ejecuta muestra mostro reporta reporto informa encontro encuentra encontraron detecto
  detecta alcanza alcanzo llega llego situa subio bajo paso aumento mejoro hace hizo usa contiene incluye lidera aparece
  registro registra registraron genero suma suman sumo sumaron obtuvo logra logro asigna vendio corrida ejecucion bateria`,
);

/** A clause ends at these. Those that compare keep "95 is below the mean" from naming the mean. */
export const CONJUNCTIONS = wordSet(`and or but while whereas with versus vs against than below above unlike compared
  plus including y e o pero mientras con frente contra encima debajo comparado incluyendo`);
