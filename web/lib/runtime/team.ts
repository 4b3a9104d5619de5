import type { Batch, Job, JobOrder } from "./job.ts";
import { type Pace, yieldToEvents } from "./pace.ts";
import type { Replica } from "./replica.ts";

const BATCH_MILLISECONDS = 8;
/** A shorter job is over before another thread could join it. */
const SHORTEST_SHARED_MILLISECONDS = 200;

/** Runs the rounds of a job, calling in other threads once it is clear that they would pay. */
export class Team {
  readonly #job: Job;
  readonly #order: JobOrder;
  readonly #workers: number | undefined;
  readonly #startMilliseconds: number;
  readonly #began = performance.now();
  #replicas: Replica[] = [];
  #mayRecruit: boolean;

  constructor(job: Job, order: JobOrder, workers: number | undefined, startMilliseconds: number) {
    this.#job = job;
    this.#order = order;
    this.#workers = workers;
    this.#startMilliseconds = startMilliseconds;
    this.#mayRecruit = workers !== 1;
  }

  async runRound(pace: Pace): Promise<void> {
    const job = this.#job;
    const { stage, blocks, from, to } = job.round;
    const shared: Promise<[Batch, Float64Array[] | undefined]>[] = [];
    let [claimed, batchSize] = [0, 1];
    const claim = (size: number): Batch => {
      const first = claimed;
      claimed = Math.min(first + size, blocks);
      return { first, end: claimed };
    };
    const fraction = () => from + ((to - from) * claimed) / blocks;

    await pace(stage, from);
    while (claimed < blocks) {
      const own = claim(1);
      // A second batch each keeps them busy while this thread, running its own, cannot hand out more.
      for (const queued of [0, 1]) {
        for (const replica of this.#replicas) {
          if (!replica.isReady || replica.running !== queued || blocks - claimed <= queued * batchSize) continue;
          const batch = claim(batchSize);
          shared.push(replica.run(batch).then((results) => [batch, results]));
        }
      }
      const began = performance.now();
      job.run(own);
      // One at a time, since a quick block may be followed by slow ones.
      let count = 1;
      for (; claimed < blocks && performance.now() - began < BATCH_MILLISECONDS; count++) job.run(claim(1));
      const each = (performance.now() - began) / count;
      batchSize = Math.min(Math.ceil(BATCH_MILLISECONDS / each), 8 * batchSize);
      if (this.#mayRecruit) await this.#recruitIfWorthwhile((each * blocks * (1 - fraction())) / (to - from));
      if (this.#replicas.length > 0) await yieldToEvents();
      await pace(stage, fraction());
    }
    for (const answer of shared) {
      const [batch, results] = await answer;
      if (results) job.setResults(batch.first, results);
      else job.run(batch);
      await pace(stage, to);
    }
    const results = this.#replicas.length > 0 ? job.getResults(job.wholeRound) : [];
    job.finishRound();
    if (job.round.blocks > 0) for (const replica of this.#replicas) replica.finishRound(results);
  }

  close(): void {
    for (const replica of this.#replicas) replica.close();
  }

  async #recruitIfWorthwhile(millisecondsLeftInStage: number): Promise<void> {
    const length = performance.now() - this.#began + millisecondsLeftInStage;
    if (!(length > Math.max(SHORTEST_SHARED_MILLISECONDS, 3 * this.#startMilliseconds))) return;
    this.#mayRecruit = false;
    // The job does not need them, so it goes on if their code cannot be loaded.
    const pool = await import("./replica.ts").catch(() => undefined);
    this.#replicas = (await pool?.startReplicas(this.#order, this.#job.roundsFinished, this.#workers)) ?? [];
  }
}
