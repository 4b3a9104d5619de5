import { CredenceError } from "../errors.ts";
import type { Control } from "../types/common.ts";

/** Awaited between steps of long work: reports progress, and rejects once the work is cancelled. */
export type Pace = (stage: string, fraction: number) => Promise<void>;

const BUSY_MILLISECONDS = 30;

/** Lets waiting events run. A timer would do too, but costs up to 4 ms, and a second in a hidden tab. */
export function yieldToEvents(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

export function pacer({ signal, onProgress }: Control): Pace {
  let rested = performance.now();
  return async (stage, fraction) => {
    onProgress?.({ stage, fraction });
    // A cancel arrives as an event, which is seen only if the work lets go of the thread now and then.
    if (performance.now() - rested > BUSY_MILLISECONDS) {
      await yieldToEvents();
      rested = performance.now();
    }
    if (signal?.aborted) throw new CredenceError("cancelled", "The work was cancelled.");
  };
}
