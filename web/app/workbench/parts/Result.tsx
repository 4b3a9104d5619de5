import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { type Task, TaskStatus } from "../../kit/index.ts";

interface Props<T> {
  task: Task<T>;
  children(value: T): ComponentChildren;
}

/** A task's result, or its progress or failure. A result that no longer answers the request is never left in view. */
export function Result<T>({ task, children }: Props<T>) {
  const { value, error, progress } = task;
  // Each tick of progress draws this component again, and must not draw the charts.
  const content = useMemo(() => value !== undefined && children(value), [value, children]);
  return (
    <>
      {error?.code === "cancelled" && !progress ? (
        <div class="cancelled" role="status">
          <span>Cancelled.</span>
          <button type="button" onClick={task.retry}>
            Run again
          </button>
        </div>
      ) : (
        <TaskStatus task={task} />
      )}
      {value !== undefined && !error && (
        <div class={progress ? "stale" : undefined} inert={Boolean(progress)}>
          {content}
        </div>
      )}
    </>
  );
}

/** Whether the work that follows a task may start. Cancel stops all of it; a failure stops only its own part. */
export const hasSettled = <T,>({ busy, value, error }: Task<T>): boolean =>
  !busy && (error ? error.code !== "cancelled" : value !== undefined);
