/**
 * The part of the library that works in memory alone. It needs no permission, and runs under Node and in browsers.
 * @module
 */
export { type Diagnostico, ErrorDeAlgebra, ErrorDeMotor, SinMedidasAplicables } from "./errors.ts";
export { Informe, type Veredicto } from "./informe.ts";
export {
  type Evidencia,
  type Limites,
  type Medida,
  Motor,
  type OpcionesDeMotor,
  type OpcionesEnMemoria,
} from "./motor.ts";
export { correr, type Corrida, type Fila, type OpcionesDeSimulacion, SimuladorMalContratado } from "./simulation.ts";
export { type Dato, type Escalar, type Flotante, flotante, type FuncionEscalar } from "./values.ts";
