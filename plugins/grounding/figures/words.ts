/** The Spanish and English words that change how a number beside them is read. All in lower case. */

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

export const SPANISH = wordSet(`el la los las un una unos unas de del al en y que se es son fue fueron era hay hubo con
  por para su sus más como pero tiene tienen tuvo está están han ha sobre entre desde hasta este esta según lo tras`);

export const ENGLISH = wordSet(`the of and to in is are was were be been with for that this it its we there has have had
  on at by from as an or than which about our their but not per over after`);

/** What follows these is a name, even after a colon: it is not checked, and it backs nothing. */
export const KEYS = wordSet("version versión id pid uid gid port puerto sku isbn tel teléfono");

/** Likewise, for a whole number straight after them. */
export const STANDARDS = wordSet("iso iec ieee rfc pep ticket issue pr nº");

/** Likewise, for what has the shape of a version. */
export const PRODUCTS = wordSet(`versions versiones release python node node.js nodejs deno java jdk ruby php perl rust
  ubuntu debian fedora centos rhel windows macos ios android postgres postgresql mysql sqlite redis mongodb django react
  angular vue typescript pandas numpy pytest cuda kernel tls oauth apache`);

/** In a report these point at something ("step 3"). In evidence the number may well be the count that is restated. */
export const POINTING = wordSet(`step paso phase fase stage etapa table tabla cuadro figure figura fig. chart gráfico
  section sección apartado chapter capítulo appendix anexo clause cláusula column columna item ítem option opción level
  nivel tier case caso test prueba task tarea note nota rule regla part parte week semana day día quarter trimestre sprint
  attempt intento run batch lote fold round ronda group grupo class clase cluster shard worker nodo server servidor sensor
  zone zona user usuario product producto store tienda model modelo signal percentile percentil finding hallazgo`);

/** The same, for things whose numbers run high. */
export const NUMBERED = wordSet(`line línea row fila page página pág. p. pp. article artículo art. epoch época iteration
  iteración job order pedido invoice factura customer cliente room sala code código status http exit seed semilla ley
  top error`);

/** Those of `POINTING` that take a number such as 4.2. */
export const OUTLINE = wordSet(
  `step paso table tabla cuadro figure figura fig. section sección apartado chapter capítulo
  appendix anexo article artículo art. clause cláusula`,
);

export const MONTHS = wordSet(`january february march april may june july august september october november december jan
  feb mar apr jun jul aug sep sept oct nov dec enero febrero marzo abril mayo junio julio agosto septiembre setiembre
  octubre noviembre diciembre ene abr ago dic`);

export const BEFORE_YEAR = wordSet(`in en since desde until hasta during durante year años año years fy fiscal ejercicio
  q1 q2 q3 q4 t1 t2 t3 t4 h1 h2 early late mid before after through spring summer autumn fall winter copyright`);

/** A year may follow these, unless a word of `AMOUNTS` comes first: "ventas de 2023", but "un total de 2023". */
export const MAYBE_BEFORE_YEAR = wordSet(
  `the de del of for para by from vs vs. versus than que between entre respecto con`,
);

export const AMOUNTS = wordSet(`total suma sum media mean average promedio mediana median máximo maximum max mínimo
  minimum min pico peak count recuento cantidad número number valor value score puntuación es fue era son fueron más menos
  more less fewer out cerca alrededor rose fell grew increased decreased up down subió bajó pasó aumento increase saldo`);

/** Things that come whole, so that 48.250 of them cannot have decimals. */
export const COUNTED = wordSet(
  `rows records users tests files lines requests items orders customers people entries events
  errors units transactions cases documents messages visits employees inhabitants samples words tokens bytes downloads
  sessions queries pages filas registros usuarios pruebas archivos ficheros líneas peticiones solicitudes pedidos clientes
  personas entradas eventos errores unidades transacciones casos documentos mensajes visitas empleados habitantes muestras
  palabras descargas sesiones consultas páginas passed failed skipped`,
);

const NOT_PLURAL = wordSet(
  `is was has as its this thus vs versus plus across less does shows lists gives contains covers
  summarizes summarises compares presents describes explains says states requires uses runs fails passes takes returns
  raises throws needs adds remains means es los las sus más menos tras pues mientras antes después además unos unas`,
);

export function isPlural(word: string): boolean {
  return COUNTED.has(word) || word.length > 3 && word.endsWith("s") && !NOT_PLURAL.has(word);
}

export const SCALES: ReadonlyMap<string, number> = new Map(
  Object.entries({
    3: "thousand thousands mil",
    6: "million millions millón millon millones mill mn mln mio",
    9: "billion billions bn millardo millardos",
    12: "trillion trillions tn billón billon billones",
    18: "trillón trillones",
  }).flatMap(([power, words]) => [...wordSet(words)].map((word) => [word, Number(power)] as const)),
);

/** A unit as written beside a figure. A kilobyte has two sizes. */
export interface Unit {
  readonly dimension: string;
  readonly sizes: readonly number[];
}

const UNIT_TABLE: Readonly<Record<string, ReadonlyArray<readonly [string, ...number[]]>>> = {
  percent: [["% percent pct porciento pp", 1], ["‰", 0.1]],
  time: [
    ["ns nsec nanoseconds nanosegundos", 1e-9],
    ["µs μs us usec microseconds microsegundos", 1e-6],
    ["ms msec millis millisecond milliseconds milisegundo milisegundos", 1e-3],
    ["s sec secs seg second seconds segundo segundos", 1],
    ["min mins minute minutes minuto minutos", 60],
    ["h hr hrs hour hours hora horas", 3600],
    ["day days día días dias", 86400],
  ],
  data: [
    ["B byte bytes", 1],
    ["kB KB kb kilobytes", 1e3, 2 ** 10],
    ["MB mb megabytes", 1e6, 2 ** 20],
    ["GB gb gigabytes", 1e9, 2 ** 30],
    ["TB terabytes", 1e12, 2 ** 40],
    ["KiB Ki", 2 ** 10],
    ["MiB Mi", 2 ** 20],
    ["GiB Gi", 2 ** 30],
    ["TiB Ti", 2 ** 40],
  ],
  mass: [["mg", 1e-3], ["g grams gramos", 1], ["kg kilos kilograms kilogramos", 1e3], ["tonnes toneladas", 1e6]],
  length: [["mm", 1e-3], ["cm", 1e-2], ["meters metres metros", 1], ["km kilometers kilometres kilómetros", 1e3]],
  power: [["W", 1], ["kW", 1e3], ["MW", 1e6], ["GW", 1e9]],
  energy: [["Wh", 1], ["kWh", 1e3], ["MWh", 1e6], ["GWh", 1e9]],
  voltage: [["mV", 1e-3], ["V", 1], ["kV", 1e3]],
  frequency: [["Hz", 1], ["kHz", 1e3], ["MHz", 1e6], ["GHz", 1e9]],
  // `$` is also the peso's sign, so the two are not told apart.
  dollar: [["$ USD dollar dollars dólar dólares pesos ARS MXN CLP COP", 1]],
  euro: [["€ EUR euro euros", 1]],
  sterling: [["£ GBP", 1]],
  yen: [["¥ JPY CNY", 1]],
};

export const UNITS: ReadonlyMap<string, Unit> = new Map(
  Object.entries(UNIT_TABLE).flatMap(([dimension, units]) =>
    units.flatMap(([names, ...sizes]) => [...wordSet(names)].map((name) => [name, { dimension, sizes }] as const))
  ),
);

export function isMoney(unit: Unit | undefined): boolean {
  return unit !== undefined && ["dollar", "euro", "sterling", "yen"].includes(unit.dimension);
}
