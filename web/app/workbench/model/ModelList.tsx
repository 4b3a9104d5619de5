import { Select } from "../../kit/index.ts";
import { TextInput } from "../../kit/inputs.tsx";
import { goTo } from "../navigation.ts";
import { changeModel } from "../project/edits.ts";
import { activeModel, MOST_MODELS, type Project, withCopiedModel, withoutActiveModel } from "../project/project.ts";
import { edit, offerUndo, update } from "../project/workspace.ts";

export function ModelChoice({ project }: { project: Project }) {
  if (project.models.length < 2) return null;
  const options = project.models.map(({ name }, value) => ({ value, label: `${value + 1}. ${name}` }));
  return (
    <Select
      label="Model"
      value={project.activeModel}
      options={options}
      onChange={(at) => update({ activeModel: at })}
    />
  );
}

export function AddModel({ project }: { project: Project }) {
  const add = () => {
    edit(withCopiedModel);
    goTo("model");
  };
  return (
    <button type="button" disabled={project.models.length >= MOST_MODELS} onClick={add}>
      Copy to a new model
    </button>
  );
}

export function ModelActions({ project }: { project: Project }) {
  const model = activeModel(project);
  const remove = () => {
    edit(withoutActiveModel);
    const undo = () =>
      edit((now) =>
        now.models.length < MOST_MODELS
          ? { ...now, models: [...now.models, model], activeModel: now.models.length }
          : now,
      );
    offerUndo(`“${model.name}” was removed.`, undo);
  };
  return (
    <>
      {project.models.length > 1 && (
        <TextInput label="Name of this model" value={model.name} onChange={(name) => changeModel({ name })} />
      )}
      <div class="buttons">
        <AddModel project={project} />
        {project.models.length > 1 && (
          <button type="button" onClick={remove}>
            Remove
          </button>
        )}
      </div>
    </>
  );
}
