import { CredenceError } from "../errors.ts";
import type { Control } from "../types/common.ts";

/** Awaited between steps of long work: reports progress, and rejects once the work is cancelled. */
export type Pace = (stage: string, fraction: number) => Promise<void>;

const BUSY_MILLISECONDS = 50;

export function pacer({ signal, onProgress }: Control): Pace {
  let rested = performance.now();
  return async (stage, fraction) => {
    onProgress?.({ stage, fraction });
    // A cancel arrives as an event, which is seen only if the work lets go of the thread now and then.
    if (performance.now() - rested > BUSY_MILLISECONDS) {
      await new Promise((resolve) => setTimeout(resolve));
      rested = performance.now();
    }
    if (signal?.aborted) throw new CredenceError("cancelled", "The work was cancelled.");
  };
}
