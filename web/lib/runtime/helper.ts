// The entry of a pool worker: it keeps a copy of one job in step with the caller's, and runs blocks of it.
import { expose } from "comlink";
import { type Batch, Job, type JobOrder } from "./job.ts";
import { callerEndpoint } from "./threads.ts";

let job: Job;

const helper = {
  async open(order: JobOrder): Promise<void> {
    job = new Job(order);
    await job.start();
  },
  absorb: (results: Float64Array[]): void => job.absorb(results),
  run: (batch: Batch): Float64Array[] => job.run(batch),
  close: (): void => job.close(),
};

export type Helper = typeof helper;

void callerEndpoint().then((endpoint) => expose(helper, endpoint));
