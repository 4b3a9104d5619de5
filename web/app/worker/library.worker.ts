import { expose } from "comlink";
import * as credence from "credence";
import { type Handle, hasKey, isWorthKeeping, mapArguments, type WorkerApi } from "./protocol.ts";

/** Which argument holds a function's options, so that it can report progress and be stopped between blocks. */
const OPTIONS_POSITION: Record<string, number> = {
  backtest: 1,
  check: 2,
  checkPrior: 2,
  compare: 2,
  describe: 2,
  draws: 1,
  effect: 3,
  evaluate: 2,
  fit: 2,
  forecast: 1,
  importanceSample: 1,
  loo: 2,
  predict: 2,
  priorSensitivity: 2,
  readTable: 1,
  score: 2,
  simulate: 2,
  simulatePrior: 2,
};
const PROGRESS_INTERVAL_MS = 60;

const functions = credence as unknown as Record<string, (...args: unknown[]) => unknown>;
const kept = new Map<number, object>();
const running = new Map<number, AbortController>();
let reportProgress: (id: number, progress: credence.Progress) => void = () => {};

function resolveHandle(argument: unknown): unknown {
  if (!hasKey(argument, "handle") || typeof (argument as Handle).handle !== "number") return argument;
  const { handle, value } = argument as Handle;
  if (value) kept.set(handle, value);
  return kept.get(handle);
}

function controlFor(id: number): credence.Control {
  const controller = new AbortController();
  running.set(id, controller);
  let reportedAt = performance.now();
  return {
    signal: controller.signal,
    onProgress(progress) {
      if (performance.now() - reportedAt < PROGRESS_INTERVAL_MS) return;
      reportedAt = performance.now();
      reportProgress(id, progress);
    },
  };
}

expose({
  async call({ id, name, args }) {
    try {
      const resolved = mapArguments(args, resolveHandle);
      const position = OPTIONS_POSITION[name];
      if (position !== undefined) resolved[position] = { ...(resolved[position] as object), ...controlFor(id) };
      const value = await functions[name]?.(...resolved);
      if (isWorthKeeping(value)) kept.set(id, value);
      return { value };
    } catch (error) {
      const code = error instanceof credence.CredenceError ? error.code : "internal";
      return { error: { code, message: error instanceof Error ? error.message : String(error) } };
    } finally {
      running.delete(id);
    }
  },
  cancel: (id) => running.get(id)?.abort(),
  release: (handle) => kept.delete(handle),
  watchProgress(listener) {
    reportProgress = listener;
  },
} satisfies WorkerApi);
