// Changes to the open project that several steps make.
import type { Prior, ReadSettings } from "credence";
import { carriedOver } from "../model/priors.ts";
import { activeModel, type Model, type Project, withActiveModel } from "./project.ts";
import { withEntry } from "./records.ts";
import { edit, offerUndo, project } from "./workspace.ts";

const priorsText = ({ terms = {}, intercept, sigma, overdispersion }: Prior = {}) =>
  JSON.stringify([terms, intercept, sigma, overdispersion]);

export const correctData = (reading: ReadSettings): void =>
  edit((before) => ({ ...before, data: { ...before.data, reading } }));

export const changeModel = (change: Partial<Model>): void => edit((before) => withActiveModel(before, change));

/** A change that may convert or drop priors that the user set. If it does, `loss` says so, with Undo. */
export function reviseModel(change: Partial<Model>, loss: string): void {
  const { prior } = activeModel(project.value as Project).options;
  if (change.options && priorsText(change.options.prior) !== priorsText(prior)) offerModelBack(loss);
  changeModel(change);
}

export function setFormula(formula: string): void {
  const before = activeModel(project.value as Project);
  reviseModel(
    { formula, options: carriedOver(before.options, before.formula, formula) },
    "Priors that you set were dropped, because they would mean something else in this formula.",
  );
}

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
