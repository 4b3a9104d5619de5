import { expose, transfer } from "comlink";
import { type Control, CredenceError, type Progress, type Table } from "credence";
import * as library from "./worker/functions.ts";
import {
  type Handle,
  hasKey,
  isTable,
  isWorthKeeping,
  mapArguments,
  type Reply,
  type WorkerApi,
} from "./worker/protocol.ts";

const PROGRESS_INTERVAL_MS = 60;

type Callable = (...args: unknown[]) => unknown;

const kept = new Map<number, object>();
const running = new Map<number, AbortController>();
let reportProgress: (id: number, progress: Progress) => void = () => {};

function loadRoutines() {
  return import("./workbench/routines/entry.ts").catch(() => {
    throw new CredenceError("wasm-unavailable", "A part of the page could not be loaded.");
  });
}

async function functionNamed(name: string, control: Control): Promise<Callable> {
  const { functions, controlled } = name in library.functions ? library : await loadRoutines();
  const all: Record<string, unknown> = { ...functions, ...controlled(control) };
  return all[name] as Callable;
}

function resolveHandle(argument: unknown): unknown {
  if (!hasKey(argument, "handle") || typeof (argument as Handle).handle !== "number") return argument;
  const { handle, value } = argument as Handle;
  if (value) kept.set(handle, value);
  return kept.get(handle);
}

function controlFor(id: number): Control {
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

/** The page's copy of a table is made here and handed over, so that even a huge one costs the page no time. */
function replyWith(value: unknown): Reply {
  if (!isTable(value)) return { value };
  const columns = value.columns.map((column) => ({ ...column, values: column.values.slice() }));
  const buffers = columns.map(({ values }) => values.buffer);
  return transfer({ value: { ...value, columns } }, buffers);
}

expose({
  async call({ id, name, args }) {
    try {
      const resolved = mapArguments(args, resolveHandle);
      const run = await functionNamed(name, controlFor(id));
      const value = await run(...resolved);
      if (isWorthKeeping(value)) kept.set(id, value);
      return replyWith(value);
    } catch (error) {
      const code = error instanceof CredenceError ? error.code : "internal";
      return { error: { code, message: error instanceof Error ? error.message : String(error) } };
    } finally {
      running.delete(id);
    }
  },
  cancel: (id) => running.get(id)?.abort(),
  keep: (handle, table) => void kept.set(handle, table),
  addColumn: (handle, column) => void (kept.get(handle) as Table).columns.push(column),
  release: (handle) => kept.delete(handle),
  watchProgress(listener) {
    reportProgress = listener;
  },
} satisfies WorkerApi);
