import type { Batch, Job, JobOrder } from "./job.ts";
import { type Pace, yieldToEvents } from "./pace.ts";
import type { Replica } from "./replica.ts";

const BATCH_MILLISECONDS = 8;
/** A shorter job is over before another thread could join it. */
const SHORTEST_SHARED_MILLISECONDS = 200;
/** A late joiner replays every past round. Past this much, the job stays on one thread. */
const LONGEST_HISTORY_BYTES = 256e6;
/** Each replica has its own copy of the data. This allows about 2 GB of copies, going by the time one takes. */
const COPYING_MILLISECONDS = 2000;

/** Runs the rounds of a job, calling in other threads once it is clear that they would pay. */
export class Team {
  readonly #job: Job;
  readonly #order: JobOrder;
  readonly #workers: number | undefined;
  readonly #startMilliseconds: number;
  readonly #began = performance.now();
  #replicas: Replica[] = [];
  /** Undefined once nobody else will join. */
  #history: Float64Array[][] | undefined;
  #historyBytes = 0;

  constructor(job: Job, order: JobOrder, workers: number | undefined, startMilliseconds: number) {
    this.#job = job;
    this.#order = order;
    this.#workers = workers;
    this.#startMilliseconds = startMilliseconds;
    this.#history = workers === 1 ? undefined : [];
  }

  async runRound(pace: Pace): Promise<void> {
    const { stage, blocks, from, to } = this.#job.round;
    const results = new Array<Float64Array>(blocks);
    const shared: Promise<void>[] = [];
    let [claimed, done, batchSize] = [0, 0, 1];
    const claim = (): Batch => {
      const first = claimed;
      claimed = Math.min(first + batchSize, blocks);
      return { first, end: claimed };
    };
    const keep = ({ first }: Batch, values: Float64Array[]): void => {
      for (const [i, value] of values.entries()) results[first + i] = value;
      done += values.length;
    };

    while (claimed < blocks) {
      const own = claim();
      const ready = this.#replicas.filter((replica) => replica.isReady);
      // A second batch each keeps them busy while this thread, running its own, cannot hand out more.
      for (const queued of [0, 1]) {
        for (const replica of ready) {
          if (replica.running !== queued || blocks - claimed <= queued * batchSize) continue;
          const batch = claim();
          shared.push(replica.run(batch).then((values) => keep(batch, values)));
        }
      }
      const began = performance.now();
      keep(own, this.#job.run(own));
      const each = (performance.now() - began) / (own.end - own.first);
      batchSize = Math.min(Math.ceil(BATCH_MILLISECONDS / each), 8 * batchSize);
      await this.#recruitIfWorthwhile(each * (blocks - claimed));
      if (this.#replicas.length > 0) await yieldToEvents();
      await pace(stage, from + ((to - from) * done) / blocks);
    }
    await Promise.all(shared);
    for (let first = 0; first < blocks; first++) {
      if (results[first]) continue;
      keep({ first, end: first + 1 }, this.#job.run({ first, end: first + 1 }));
      await pace(stage, from + ((to - from) * done) / blocks);
    }
    this.#absorb(results);
  }

  close(): void {
    for (const replica of this.#replicas) replica.close();
  }

  #absorb(results: Float64Array[]): void {
    for (const replica of this.#replicas) replica.absorb(results);
    this.#job.absorb(results);
    this.#historyBytes += results.reduce((total, values) => total + values.byteLength, 0);
    if (this.#historyBytes > LONGEST_HISTORY_BYTES) this.#history = undefined;
    this.#history?.push(results);
  }

  async #recruitIfWorthwhile(millisecondsLeftInRound: number): Promise<void> {
    const history = this.#history;
    const length = performance.now() - this.#began + millisecondsLeftInRound;
    if (!history || length < Math.max(SHORTEST_SHARED_MILLISECONDS, 3 * this.#startMilliseconds)) return;
    this.#history = undefined;
    const affordable = Math.ceil(COPYING_MILLISECONDS / this.#startMilliseconds);
    const { startReplicas } = await import("./replica.ts");
    this.#replicas = await startReplicas(this.#order, history, this.#workers, affordable);
  }
}
