/** What the hooks use of the check. The sensors are loaded on use, since most stops have nothing for them to read. */
export { pastUpstream, type Position, positionOf, type Start, withChange } from "./turn/others.ts";
export { setAskedFor } from "./turn/results.ts";
export {
  askGit,
  type Checkout,
  checkoutAt,
  differences,
  presentTree,
  snapshotCommit,
  TURN_HEAD,
} from "./turn/trees.ts";

export const turnSensor = (): Promise<typeof import("./turn/observe.ts")> => import("./turn/observe.ts");
