import { proxy, type Remote, wrap } from "comlink";
import type { Progress } from "credence";
import { type Handle, isWorthKeeping, mapArguments, type Reply, type WorkerApi } from "./protocol.ts";

interface Listeners {
  onProgress(id: number, progress: Progress): void;
  onCrash(): void;
}

let lastId = 0;
export const nextId = (): number => ++lastId;

/** One worker, and a record of the tables and fits that it already holds. */
export class Connection {
  readonly #worker = new Worker(new URL("./library.worker.ts", import.meta.url), { type: "module" });
  readonly #remote: Remote<WorkerApi> = wrap<WorkerApi>(this.#worker);
  readonly #handles = new WeakMap<object, number>();
  readonly #unused = new FinalizationRegistry<number>((handle) => this.#remote.release(handle));

  constructor({ onProgress, onCrash }: Listeners) {
    this.#worker.addEventListener("error", onCrash);
    this.#remote.watchProgress(proxy(onProgress));
  }

  async call(id: number, name: string, args: unknown[]): Promise<Reply> {
    const reply = await this.#remote.call({ id, name, args: mapArguments(args, (value) => this.#pack(value)) });
    if (!reply.error && isWorthKeeping(reply.value)) this.#remember(reply.value, id);
    return reply;
  }

  cancel(id: number): void {
    this.#remote.cancel(id);
  }

  close(): void {
    this.#worker.terminate();
  }

  #pack(value: unknown): unknown {
    if (!isWorthKeeping(value)) return value;
    const handle = this.#handles.get(value);
    return (handle ? { handle } : { handle: this.#remember(value, nextId()), value }) satisfies Handle;
  }

  #remember(value: object, handle: number): number {
    this.#handles.set(value, handle);
    this.#unused.register(value, handle);
    return handle;
  }
}
