import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { type Task, TaskStatus } from "../kit/index.ts";

interface Props<T> {
  task: Task<T>;
  children(value: T): ComponentChildren;
}

/** A task's result: dimmed while a slow new one is computed, and gone once it no longer answers the request. */
export function Current<T>({ task: { value, error, progress }, children }: Props<T>) {
  // Each tick of progress draws this component again, and must not draw the charts.
  const content = useMemo(() => value !== undefined && children(value), [value, children]);
  if (value === undefined || error) return null;
  return (
    <div class={progress ? "stale" : undefined} inert={Boolean(progress)}>
      {content}
    </div>
  );
}

/** A task's result, with its progress or its failure. */
export function Result<T>({ task, children }: Props<T>) {
  return (
    <>
      {task.error?.code === "cancelled" && !task.progress ? (
        <div class="cancelled" role="status">
          <span>Cancelled.</span>
          <button type="button" onClick={task.retry}>
            Run again
          </button>
        </div>
      ) : (
        <TaskStatus task={task} />
      )}
      <Current task={task}>{children}</Current>
    </>
  );
}

/** Whether the work that follows a task may start. Cancel stops all of it; a failure stops only its own part. */
export const hasSettled = <T,>({ busy, value, error }: Task<T>): boolean =>
  !busy && (error ? error.code !== "cancelled" : value !== undefined);
