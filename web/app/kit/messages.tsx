import type { Note } from "credence";
import type { Task } from "../worker/task.ts";

export function Notes({ notes }: { notes: readonly Note[] }) {
  if (notes.length === 0) return null;
  return (
    <ul class="notes">
      {notes.map(({ code, message }) => (
        <li key={message} data-code={code}>
          {message}
        </li>
      ))}
    </ul>
  );
}

interface ErrorProps {
  error: { message: string } | undefined;
  onRetry?: (() => void) | undefined;
}

export function ErrorMessage({ error, onRetry }: ErrorProps) {
  if (!error) return null;
  return (
    <div class="error" role="alert">
      <span>{error.message}</span>
      {onRetry && (
        <button type="button" onClick={onRetry}>
          Try again
        </button>
      )}
    </div>
  );
}

type AnyTask = Pick<Task<unknown>, "value" | "error" | "progress" | "busy" | "cancel" | "retry">;

/** Failures that the same request might not meet a second time. */
const PASSING = new Set(["wasm-unavailable", "worker-failed", "download-failed"]);

interface StatusProps {
  task: AnyTask | AnyTask[];
  /** Whether the last result stays in view after a failure. */
  keepsResult?: boolean;
}

const PREVIOUS = " What you see is the previous result.";

/** Progress with Cancel while a task is slow; afterwards, why it gave no result. */
export function TaskStatus({ task: given, keepsResult }: StatusProps) {
  const tasks = [given].flat();
  const task = tasks.find(({ progress }) => progress) ?? tasks.find(({ error }) => error) ?? (tasks[0] as AnyTask);
  const { progress, error } = task;
  const busy = tasks.some((each) => each.busy);
  const previous = task.value === undefined ? "" : PREVIOUS;
  const cancel = () => {
    for (const each of tasks) each.cancel();
  };
  const retry = () => {
    for (const each of tasks) if (each.error) each.retry();
  };
  return (
    <div class="task" aria-busy={busy}>
      {progress && (
        <div class="progress">
          <div>
            {progress.stage}…
            <progress
              key={progress.fraction > 0}
              aria-label={progress.stage}
              {...(progress.fraction > 0 && { value: progress.fraction })}
            />
          </div>
          <button type="button" onClick={cancel}>
            Cancel
          </button>
        </div>
      )}
      {!progress && error?.code === "cancelled" && (
        <div class="cancelled toast" role="status">
          <span>Cancelled.{previous}</span>
          <button type="button" onClick={retry}>
            Run again
          </button>
        </div>
      )}
      {!progress && error && error.code !== "cancelled" && (
        <ErrorMessage
          error={{ message: error.message + (keepsResult ? previous : "") }}
          onRetry={PASSING.has(error.code) ? retry : undefined}
        />
      )}
    </div>
  );
}
