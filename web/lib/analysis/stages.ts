import type { Control } from "../types/common.ts";

/** The control for one of several like steps, whose progress says which step it is. */
export function stepControl(
  { signal, workers, onProgress }: Control,
  noun: string,
  step: number,
  count: number,
): Control {
  const prefix = `${noun} ${step + 1} of ${count}`;
  return {
    signal,
    workers,
    onProgress: onProgress && (({ stage, fraction }) => onProgress({ stage: `${prefix}: ${stage}`, fraction })),
  };
}
