import type * as routines from "./index.ts";

type WorkbenchRoutines = typeof routines;

declare module "../../worker/client.ts" {
  interface Routines extends WorkbenchRoutines {}
}
