import { useEffect, useRef, useState } from "preact/hooks";

interface Props {
  label: string;
  hint?: string;
  accept?: string;
  /** Lets the chooser take several files. A drop always can. */
  multiple?: boolean;
  onFile(file: File, ...others: File[]): void;
}

/** A file chooser that also takes a file dropped anywhere on the page. Show one at a time. */
export function FileDrop({ label, hint, accept, multiple, onFile }: Props) {
  const [isDragging, setDragging] = useState(false);
  const receive = useRef(onFile);
  receive.current = onFile;

  useEffect(() => {
    const listening = new AbortController();
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setDragging(event.type === "dragover");
      const [file, ...others] = Array.from(event.dataTransfer.files);
      if (event.type === "drop" && file) receive.current(file, ...others);
    };
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(type, onDrag, { signal: listening.signal });
    }
    return () => listening.abort();
  }, []);

  const choose = (input: HTMLInputElement) => {
    const [file, ...others] = Array.from(input.files ?? []);
    // So that choosing the same file again, once it is mended, counts as a change.
    input.value = "";
    if (file) onFile(file, ...others);
  };

  return (
    <label class={isDragging ? "file-drop dragging" : "file-drop"}>
      <input
        type="file"
        class="visually-hidden"
        accept={accept}
        multiple={multiple}
        onChange={(event) => choose(event.currentTarget)}
      />
      <b>{label}</b> {hint && <small>{hint}</small>}
    </label>
  );
}
