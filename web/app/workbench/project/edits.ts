// Changes to the open project that several steps make.
import type { FamilyInfo, ReadSettings } from "credence";
import { carriedOver } from "../model/carry-over.ts";
import { ownPriorsOf } from "../model/priors.ts";
import { activeModel, type Model, type Project, withActiveModel } from "./project.ts";
import { withEntry } from "./records.ts";
import { edit, offerUndo, project } from "./workspace.ts";

const priorsText = ({ prior }: Model["options"]) => JSON.stringify(ownPriorsOf(prior).sort());

export const correctData = (reading: ReadSettings): void =>
  edit((before) => ({ ...before, data: { ...before.data, reading } }));

export const changeModel = (change: Partial<Model>): void => edit((before) => withActiveModel(before, change));

/** A change that may convert or drop priors that the user set. If it does, `loss` says so, with Undo. */
export function reviseModel(change: Partial<Model>, loss: string): void {
  const { options } = activeModel(project.value as Project);
  if (change.options && priorsText(change.options) !== priorsText(options)) offerModelBack(loss);
  changeModel(change);
}

/** `family` is the one that the model's options name. */
export function setFormula(formula: string, family?: FamilyInfo): void {
  const before = activeModel(project.value as Project);
  const options = carriedOver(before.options, before.formula, formula, family);
  if ((["family", "levels", "zeros", "parts"] as const).some((key) => before.options[key] && !options[key]))
    offerModelBack("The settings that belonged to the previous response were dropped.");
  reviseModel(
    { formula, options },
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
