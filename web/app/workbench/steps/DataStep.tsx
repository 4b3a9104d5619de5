import { useState } from "preact/hooks";
import {
  Answer,
  aboutDataset,
  FileDrop,
  Fold,
  format,
  Section,
  type Task,
  TaskStatus,
  Toggle,
} from "../../kit/index.ts";
import type { Dataset } from "../analysis/results.ts";
import { ReadingNotes, UndoCorrections } from "../data/FileReading.tsx";
import { Preview } from "../data/Preview.tsx";
import { ReadingControls } from "../data/ReadingControls.tsx";
import { goTo } from "../navigation.ts";
import { Result } from "../parts/Result.tsx";
import { correctData } from "../project/edits.ts";
import { activeModel, newProject, type Project, type Source, settingsOnly } from "../project/project.ts";
import { update } from "../project/workspace.ts";
import { exampleNamed } from "../start/examples.ts";
import { useOpening, useSource } from "../start/OpenFile.tsx";

function shapeSentence(name: string, { table, fields }: Dataset): string {
  const gaps = [...fields.values()].map(({ summary }) => summary.missing).filter(Boolean);
  const missing = gaps.length
    ? `${format.plural(
        gaps.reduce((a, b) => a + b),
        "missing cell",
      )} in ${format.plural(gaps.length, "column")}`
    : "no missing cells";
  return `${name} has ${format.plural(table.rowCount, "row")} and ${format.plural(fields.size, "column")}, with ${missing}.`;
}

function OtherData({ project }: { project: Project }) {
  const [keepsModels, setKeepsModels] = useState(false);
  const start = (data: Source): Project => {
    const fresh = newProject(data);
    if (!keepsModels) return fresh;
    const { types, missing, dateOrder } = project.data.reading;
    return { ...settingsOnly(project), name: fresh.name, data: { ...data, reading: { types, missing, dateOrder } } };
  };
  const { receive, status } = useOpening(start);
  return (
    <Section title="Use other data">
      <FileDrop
        label="Choose a file, or drop one here"
        hint="It opens as a new project. This one stays under Projects."
        onFile={receive}
      />
      <Toggle
        label="It has the same columns: carry over my models and corrections"
        value={keepsModels}
        onChange={setKeepsModels}
      />
      {status}
    </Section>
  );
}

/** For a project from a link that carried no data. */
export function MissingData({ project: { data, models } }: { project: Project }) {
  const { receive, opening } = useSource((source) => update({ data: { ...source, reading: data.reading } }));
  return (
    <>
      <h1>Where is {data.name}?</h1>
      <Answer>
        This project came from a link that holds its models but not its data. Open your copy of the file to fit them.
      </Answer>
      <FileDrop label={`Choose ${data.name}, or drop it here`} onFile={receive} />
      <TaskStatus task={opening} />
      <ul class="prose">
        {models.map(({ name, formula }, at) => (
          <li key={at}>
            {name}: <code>{formula}</code>
          </li>
        ))}
      </ul>
    </>
  );
}

export function DataStep({ project, reading }: { project: Project; reading: Task<Dataset> }) {
  const { data } = project;
  const correctable = { settings: data.reading, onChange: correctData };
  const example = exampleNamed(data.example);
  const about = example && aboutDataset(example.dataset);
  const table = reading.value?.table;
  const [isUnread, setUnread] = useState(false);
  if (!table && reading.error && !isUnread) setUnread(true);
  return (
    <>
      <h1>Was the file read correctly?</h1>
      <Result task={reading}>
        {(dataset) => (
          <>
            <Answer>{shapeSentence(about ? `“${about.title}”` : data.name, dataset)}</Answer>
            {about && <p class="aside">{`${about.description} Data: ${about.credit}.`}</p>}
            <ReadingNotes table={dataset.table} {...correctable} />
          </>
        )}
      </Result>
      <div class="buttons">
        {table && !reading.error && (
          <button type="button" class="primary" onClick={() => goTo("model")}>
            {activeModel(project).formula ? "Go to the model" : "Build a model"}
          </button>
        )}
        <UndoCorrections {...correctable} />
      </div>
      {table?.reading.format !== "npz" && (
        <Fold key={isUnread} open={isUnread} summary="Correct the separator, decimal mark, header or sheet">
          <ReadingControls table={table} {...correctable} />
        </Fold>
      )}
      {reading.value && <Preview dataset={reading.value} {...correctable} />}
      <OtherData project={project} />
    </>
  );
}
