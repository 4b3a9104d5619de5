import { useEffect, useState } from "preact/hooks";
import { linkTo, setQuery, Toggle, useTask } from "../../kit/index.ts";
import { Banners, SaveState } from "../../workbench/parts/Banners.tsx";
import { type Project, projectName } from "../../workbench/project/project.ts";
import { autosave, project as openProject, restore, update } from "../../workbench/project/workspace.ts";
import { PATH } from "../address.ts";
import { Desk } from "../Desk.tsx";
import { writeProject } from "./contents.tsx";
import { gatherProject } from "./gather.ts";

function Written({ project }: { project: Project }) {
  const { report: cover, name: _, ...analysed } = project;
  const [allowsSlowRefits, setAllowsSlowRefits] = useState(false);
  const [hasSlowRefits, setHasSlowRefits] = useState(false);
  const writing = useTask(
    async (library) => {
      const analysis = await gatherProject(library, project, allowsSlowRefits);
      setHasSlowRefits(analysis.hasSlowRefits);
      return writeProject(analysis);
    },
    [...Object.values(analysed), allowsSlowRefits],
  );
  return (
    <Desk
      cover={cover}
      defaultTitle={projectName(project)}
      onChange={(change) => update({ report: { ...cover, ...change } })}
      writing={writing}
    >
      <Banners />
      {hasSlowRefits && (
        <Toggle
          label="Also try other priors, which takes several more fits"
          value={allowsSlowRefits}
          onChange={setAllowsSlowRefits}
        />
      )}
      <SaveState />
    </Desk>
  );
}

export function ProjectReport() {
  const [isRestored, setRestored] = useState(false);
  // A reload must come back to the project, even if the address did not name it.
  useEffect(() => setQuery(PATH, "of=project"), []);
  useEffect(() => void restore().then(() => setRestored(true)), []);
  if (!isRestored) return null;
  const project = openProject.value;
  if (project?.data.content) return <Written key={autosave.value} project={project} />;
  return (
    <article class="desk">
      <h1>There is nothing to report on yet</h1>
      <p>
        {project ? `“${projectName(project)}” came without its data. ` : "No project is open. "}
        <a href={linkTo("workbench")}>Open your data</a>, then come back for the report.
      </p>
    </article>
  );
}
