// Changes to the open project that several steps make.
import type { ReadSettings } from "credence";
import { activeModel, type Model, type Project, withActiveModel } from "./project.ts";
import { withEntry } from "./records.ts";
import { edit, offerUndo, project } from "./workspace.ts";

export const correctData = (reading: ReadSettings): void =>
  edit((before) => ({ ...before, data: { ...before.data, reading } }));

export const changeModel = (change: Partial<Model>): void => edit((before) => withActiveModel(before, change));

export function setOption<Key extends keyof Model["options"]>(
  key: Key,
  value: Model["options"][Key] | undefined,
): void {
  edit((before) => withActiveModel(before, { options: withEntry(activeModel(before).options, key, value) }));
}

/** Call it before a click drops some of the selected model's settings. */
export function offerModelBack(text: string): void {
  const before = project.value as Project;
  offerUndo(text, () =>
    edit((now) => withActiveModel({ ...now, activeModel: before.activeModel }, activeModel(before))),
  );
}
