import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import {
  aboutDataset,
  FileDrop,
  Section,
  type Task,
  TaskStatus,
  useAction,
  useIsStatic,
  useTask,
} from "../../kit/index.ts";
import { currentData, openCourseFile, type Source } from "./source.ts";

export function useData<Data>(source: Source<Data>): Task<Data> {
  return useTask((library) => currentData(library, source), [source.opened.value]);
}

/** Says so at the top of a study when its numbers come from the reader's file. */
export function OpenedFile<Data>({ source }: { source: Source<Data> }) {
  const opened = source.opened.value;
  const isStatic = useIsStatic();
  if (!opened || isStatic) return null;
  const close = () => {
    source.opened.value = undefined;
  };
  return (
    <p class="aside">
      Computed from your file {opened.fileName}.{" "}
      <button type="button" class="quiet" onClick={close}>
        Use the bundled data
      </button>
    </p>
  );
}

export function DataSection<Data>({ source, children }: { source: Source<Data>; children: ComponentChildren }) {
  const opening = useAction<void>();
  const status = useRef<HTMLDivElement>(null);
  const { credit, source: origin } = aboutDataset(source.name);
  // A file can be dropped anywhere, far from where its refusal appears.
  useEffect(() => {
    if (opening.error) status.current?.scrollIntoView({ block: "center" });
  }, [opening.error]);

  return (
    <Section title="The data">
      <p>{children}</p>
      <p class="aside">
        Credit: {credit}. The bundled copy is from {origin}.
      </p>
      <FileDrop
        label={`Open the course’s own ${source.name}.npz`}
        hint="For ROB313 at the University of Toronto. Choose the file, or drop it anywhere on this page."
        accept=".npz"
        onFile={(file) => opening.run((library) => openCourseFile(library, source, file))}
      />
      <div ref={status}>
        <TaskStatus task={opening} />
      </div>
      <OpenedFile source={source} />
    </Section>
  );
}
