// The one place that knows Node's threads from a browser's.
import type { Endpoint } from "comlink";
// @ts-expect-error Comlink ships no types for the .mjs file, which is the only one that Node can import.
import adapt from "comlink/dist/esm/node-adapter.mjs";

interface NodePort {
  on(event: string, listener: (value: unknown) => void): void;
  off(event: string, listener: (value: unknown) => void): void;
  postMessage(message: unknown): void;
}

interface NodeThreads {
  Worker: new (url: URL, options: object) => NodePort & Record<"ref" | "unref" | "terminate", () => void>;
  parentPort: NodePort;
}

export interface Thread {
  endpoint: Endpoint;
  onFailure?: () => void;
  /** Whether the thread keeps a Node process alive. */
  setBusy(busy: boolean): void;
  terminate(): void;
}

const inNode = "process" in globalThis && !("importScripts" in globalThis || "document" in globalThis);

// The name is computed, so that bundlers for the browser leave it alone.
const importNode = <T>(name: string): Promise<T> => import(/* @vite-ignore */ /* webpackIgnore: true */ `node:${name}`);

const nodeEndpoint = adapt as unknown as (port: NodePort) => Endpoint;

export async function coreCount(): Promise<number> {
  if (!inNode) return navigator.hardwareConcurrency;
  return (await importNode<{ availableParallelism(): number }>("os")).availableParallelism();
}

export async function callerEndpoint(): Promise<Endpoint> {
  return inNode ? nodeEndpoint((await importNode<NodeThreads>("worker_threads")).parentPort) : (globalThis as Endpoint);
}

export async function startThread(): Promise<Thread> {
  if (!inNode) {
    const worker = new Worker(new URL("./helper.js", import.meta.url), { type: "module" });
    const thread: Thread = { endpoint: worker, setBusy: () => undefined, terminate: () => worker.terminate() };
    worker.onerror = worker.onmessageerror = (event: Event) => {
      event.preventDefault();
      thread.onFailure?.();
    };
    return thread;
  }
  const threads = await importNode<NodeThreads>("worker_threads");
  const here = import.meta.url;
  const worker = new threads.Worker(new URL("./helper.js", here), { execArgv: [] });
  const thread: Thread = {
    endpoint: nodeEndpoint(worker),
    setBusy: (busy) => (busy ? worker.ref() : worker.unref()),
    terminate: () => worker.terminate(),
  };
  for (const event of ["error", "messageerror", "exit"]) worker.on(event, () => thread.onFailure?.());
  return thread;
}
