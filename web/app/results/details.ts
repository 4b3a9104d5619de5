import type { Progress } from "credence";
import { useEffect, useRef } from "preact/hooks";
import { type Library, type Task, useAction } from "../kit/index.ts";

/** A slider that has not moved for this long has been let go. */
const STILL_MS = 200;

/** The slower work that follows a result. It waits until the controls are still, and gives way when they move. */
export function useDetails<Result, Details>(
  first: Task<Result>,
  find: (library: Library, result: Result, report: (progress: Progress) => void) => Promise<Details>,
): Task<Details> {
  const details = useAction<Details>();
  const hasStarted = useRef(false);
  const { value, busy, error } = first;
  useEffect(() => {
    if (value === undefined || busy || error) return;
    const start = () => details.run((library, report) => find(library, value, report));
    const timer = setTimeout(start, hasStarted.current ? STILL_MS : 0);
    hasStarted.current = true;
    return () => {
      clearTimeout(timer);
      details.abandon();
    };
  }, [value, busy, error]);
  return details;
}
