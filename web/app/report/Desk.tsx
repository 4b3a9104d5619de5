import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Controls, download, fileStem, type Task, TaskStatus } from "../kit/index.ts";
import { TextInput } from "../kit/inputs.tsx";
import type { Cover } from "../studies/shared/cover.ts";
import { type Contents, Paper, useTypesetting } from "./document/Paper.tsx";
import { standalonePage } from "./document/standalone.ts";

interface Props {
  cover: Cover;
  /** Stands in for a title that the user left empty. */
  defaultTitle: string;
  onChange(change: Partial<Cover>): void;
  writing: Task<Contents>;
  /** What the user should know before handing the report in. */
  children?: ComponentChildren;
}

/** A report, under the controls that name, print and save it. */
export function Desk({ cover, defaultTitle, onChange, writing, children }: Props) {
  const paper = useRef<HTMLElement>(null);
  const title = cover.title.trim() || defaultTitle;
  // A report on earlier settings must never be handed in by mistake.
  const contents = writing.busy || writing.error ? undefined : writing.value;
  const typesetting = useTypesetting(contents);
  // Browsers name a PDF after the page.
  useEffect(() => void Object.assign(document, { title }), [title]);
  const save = () => download(`${fileStem(title)}.html`, standalonePage(title, paper.current as HTMLElement));

  return (
    <>
      <div class="desk">
        <Controls label="The report’s cover">
          <TextInput label="Title" value={cover.title} onChange={(next) => onChange({ title: next })} />
          <TextInput label="Your name" value={cover.author} onChange={(author) => onChange({ author })} />
          <TextInput
            label="Your notes"
            hint="They follow the summary. An empty line starts a new paragraph."
            rows={3}
            value={cover.notes}
            onChange={(notes) => onChange({ notes })}
          />
          <div class="actions">
            <button type="button" class="primary" disabled={!typesetting.isWhole} onClick={() => print()}>
              Print or save as PDF
            </button>
            <button type="button" disabled={!typesetting.isWhole} onClick={save}>
              Save as HTML
            </button>
          </div>
        </Controls>
        {children}
        <TaskStatus task={writing} />
      </div>
      <Paper element={paper} cover={{ ...cover, title }} contents={contents} typesetting={typesetting} />
    </>
  );
}
